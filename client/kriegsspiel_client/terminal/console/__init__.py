"""What the umpire has that a player has not."""
