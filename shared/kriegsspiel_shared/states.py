"""The closed sets of words in a view."""

from enum import StrEnum


class UnitState(StrEnum):
    STEADY = "steady"
    SHAKEN = "shaken"
    BROKEN = "broken"
    DOWN = "down"
    """One man who is out of action."""
    EXPECTED = "expected"
    GONE = "gone"
    MOVED_ON = "moved on"
    """A contact that is no longer where it was seen."""


class UnitNote(StrEnum):
    TIRED = "tired"
    EXHAUSTED = "exhausted"
    SHORT_OF_AMMUNITION = "short of ammunition"
    NO_AMMUNITION = "no ammunition"
    IN_ACTION = "in action"
    GARRISON = "garrison"
    WOUNDED = "wounded"
    TAKES_OVER = "takes over"
    DUE = "due"
    DISPLACED = "no longer there"
    STARVING = "starving"
    CUT_OFF = "cut off"
    RATIONS = "rations"
    STRAGGLERS = "stragglers"
    IN_HOSPITAL = "in hospital"
    MARCH_DONE = "day's march done"
    NEEDS_FIRST_AID = "needs first aid"
    RELOADING = "reloading"
    PINNED = "pinned"
    HOLDING_FIRE = "holding fire"
    CARRYING = "carrying a man"


class LetterKind(StrEnum):
    ORDER = "order"
    REPORT = "report"
    PROSE = "prose"
    PARLEY = "parley"
    CAPTURED = "captured"
    NOTE = "note"


class ResultReason(StrEnum):
    POINTS = "points"
    LOSSES = "losses"
    DRAW = "draw"
    BROKEN = "broken"
    CONCEDED = "conceded"
    GOAL = "goal"
    TIME = "time"
    UMPIRE = "umpire"


class Margin(StrEnum):
    """How badly an army was beaten, by what it saved in its retreat."""

    NARROW = "narrow"
    HEAVY = "heavy"
    ROUT = "rout"
