"""The scenario generator behind `kriegsspiel draft`."""
