"""What only an umpire is shown, beside the true picture."""

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.proposals import Proposal


@frozen
class SeatView:
    id: str
    name: str
    side: str
    player: str
    """person, computer or referee."""
    connected: bool
    ready: bool
    points: int
    """What is left in his pool, once his desk is paid for."""
    written: tuple[str, ...]


@frozen
class MatterView:
    """Something that needs the umpire."""

    id: int | None
    """None for a seat that is absent or idle: that passes by itself, or with `hand`."""
    kind: str
    """order, deed, question, captured, absent or idle."""
    seat: str
    text: str
    remedy: tuple[str, str, str] | None = None
    """The likeliest way to deal with it: a label, the line to send, and a hint."""
    proposals: tuple[Proposal, ...] = ()
    """Readings of an order that a player has passed on. Each `line` is the umpire's to send."""


@frozen
class CourierView:
    id: str
    """How the umpire's lines name his letter."""
    side: str
    at: Hex
    text: str
    """Who wrote what to whom, in a line."""


@frozen
class Happening:
    text: str
    at: Hex | None
    unit: str | None = None
    """In a held pulse, the unit to ask `why` about."""


@frozen
class Telling:
    """A log line or a letter that a player is about to get."""

    id: int
    """For `reword` and `strike`."""
    seat: str
    kind: str
    """digest, log or letter."""
    text: str
    """Empty once it has been struck."""
    sender: str = ""
    """For a letter, its writer's name."""
    reworded: bool = False


@frozen
class Review:
    """A pulse that has been resolved, and is held."""

    clock: str
    digest: str
    happened: tuple[Happening, ...]
    told: tuple[Telling, ...]


@frozen
class Scheduled:
    """A line of the umpire's that is carried out when the game's clock comes to its time."""

    id: int
    """For `unschedule`."""
    clock: str
    line: str


@frozen
class PrivateNote:
    id: int
    """For `erase note`."""
    clock: str
    text: str


@frozen
class Console:
    seats: tuple[SeatView, ...]
    queue: tuple[MatterView, ...]
    couriers: tuple[CourierView, ...]
    reviewing: bool
    rulings: bool
    held: Review | None
    paused: bool = False
    """While a pulse is held, the status does not say."""
    scheduled: tuple[Scheduled, ...] = ()
    notes: tuple[PrivateNote, ...] = ()
    unsettled: str = ""
    """What is still in the queue, and what resolving would do to it. Empty if nothing is."""
    overrides: int = 0
    """How many there have been. When it grows, an invitation may have changed."""
