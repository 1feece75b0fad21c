"""One side's activation where each unit is a person. Start at `activation.py`."""
