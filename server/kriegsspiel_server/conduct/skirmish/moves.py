"""The things that a person can do at one time."""

from attrs import frozen

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.skirmish_orders import Verb
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.skirmish import Posture


@frozen
class Go:
    route: tuple[Hex, ...]
    gait: Verb


@frozen
class Shoot:
    at: Hex


@frozen
class Strike:
    at: Hex


@frozen
class Throw:
    at: Hex


@frozen
class Dive:
    to: Hex
    ordered: bool = False


@frozen
class Load:
    pass


@frozen
class Face:
    facing: int


@frozen
class Settle:
    posture: Posture


@frozen
class TakeAim:
    at: Hex


@frozen
class Tend:
    unit: UnitId


@frozen
class Lift:
    unit: UnitId | None
    """None puts down whom he has."""


@frozen
class Swing:
    door: Hex


Attack = Shoot | Strike | Throw
Chore = Load | TakeAim | Tend | Lift | Swing
Move = Go | Attack | Dive | Face | Settle | Chore
