"""Making a roll: its key, any total that has been forced, and its record."""

from kriegsspiel_server.model.events import Rolled, RollKey
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.combat import Factors
from kriegsspiel_server.world.units import Unit


def roll(
    pulse: Pulse,
    purpose: str,
    unit: str,
    count: int,
    sides: int = 6,
    factors: Factors | None = None,
) -> int:
    key = pulse.roll_keys.next_key(pulse.world.turn, pulse.world.pulse, purpose, unit)
    return roll_for(pulse, key, count, sides, factors)


def roll_for(
    pulse: Pulse, key: RollKey, count: int, sides: int = 6, factors: Factors | None = None
) -> int:
    world = pulse.world
    forced = next((each for each in world.forced if each.fits(key, world.clock)), None)
    if forced and forced.until is None:
        rest = tuple(each for each in world.forced if each is not forced)
        pulse.world = evolve(world, forced=rest)
    if forced:
        faces = tuple((forced.total + die) // count for die in range(count))
    else:
        faces = pulse.roll_keys.dice.faces(key, count, sides)
    counting = {name: value for name, value in (factors or {}).items() if value}
    pulse.events.append(Rolled(key, sides, faces, counting, forced is not None))
    return sum(faces)


def call_on(pulse: Pulse, unit: Unit) -> Unit:
    """The umpire is about to roll for it, and must not get the dice that he got last time."""
    pulse.roll_keys.set_apart(unit.id, unit.called + 1)
    return pulse.put(evolve(unit, called=unit.called + 1))
