"""What the referee did. Only `Noticed`, `Pooled` and `Delivered` are addressed to a leader, and
only `TurnBegan`, `PlayOrdered`, `Tied`, `Quit` and `Announced` are public. The rest are for the
umpire."""

from attrs import field, frozen

from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.letters import Letter
from kriegsspiel_server.model.news import Incident, Whim
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.wounds import Grade, Harm


@frozen
class RollKey:
    turn: int
    pulse: int
    purpose: str
    unit: str
    ordinal: int


@frozen
class Rolled:
    key: RollKey
    sides: int
    faces: tuple[int, ...]
    factors: dict[str, int] = field(factory=dict)
    """What else went into the result, by name."""
    forced: bool = False


@frozen
class TurnBegan:
    turn: int
    clock: Time


@frozen
class Pooled:
    leader: UnitId
    points: int
    clock: Time
    after_tie: bool


@frozen
class Tied:
    clock: Time
    ends_turn: bool


@frozen
class PlayOrdered:
    clock: Time
    sides: tuple[SideId, ...]


@frozen
class Quit:
    """A side has left a battle that goes on without it."""

    clock: Time
    side: SideId


@frozen
class Announced:
    """The umpire has changed a public fact."""

    clock: Time
    text: str


@frozen
class Commanded:
    by: UnitId
    leader: UnitId
    price: int
    reached: bool


@frozen
class Paid:
    """By the flat chart."""

    by: UnitId
    points: int


@frozen
class Decided:
    leader: UnitId
    score: int
    whim: Whim


@frozen
class Tested:
    unit: UnitId
    purpose: str
    target: int
    passed: bool


@frozen
class Moved:
    unit: UnitId
    path: tuple[Hex, ...]
    """From where it stood to where it stopped."""


@frozen
class Counted:
    """One count of an exchange, and who acted on it."""

    count: int
    units: tuple[UnitId, ...]
    extra: bool = False
    """These are the extra actions of simple friction, which come before the count begins."""


@frozen
class Fired:
    unit: UnitId
    at: Hex
    target: UnitId | None
    hits: int


@frozen
class Charged:
    unit: UnitId
    target: UnitId
    at: Hex
    margin: int
    """Above zero, the charge went home."""


@frozen
class Wounded:
    unit: UnitId
    harm: Harm | None
    location: str
    grade: Grade | None
    """None if armour stopped it."""
    cause: str = ""


@frozen
class Happened:
    """An incident, whether or not any leader learned of it."""

    unit: UnitId
    incident: Incident


@frozen
class Noticed:
    leader: UnitId
    clock: Time
    incidents: tuple[Incident, ...]


@frozen
class Sent:
    letter: Letter


@frozen
class Delivered:
    sender: UnitId
    number: int
    to: UnitId
    clock: Time


@frozen
class Waylaid:
    """A courier was taken by these troops, or with none, was lost."""

    sender: UnitId
    number: int
    to: UnitId
    at: Hex
    captor: UnitId | None


@frozen
class Captured:
    place: str
    side: SideId


Event = (
    Rolled
    | TurnBegan
    | Pooled
    | Tied
    | PlayOrdered
    | Quit
    | Announced
    | Commanded
    | Paid
    | Decided
    | Tested
    | Moved
    | Counted
    | Fired
    | Charged
    | Wounded
    | Happened
    | Noticed
    | Sent
    | Delivered
    | Waylaid
    | Captured
)
