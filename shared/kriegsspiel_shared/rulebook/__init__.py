"""The figures that the referee goes by. All of them are public."""
