"""What a unit means to do in one pulse. The referee decides what comes of it."""

from attrs import frozen

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.battle import Formation


@frozen
class Aim:
    """Where a unit is to go, and whom it is to fight."""

    goal: Hex
    target: Hex | None = None
    charge: bool = False
    blind: bool = False
    """Fire on the target's hex even if nobody can be seen in it."""
    declines: bool = False
    """It was told to attack, and its officers will not lead it in as things stand."""
    face: Hex | None = None
    """It is to stand deployed and look that way, unless an enemy is upon it."""
    retires: bool = False

    def cut_short(self, goal: Hex) -> "Aim":
        """The unit stops there and does not attack, but it may still fire on a hex."""
        return Aim(goal, self.target if self.blind else None, blind=self.blind)


@frozen
class Stride:
    to: Hex
    formation: Formation
    waypoints: int = 0
    """How many of the order's `via` places this step reaches."""


@frozen
class Intent:
    unit: UnitId
    aim: Aim
    route: tuple[Stride, ...]
    formation: Formation
    """To be taken at the end of the route."""
    face: Hex | None = None
    retiring: bool = False
    keeps_station: bool = False
    """The move is a whim or a return from one, so its proper place stays where it was."""
    no_way: bool = False
    keeps_clear: bool = False
    """Its orders keep it from going on, with the enemy where he is."""
    keeps_back: bool = False
    """Its orders forbid it the ground ahead."""
