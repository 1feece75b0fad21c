"""What the commands that run a server share."""
