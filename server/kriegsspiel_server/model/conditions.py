"""What an order may wait for, or provide against. The addressee judges by his own knowledge."""

from enum import StrEnum

from attrs import frozen

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged


class Omen(StrEnum):
    GUNS = "you hear guns"
    CONTACT = "you meet the enemy"
    ATTACKED = "you are attacked"
    OUTNUMBERED = "you are outnumbered"
    REPULSED = "you are repulsed"
    RELIEVED = "you are relieved"
    CROSSING = "the enemy crosses the river"
    FLIGHT = "the enemy runs"


@frozen
class Senses(Tagged, tag="senses"):
    omen: Omen
    unit: UnitId | None = None
    """Whom it befalls, if not the addressee."""


@frozen
class Sees(Tagged, tag="sees"):
    """The enemy is met, of one arm, or is known to be at a place."""

    kind: str | None = None
    at: Hex | None = None
    name: str | None = None
    metres: int | None = None
    """How near he must be: to the place, or else to the addressee's troops."""


@frozen
class AttackedBy(Tagged, tag="attackedby"):
    kind: str
    unit: UnitId | None = None


@frozen
class Loses(Tagged, tag="loses"):
    percent: int
    unit: UnitId | None = None


@frozen
class Strikes(Tagged, tag="strikes"):
    time: Time


@frozen
class Arrives(Tagged, tag="arrives"):
    unit: UnitId
    at: Hex | None = None
    """With none, wherever the addressee is."""
    name: str | None = None


@frozen
class Holds(Tagged, tag="holds"):
    at: Hex
    name: str | None
    ours: bool


@frozen
class Clear(Tagged, tag="clear"):
    """A place is in sight, and no enemy is known to be there."""

    at: Hex
    name: str | None


@frozen
class Lasts(Tagged, tag="lasts"):
    """So long has been spent on the present task."""

    seconds: int


Single = Senses | Sees | AttackedBy | Loses | Strikes | Arrives | Holds | Clear | Lasts


@frozen
class Either(Tagged, tag="either"):
    conditions: tuple[Single, ...]


Condition = Single | Either
