"""What a look tells of the ground, at any scale."""

from collections.abc import Callable, Sequence

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Holding, Surveyed
from kriegsspiel_server.referee.objectives import holder
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex

Sees = Callable[[Hex], bool]


def holdings_seen(pulse: Pulse, in_view: Sequence[Unit], sees: Sees) -> tuple[Holding, ...]:
    """Who holds each place whose centre he sees, to judge by the units in view."""
    return tuple(
        Holding(place.name, side, pulse.world.clock)
        for place in pulse.ground.objectives
        if (side := holder(pulse, place, in_view)) and sees(place.at)
    )


def changes_seen(
    pulse: Pulse, owner: UnitId, changes: Sequence[tuple[Hex, str]], sees: Sees
) -> tuple[Surveyed, ...]:
    """Those changes to the ground that he sees, and that are news to him."""
    if not changes:
        return ()
    believed = pulse.outlook(owner).ground
    return tuple(
        Surveyed(spot, symbol, pulse.world.clock)
        for spot, symbol in changes
        if believed.symbol(spot) != symbol and sees(spot)
    )
