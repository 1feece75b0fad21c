"""What an order may wait for, or provide against. The addressee judges by his own knowledge."""

from enum import StrEnum

from attrs import frozen

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_shared.hexes import Hex


class Omen(StrEnum):
    GUNS = "you hear guns"
    CONTACT = "you meet the enemy"
    ATTACKED = "you are attacked"


@frozen
class Senses:
    omen: Omen


@frozen
class Loses:
    percent: int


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


Condition = Senses | Loses | Strikes | Arrives | Holds
