"""Notes that a scenario has ready for a leader, each to be handed to him once, at its cue."""

from enum import StrEnum

from attrs import frozen

from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.letters import Advice


class Cue(StrEnum):
    """Something that a leader has done, or has learned."""

    ORDER = "order"
    COURIER = "courier"
    POINTS = "points"
    ATTEND = "attend"
    STALE_REPORT = "stale report"
    DISOBEDIENCE = "disobedience"


@frozen
class StaffNote:
    to: UnitId
    advice: Advice
    at: Time = 0
    until: Time | None = None
    after: tuple[str, ...] = ()
    """It waits until a later window than one of these."""
    unless: tuple[str, ...] = ()
    on: Cue | None = None
    about: UnitId | None = None
    when: Condition | None = None
