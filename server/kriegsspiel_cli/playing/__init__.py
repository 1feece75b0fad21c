"""What the commands that take a seat share."""
