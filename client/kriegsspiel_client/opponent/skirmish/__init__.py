"""The computer, where each unit is one person or beast. Start at `player.py`."""
