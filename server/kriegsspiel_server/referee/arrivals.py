"""When troops whose coming is uncertain will truly come."""

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit

_SIDES = 100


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
