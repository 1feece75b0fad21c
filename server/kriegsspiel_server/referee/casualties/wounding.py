"""A hit becomes a wound, a wound is tended, and its clock runs. It is the same for a rifleman and
for a general."""

from functools import partial

from kriegsspiel_server.model.events import Wounded
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.wounds import Blow, Wound, worst
from kriegsspiel_server.referee.dice import checks, rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules import wounds
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.rulebook.wounds import Care, Grade

SKILLS = {Care.AID: "first_aid", Care.PHYSICIAN: "medicine"}


def _clock(pulse: Pulse, unit: Unit) -> wounds.D100:
    return partial(rolling.roll, pulse, "wound's clock", unit.id, 1, 100)


def hit(pulse: Pulse, unit: Unit, blow: Blow) -> Wound | None:
    """The wound, which is not yet his; or None, if his armour has stopped it."""
    rules, location, grade = pulse.rules.wounds, blow.location, blow.grade
    if location is None:
        location = wounds.location_of(rules, rolling.roll(pulse, "wound's place", unit.id, 1, 100))
    rating = wounds.protection(rules, unit.man.armour, location, blow.harm)
    if rating and rolling.roll(pulse, "armour", unit.id, 1, factors={"rating": rating}) <= rating:
        pulse.events.append(Wounded(unit.id, blow.harm, location, None, blow.cause))
        return None
    if grade is None:
        factors = {"hardiness": pulse.kind(unit).hardiness, "mildness": blow.mildness}
        roll = rolling.roll(pulse, "wound's kind", unit.id, 1, 100, factors) + sum(factors.values())
        grade = wounds.grade_of(rules, location, roll)
    pulse.events.append(Wounded(unit.id, blow.harm, location, grade, blow.cause))
    return evolve(fresh_wound(pulse, unit, location, grade), cause=blow.cause)


def fresh_wound(pulse: Pulse, unit: Unit, location: str, grade: Grade) -> Wound:
    wound = Wound(location, grade, 0, 0)
    return wounds.begun(pulse.rules.wounds, wound, pulse.world.clock, _clock(pulse, unit))


def most_in_need(unit: Unit, care: Care) -> Wound | None:
    dead = any(wound.grade is Grade.DEAD for wound in unit.man.wounds)
    in_need = (wound for wound in unit.man.wounds if wound.noticed and wounds.needs(wound, care))
    return None if dead else worst(in_need)


def tend(pulse: Pulse, carer: Unit, patient: Unit, care: Care, modifiers: dict[str, int]) -> bool:
    """One try at his worst wound. If it fails, the wound goes on as before."""
    rules, wound = pulse.rules.wounds, most_in_need(patient, care)
    if wound is None:
        return False
    modifiers = modifiers | {str(wound.grade): rules.difficulty[wound.grade]}
    if checks.check(pulse, carer, "care", SKILLS[care], modifiers) < 0:
        return False
    rest, now, d100 = list(patient.man.wounds), pulse.world.clock, _clock(pulse, patient)
    rest[rest.index(wound)] = wounds.begun(rules, evolve(wound, care=care), now, d100)
    pulse.put(patient.with_man(wounds=tuple(rest)))
    return True


def worsened(pulse: Pulse, unit: Unit, time: Time) -> Unit:
    rules, d100 = pulse.rules.wounds, _clock(pulse, unit)
    later = (wounds.run_until(rules, wound, time, d100) for wound in unit.man.wounds)
    return pulse.put(unit.with_man(wounds=tuple(w for w in later if w.grade is not Grade.HEALED)))
