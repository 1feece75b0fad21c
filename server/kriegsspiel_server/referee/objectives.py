"""Who holds each place that is worth points."""

from collections.abc import Iterable

from kriegsspiel_server.knowledge.state import Mustered
from kriegsspiel_server.model.events import Captured
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId
from kriegsspiel_server.model.news import Holding
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.ground import Place


def holder(pulse: Pulse, place: Place, units: Iterable[Unit]) -> SideId | None:
    """The side with unbroken troops at its centre, or else the only side with any in it. Of
    allies who are there together, the one that the scenario lists first."""
    extent = pulse.ground.extent(place)
    inside = [u for u in units if u.at in extent and pulse.kind(u).troops and not u.broken]
    sides = {u.side for u in inside if u.at == place.at} or {u.side for u in inside}
    camp = pulse.camps.get(min(sides), ()) if sides else ()
    return next((side for side in camp if side in sides), None) if sides <= set(camp) else None


def take_places(pulse: Pulse) -> None:
    for place in pulse.ground.objectives:
        _settle(pulse, place)


def pass_through(pulse: Pulse, unit: Unit) -> None:
    """A place is taken by marching through it, too."""
    place = pulse.ground.named.get(unit.at)
    if place and place.points and _settle(pulse, place) == unit.side:
        seen_by = pulse.witness(unit)
        if seen_by and unit.at == place.at:
            pulse.teach(seen_by, Mustered((), (Holding(place.name, unit.side, pulse.world.clock),)))


def _settle(pulse: Pulse, place: Place) -> SideId | None:
    side = holder(pulse, place, pulse.troops_within(place.at, 1))
    if side and side != pulse.world.holders.get(place.name):
        pulse.world = evolve(pulse.world, holders=pulse.world.holders | {place.name: side})
        pulse.events.append(Captured(place.name, side))
    return side
