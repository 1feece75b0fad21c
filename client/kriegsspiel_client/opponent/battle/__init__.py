"""How the computer commands an army."""
