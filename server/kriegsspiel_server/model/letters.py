"""A letter is anything written: an order, a report or prose."""

from attrs import field, frozen

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.news import Contact, Friend, Holding, Incident, Succeeded, Surveyed
from kriegsspiel_server.model.orders import Order, Stamp
from kriegsspiel_shared.geometry.hexes import Hex


@frozen
class Instruction:
    order: Order
    stamp: Stamp


@frozen
class Report:
    friends: tuple[Friend, ...]
    contacts: tuple[Contact, ...]
    holdings: tuple[Holding, ...]
    incidents: tuple[Incident, ...]
    terrain: tuple[Surveyed, ...] = ()


@frozen
class Prose:
    text: str


@frozen
class Parley:
    """Prose for an enemy commander, carried under a flag of truce."""

    text: str


@frozen
class Intercept:
    """An enemy's letter, as its captors read it."""

    text: str


@frozen
class Notice:
    """A fallen general's staff tell those next above and below him."""

    news: Succeeded


@frozen
class Advice:
    """A scenario's note, from someone at its reader's elbow."""

    id: str
    writer: str
    text: str
    suggestion: str | None = None


Body = Instruction | Report | Prose | Parley | Intercept | Notice | Advice


@frozen
class Letter:
    sender: UnitId
    number: int
    """Counted for each sender. Players never see it."""
    to: UnitId
    written: Time
    origin: Hex
    body: Body
    names: dict[UnitId, str] = field(factory=dict)
    """What its writer calls the leaders, himself among them, who have succeeded others."""
    newcomers: tuple[Friend, ...] = ()
    """The units that it speaks of and that the muster lacks. It introduces them."""
    voice: str | None = None
    """The name of the person who speaks for a sender who has fallen."""
