"""Reinforcements: the roll for when they come, and their entry on the field."""

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Fate, Presence
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, disc
from kriegsspiel_shared.geometry.routes import can_enter

_SIDES = 100
_ELBOW_ROOM = 6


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
    """Each on its own hex or the nearest with room. One that finds none comes a pulse later."""
    arrived = []
    for unit in list(pulse.units.values()):
        due = unit.presence is Presence.EXPECTED and unit.arrives <= pulse.world.clock
        if due and (spot := room_near(pulse, unit, unit.at)):
            arrived.append(
                pulse.put(evolve(unit, presence=Presence.PRESENT, at=spot, station=spot))
            )
    leaders = {unit.id for unit in arrived if unit.leads}
    for unit in arrived:
        if unit.leads or unit.leader not in leaders:
            pulse.befall(unit, Fate.ENTERED)


def room_near(pulse: Pulse, unit: Unit, spot: Hex) -> Hex | None:
    pace = pulse.kind(unit).marching
    near = disc(spot, _ELBOW_ROOM)
    return next(
        (s for s in near if can_enter(pulse.ground, pace, s) and pulse.has_room(unit, s)), None
    )
