"""Moves that nobody ordered: running, giving ground, and riding out of harm's way."""

from collections.abc import Sequence

from kriegsspiel_server.model.events import Moved
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.news import Fate
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Stood, Unit
from kriegsspiel_shared.geometry.hexes import Hex, direction, distance, neighbours
from kriegsspiel_shared.geometry.routes import PULSE, can_enter, find_route
from kriegsspiel_shared.rulebook.battle import Formation

_LOOK_ABOUT = 4
_STAFF_RIDE = 2


def shift(pulse: Pulse, unit: Unit, path: Sequence[Hex], facing: int | None = None) -> Unit:
    """Put a unit at the end of a path, which becomes its new station."""
    pulse.events.append(Moved(unit.id, (unit.at, *path)))
    pulse.moved.add(unit.id)
    on_crossing = pulse.ground.at(path[-1]).crossing
    moved = evolve(
        unit.with_troops(garrison=False).with_march(banked=0, filed=0),
        at=path[-1],
        station=path[-1],
        facing=direction((unit.at, *path)[-2], path[-1]) if facing is None else facing,
        formation=Formation.COLUMN if on_crossing else unit.formation,
        last_action=Stood(),
    )
    return pulse.put(moved)


def way_clear_of_enemies(pulse: Pulse, unit: Unit, goal: Hex) -> tuple[Hex, ...]:
    """The quickest way that keeps off the enemy troops close about it."""
    enemies = pulse.enemies_within(unit.side, unit.at, _LOOK_ABOUT)
    return find_route(
        pulse.ground,
        pulse.kind(unit).marching,
        unit.at,
        goal,
        delays={spot: PULSE for e in enemies if not e.broken for spot in neighbours(e.at)},
        barred={enemy.at for enemy in enemies},
    )


def run(pulse: Pulse, unit: Unit, hexes: int) -> bool:
    """Toward its own edge of the map, through any friends. False if it cannot stir."""
    edge = pulse.ground.edge(unit.at, pulse.setup.musters[unit.side].retreat)
    way = way_clear_of_enemies(pulse, unit, edge)
    stops: list[int] = []
    for taken, spot in enumerate(way, start=1):
        if pulse.enemies_within(unit.side, spot, 0) or (stops and taken > hexes):
            break
        if pulse.has_room(unit, spot):
            stops.append(taken)
    if stops:
        shift(pulse, unit, way[: stops[-1]])
    return bool(stops)


def give_ground(pulse: Pulse, unit: Unit, enemy: Hex) -> bool:
    """One hex back, still facing the enemy. False if there is none to be had."""
    ground = pulse.ground
    edge = ground.edge(unit.at, pulse.setup.musters[unit.side].retreat)
    behind = [
        spot
        for spot in ground.around(unit.at)
        if distance(spot, enemy) > distance(unit.at, enemy)
        and can_enter(ground, pulse.kind(unit).marching, spot)
        and pulse.has_room(unit, spot)
    ]
    if not behind:
        return False
    spot = min(
        behind,
        key=lambda s: (
            pulse.in_contact(unit.side, s),
            not pulse.in_radius(unit, s),
            distance(s, edge),
        ),
    )
    shift(pulse, unit, [spot], direction(spot, enemy))
    return True


def generals_ride_clear(pulse: Pulse) -> None:
    """A general rides away if the enemy is on his hex, or is next to him while he has no guard."""
    for general in pulse.on_field():
        if pulse.kind(general).troops:
            continue
        near = list(pulse.troops_within(general.at, 1))
        overrun = any(not pulse.are_friends(u, general) and u.at == general.at for u in near)
        guarded = any(pulse.are_friends(u, general) and not u.broken for u in near)
        in_danger = overrun or (not guarded and pulse.in_contact(general.side, general.at))
        # This often happens to one who leads troops himself, so he does not report it.
        if in_danger and run(pulse, general, _STAFF_RIDE) and not pulse.units_of(general.id):
            pulse.befall(pulse.units[general.id], Fate.DRIVEN_OFF)
