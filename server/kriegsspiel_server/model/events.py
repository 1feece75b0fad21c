"""The events that say what the referee did. The unions at the end say who may learn of each."""

from enum import StrEnum

from attrs import field, frozen

from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.letters import Letter
from kriegsspiel_server.model.news import Incident, Whim
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged
from kriegsspiel_shared.rulebook.wounds import Grade, Harm


@frozen
class RollKey:
    turn: int
    pulse: int
    purpose: str
    unit: str
    ordinal: int


@frozen
class Rolled(Tagged, tag="rolled"):
    key: RollKey
    sides: int
    faces: tuple[int, ...]
    factors: dict[str, int] = field(factory=dict)
    """What else went into the result, by name."""
    forced: bool = False


@frozen
class TurnBegan(Tagged, tag="turnbegan"):
    turn: int
    clock: Time


@frozen
class Pooled(Tagged, tag="pooled"):
    leader: UnitId
    points: int
    clock: Time
    after_tie: bool


@frozen
class Tied(Tagged, tag="tied"):
    clock: Time
    ends_turn: bool


@frozen
class PlayOrdered(Tagged, tag="playordered"):
    clock: Time
    sides: tuple[SideId, ...]


class Leaving(StrEnum):
    AT_ONCE = "at once"
    BROKEN = "broken"
    ORDERED = "ordered"
    OUT = "out"
    """Its retreat has had its time, and its players have no more to do."""


@frozen
class Quit(Tagged, tag="quit"):
    """A side is leaving a battle that is not yet over."""

    clock: Time
    side: SideId
    how: Leaving = Leaving.AT_ONCE


@frozen
class Announced(Tagged, tag="announced"):
    """The umpire has changed a public fact."""

    clock: Time
    text: str


@frozen
class Commanded(Tagged, tag="commanded"):
    by: UnitId
    leader: UnitId
    price: int
    reached: bool


@frozen
class Paid(Tagged, tag="paid"):
    """By the flat chart."""

    by: UnitId
    points: int


@frozen
class Decided(Tagged, tag="decided"):
    leader: UnitId
    score: int
    whim: Whim


@frozen
class Tested(Tagged, tag="tested"):
    unit: UnitId
    purpose: str
    target: int
    passed: bool


@frozen
class Moved(Tagged, tag="moved"):
    unit: UnitId
    path: tuple[Hex, ...]
    """From where it stood to where it stopped."""


@frozen
class Counted(Tagged, tag="counted"):
    """One count of an exchange, and who acted on it."""

    count: int
    units: tuple[UnitId, ...]
    extra: bool = False
    """These are the extra actions of simple friction, which come before the count begins."""


@frozen
class Fired(Tagged, tag="fired"):
    unit: UnitId
    at: Hex
    target: UnitId | None
    hits: int


@frozen
class Charged(Tagged, tag="charged"):
    unit: UnitId
    target: UnitId
    at: Hex
    margin: int
    """Above zero, the charge went home."""


@frozen
class Wounded(Tagged, tag="wounded"):
    unit: UnitId
    harm: Harm | None
    location: str
    grade: Grade | None
    """None if armour stopped it."""
    cause: str = ""


@frozen
class Happened(Tagged, tag="happened"):
    """An incident, whether or not any leader learned of it."""

    unit: UnitId
    incident: Incident


@frozen
class Noticed(Tagged, tag="noticed"):
    leader: UnitId
    clock: Time
    incidents: tuple[Incident, ...]


@frozen
class Sent(Tagged, tag="sent"):
    letter: Letter


@frozen
class Delivered(Tagged, tag="delivered"):
    sender: UnitId
    number: int
    to: UnitId
    clock: Time


@frozen
class Waylaid(Tagged, tag="waylaid"):
    """A courier was taken by these troops, or with none, was lost."""

    sender: UnitId
    number: int
    to: UnitId
    at: Hex
    captor: UnitId | None


@frozen
class Captured(Tagged, tag="captured"):
    place: str
    side: SideId


Public = TurnBegan | PlayOrdered | Tied | Quit | Announced
ForOneLeader = Noticed | Pooled | Delivered
_OfCommand = Commanded | Paid | Decided | Sent | Waylaid
_OfFighting = Rolled | Tested | Moved | Counted | Fired | Charged | Wounded | Happened | Captured
Event = Public | ForOneLeader | _OfCommand | _OfFighting
"""The last two groups are for the umpire only."""
