"""What a skirmish tells in its own way."""
