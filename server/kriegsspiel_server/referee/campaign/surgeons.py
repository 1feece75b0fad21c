"""The wounded of bodies of troops: who is tended, and when he is back in the ranks."""

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.news import Tallied, Traffic
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.wounds import split_losses
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.rulebook.wounds import Care, Grade


def surgeons_make_their_round(pulse: Pulse) -> None:
    """They come with the food. Troops who have run, or are cut off, leave their wounded behind."""
    for unit in pulse.on_field():
        if not pulse.kind(unit).troops:
            continue
        wear, clock = unit.wear, pulse.world.clock
        reached = wear.untended and not (unit.broken or wear.cut_off)
        mending = (*wear.mending, *(_tended(pulse, unit) if reached else ()))
        fit = 0 if wear.cut_off else sum(men for due, men in mending if due <= clock)
        later = tuple(each for each in mending if each[0] > clock or wear.cut_off)
        fit = min(fit, unit.full_strength - unit.strength - unit.stragglers)
        unit = unit.with_wear(untended=0, mending=later)
        unit = pulse.put(evolve(unit, strength=unit.strength + fit))
        if fit:
            pulse.note(unit, Tallied(unit.id, unit.at, Traffic.MENDED, fit))


def _tended(pulse: Pulse, unit: Unit) -> list[tuple[int, int]]:
    """A grave wound must first become a light one."""
    rules = pulse.rules.wounds
    _, grave, light = split_losses(rules, unit.wear.untended)
    due, found = pulse.world.clock, []
    for grade, men in ((Grade.WIA, light), (Grade.INC, grave)):
        least, most = rules.courses[grade][Care.PHYSICIAN].seconds
        die = rolling.roll(pulse, "wound's clock", unit.id, 1, 100)
        due += least + (most - least) * (die - 1) // 99
        found += [(due, men)] if men else []
    return found
