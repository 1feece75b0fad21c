"""What each seat is sent, and when."""
