"""What a game of many days adds to a pulse. `pulse.py` says when each part is done."""
