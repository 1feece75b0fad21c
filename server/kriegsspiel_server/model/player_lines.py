"""What a player's line can mean, and the refusal of one that cannot be taken."""

from collections.abc import Iterable

from attrs import frozen

from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.orders import Order, Stamp
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.codec import Tagged


class RefusalError(Exception):
    """A line is refused, and changes nothing. `code` is a stable word for programs."""

    def __init__(self, code: Code, text: str, proposals: tuple[Proposal, ...] = ()) -> None:
        super().__init__(text)
        self.code, self.text, self.proposals = code, text, proposals


@frozen
class Give(Tagged, tag="give"):
    order: Order
    by_courier: bool = False
    """The writer asked for a courier, to save his points."""
    couriers: int = 1
    complies_with: Stamp | None = None
    """The order from above that this carries out."""
    words: str = ""
    """Its covering letter: what its writer typed before it was put exactly."""


@frozen
class Write(Tagged, tag="write"):
    to: UnitId
    text: str
    spoken: bool = False
    """The two are together, so it has been heard already, and cannot be taken back."""


@frozen
class Treat(Tagged, tag="treat"):
    """A parley with the commander of another side."""

    side: SideId
    text: str


@frozen
class Reporting(Tagged, tag="reporting"):
    on: bool


@frozen
class Attend(Tagged, tag="attend"):
    leader: UnitId


@frozen
class Leave(Tagged, tag="leave"):
    leader: UnitId


@frozen
class Bid(Tagged, tag="bid"):
    points: int


@frozen
class Prefer(Tagged, tag="prefer"):
    first: bool


@frozen
class OrderRetreat(Tagged, tag="orderretreat"):
    """The commander gives up the battle, to save his army."""

    confirmed: bool


Note = Give | Write | Treat | Reporting | Attend | Leave | Bid | Prefer | OrderRetreat
"""The lines that lie on a desk until the window closes."""


@frozen
class Entry:
    """A line on a desk."""

    number: int
    text: str
    """As it was typed."""
    note: Note
    price: int | None = None
    """For an order that is to go as a command: the price of commanding its leader."""
    canonical: str | None = None
    route: tuple[Hex, ...] = ()

    @property
    def words(self) -> str:
        return self.note.words if isinstance(self.note, Give) else ""


def attended(standing: tuple[UnitId, ...], desk: Iterable[Entry]) -> tuple[UnitId, ...]:
    """The leaders whom a player attends, once the lines on his desk have been read."""
    for entry in desk:
        if isinstance(entry.note, Attend | Leave):
            others = tuple(leader for leader in standing if leader != entry.note.leader)
            standing = (*others, entry.note.leader) if isinstance(entry.note, Attend) else others
    return standing


@frozen
class Cancel:
    number: int | None
    """None cancels everything on the desk."""


@frozen
class Ready:
    ready: bool


@frozen
class Wait:
    """Stay ready until there is news, or until a time; with none, until the turn ends."""

    until: Time | None = None


@frozen
class Several:
    """One order to several addressees."""

    gives: tuple[Give, ...]


@frozen
class Ask:
    """What a unit was last told, what it last reported, and why it did as it did."""

    unit: UnitId


@frozen
class Comply:
    pass


@frozen
class StandDown:
    pass


@frozen
class HandOver:
    """The seat is kept for another person, with a note for him."""

    note: str = ""


@frozen
class Query:
    """A question for the umpire."""

    text: str


@frozen
class Concede:
    confirmed: bool


@frozen
class Help:
    topic: str = ""


Question = Ask | Query | Help
OfTheSeat = Ready | Wait | StandDown | HandOver | Concede
Line = Note | Several | Cancel | Comply | Question | OfTheSeat
