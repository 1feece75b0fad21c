"""What an order may wait for, or provide against. The addressee judges by his own knowledge."""

from enum import StrEnum

from attrs import frozen

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_shared.geometry.hexes import Hex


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
class Senses:
    omen: Omen
    unit: UnitId | None = None
    """Whom it befalls, if not the addressee."""


@frozen
class Sees:
    """The enemy is met, of one arm, or is known to be at a place."""

    kind: str | None = None
    at: Hex | None = None
    name: str | None = None
    metres: int | None = None
    """How near he must be: to the place, or else to the addressee's troops."""


@frozen
class AttackedBy:
    kind: str
    unit: UnitId | None = None


@frozen
class Loses:
    percent: int
    unit: UnitId | None = None


@frozen
class Strikes:
    time: Time


@frozen
class Arrives:
    unit: UnitId
    at: Hex | None = None
    """With none, wherever the addressee is."""
    name: str | None = None


@frozen
class Holds:
    at: Hex
    name: str | None
    ours: bool


@frozen
class Clear:
    """A place is in sight, and no enemy is known to be there."""

    at: Hex
    name: str | None


@frozen
class Lasts:
    """So long has been spent on the present task."""

    seconds: int


Single = Senses | Sees | AttackedBy | Loses | Strikes | Arrives | Holds | Clear | Lasts


@frozen
class Either:
    conditions: tuple[Single, ...]


Condition = Single | Either
