"""Reinforcements: the roll for when they come, and their entry on the field."""

from collections.abc import Sequence

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Fate, Presence
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.routes import can_enter

_SIDES = 100
_ELBOW_ROOM = 6
_STRETCH = 2
"""A command that is turned aside needs room for its troops within so many hexes."""
_BY_THE_EDGE = 2
_EDGES = ("north", "south", "east", "west")


def roll_arrivals(pulse: Pulse) -> None:
    """Troops come on at the end of a pulse, so the die chooses among those in the window."""
    step = pulse.rules.pulse_seconds
    rolls: dict[UnitId, int] = {}
    for unit in list(pulse.units.values()):
        if unit.due_between is None:
            continue
        if (head := _head_of_column(pulse, unit).id) not in rolls:
            rolls[head] = rolling.roll(pulse, "arrival", head, 1, _SIDES)
        earliest, latest = unit.due_between
        times = range(earliest + -earliest % step, latest + 1, step) or [earliest]
        pulse.put(evolve(unit, arrives=times[(rolls[head] - 1) * len(times) // _SIDES]))


def _head_of_column(pulse: Pulse, unit: Unit) -> Unit:
    """Whose roll a unit shares."""
    while unit.leader and (chief := pulse.units[unit.leader]).due_between:
        if unit.leads and unit.due_between != chief.due_between:
            break
        unit = chief
    return unit


def troops_arrive(pulse: Pulse) -> None:
    """Each on its own hex or the nearest with room. One that finds none comes a pulse later. A
    command whose entry the enemy holds comes on together somewhere else, or waits."""
    clock = pulse.world.clock
    due = [
        u for u in pulse.units.values() if u.presence is Presence.EXPECTED and u.arrives <= clock
    ]
    commands: dict[UnitId, list[Unit]] = {}
    for unit in due:
        commands.setdefault(pulse.leader_of(unit).id, []).append(unit)
    barred = {
        leader: _way_round(pulse, command)
        for leader, command in commands.items()
        if not all(_is_clear(pulse, unit, unit.at) for unit in command)
    }
    arrived = []
    for unit in due:
        entry = barred.get(pulse.leader_of(unit).id, unit.at)
        if entry is None:
            _wait(pulse, unit)
        elif spot := room_near(pulse, unit, entry, clear=True):
            here = evolve(unit, presence=Presence.PRESENT, at=spot, station=spot)
            pulse.put(here.with_march(snag=None))
            arrived.append(here)
    leaders = {unit.id for unit in arrived if unit.leads}
    for unit in arrived:
        if unit.leads or unit.leader not in leaders:
            if unit.march.snag is Fate.KEPT_OUT and not unit.leads:
                pulse.befall(unit, Fate.KEPT_OUT)
            if pulse.leader_of(unit).id in barred:
                pulse.befall(unit, Fate.TURNED_ASIDE)
            pulse.befall(unit, Fate.ENTERED)


def _wait(pulse: Pulse, unit: Unit) -> None:
    """Only a leader who is kept out knows it. Others hear when he is on the field, and reports."""
    if unit.march.snag is not Fate.KEPT_OUT:
        unit = pulse.put(unit.with_march(snag=Fate.KEPT_OUT))
        if unit.leads:
            pulse.befall(unit, Fate.KEPT_OUT)


def _is_clear(pulse: Pulse, unit: Unit, spot: Hex) -> bool:
    metres = pulse.rules.march.entry_metres
    near = pulse.enemies_within(unit.side, spot, max(1, pulse.ground.hexes(metres)))
    return not metres or all(enemy.broken for enemy in near)


def _way_round(pulse: Pulse, command: Sequence[Unit]) -> Hex | None:
    """The nearest free stretch of their edge that they have had the time to march to."""
    head = next((unit for unit in command if unit.leads), command[0])
    ground, kinds = pulse.ground, [pulse.kind(unit) for unit in command]
    pulses = 1 + (pulse.world.clock - head.arrives) // pulse.rules.pulse_seconds
    march = min(kind.marching.road for kind in kinds)
    reach = min(max(1, ground.hexes(march)) * pulses, max(ground.columns, ground.rows))
    own = pulse.setup.musters[head.side].retreat
    edge = min((own, *_EDGES), key=lambda each: distance(head.at, ground.edge(head.at, each)))
    spots = [spot for spot in disc(head.at, reach) if spot in ground]
    # Those who appear in the midst of the map have no edge to keep to.
    if distance(head.at, ground.edge(head.at, edge)) <= _BY_THE_EDGE:
        spots = [spot for spot in spots if spot == ground.edge(spot, edge)]

    def is_free(spot: Hex) -> bool:
        enterable = all(can_enter(ground, kind.marching, spot) for kind in kinds)
        return enterable and _is_clear(pulse, head, spot)

    bodies = [unit for unit in command if pulse.kind(unit).fills_hex]
    for spot in filter(is_free, spots):
        about = filter(is_free, disc(spot, _STRETCH + len(bodies) // _ELBOW_ROOM))
        if not bodies or sum(pulse.has_room(bodies[0], each) for each in about) >= len(bodies):
            return spot
    return None


def room_near(pulse: Pulse, unit: Unit, spot: Hex, *, clear: bool = False) -> Hex | None:
    """With `clear`, it must also be far enough from the enemy for reinforcements."""
    pace = pulse.kind(unit).marching
    near = (s for s in disc(spot, _ELBOW_ROOM) if can_enter(pulse.ground, pace, s))
    free = (s for s in near if pulse.has_room(unit, s))
    return next((s for s in free if not clear or _is_clear(pulse, unit, s)), None)
