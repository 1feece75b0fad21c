"""A letter is anything written: an order, a report or prose."""

from attrs import field, frozen

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.judgements import Judgement
from kriegsspiel_server.model.news import Contact, Friend, Holding, Incident, Succeeded, Surveyed
from kriegsspiel_server.model.orders import Order, Stamp
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged


@frozen
class Instruction(Tagged, tag="instruction"):
    order: Order
    stamp: Stamp


@frozen
class Report(Tagged, tag="report"):
    friends: tuple[Friend, ...]
    contacts: tuple[Contact, ...]
    holdings: tuple[Holding, ...]
    incidents: tuple[Incident, ...]
    terrain: tuple[Surveyed, ...] = ()
    judgement: Judgement | None = None
    """None if it is what he last wrote, and he is in no trouble."""


@frozen
class Prose(Tagged, tag="prose"):
    text: str


@frozen
class Parley(Tagged, tag="parley"):
    """Prose for an enemy commander, carried under a flag of truce."""

    text: str


@frozen
class Intercept(Tagged, tag="intercept"):
    """An enemy's letter, as its captors read it."""

    text: str


@frozen
class Notice(Tagged, tag="notice"):
    """A fallen general's staff tell those next above and below him."""

    news: Succeeded


@frozen
class Advice(Tagged, tag="advice"):
    """A scenario's note, from an adviser who is with its reader."""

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
    words: str = ""
    """With an order, its covering letter. Only people read it."""
