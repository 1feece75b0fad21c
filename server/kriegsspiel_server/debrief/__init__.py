"""The debrief, from stored states and events. No rule is run again. Start at `debriefing.py`."""
