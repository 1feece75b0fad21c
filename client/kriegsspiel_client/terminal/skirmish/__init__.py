"""What the terminal draws only in a skirmish."""
