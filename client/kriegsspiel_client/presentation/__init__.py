"""What the terminal and plain clients share."""
