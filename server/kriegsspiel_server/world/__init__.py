"""The truth. No layer below this one may import it."""
