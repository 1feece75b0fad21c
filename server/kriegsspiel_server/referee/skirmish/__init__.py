"""The skirmish, in which each unit is one person. Start at `pulse.py`."""
