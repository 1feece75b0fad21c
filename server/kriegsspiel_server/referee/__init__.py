"""The referee: a pure function from a game, what was written, and dice, to a game and events.

`resolve.resolve` is the turn sequence. Each other file is one of its steps.
"""
