"""The referee: a pure function from a game, what was written, and dice, to a game and events.

`resolve.resolve` is the turn sequence. `pulse.py` lists the hooks in which the scales differ.
"""
