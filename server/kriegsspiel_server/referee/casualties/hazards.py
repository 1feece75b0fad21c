"""Falls, fire and the rest, for a person, a general or a body of troops."""

from collections.abc import Sequence

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.news import Suffered
from kriegsspiel_server.model.wounds import Blow
from kriegsspiel_server.referee.casualties import morale, succession
from kriegsspiel_server.referee.dice import checks
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish import injuries
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.rules import hazards
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.rulebook.wounds import Grade


def is_one_man(pulse: Pulse, unit: Unit) -> bool:
    return unit.person is not None or not pulse.kind(unit).troops


def ground_takes_its_toll(pulse: Pulse) -> None:
    """At the end of a pulse, before the clock moves on."""
    ends = pulse.world.clock + pulse.rules.pulse_seconds
    for unit in pulse.on_field():
        name = pulse.ground.at(unit.at).hazard
        if name is None or any(wound.grade is Grade.DEAD for wound in unit.man.wounds):
            if unit.exposed is not None:
                pulse.put(evolve(pulse.units[unit.id], exposed=None))
            continue
        since = pulse.world.clock if unit.exposed is None else unit.exposed
        due = ends - since >= pulse.rules.hazards.hazards[name].every_seconds
        unit = pulse.put(evolve(pulse.units[unit.id], exposed=ends if due else since))
        if due and not _escapes(pulse, unit, name):
            inflict(pulse, unit, name)


def _escapes(pulse: Pulse, unit: Unit, name: str) -> bool:
    """Only one man can, and not if he is down."""
    hazard, able = pulse.rules.hazards.hazards[name], is_one_man(pulse, unit) and not unit.down
    return able and checks.check(pulse, unit, "hazard", hazard.skill, {name: hazard.escape}) >= 0


def inflict(pulse: Pulse, unit: Unit, name: str) -> None:
    rules = pulse.rules.hazards
    if is_one_man(pulse, unit):
        hurt(pulse, unit, [hazards.blow_of(rules, name)])
    else:
        thin_out(pulse, unit, rules.hazards[name].per_thousand, name)


def fall(pulse: Pulse, unit: Unit, metres: int, surface: str) -> None:
    rules = pulse.rules.hazards
    blows = hazards.fall_blows(rules, metres, surface, unit.marks)
    if is_one_man(pulse, unit):
        hurt(pulse, unit, blows)
    else:
        thin_out(pulse, unit, rules.fall_per_thousand * len(blows), hazards.FALL)


def hurt(pulse: Pulse, unit: Unit, blows: Sequence[Blow]) -> None:
    if unit.person is None:
        succession.is_hurt(pulse, unit, blows, pulse.world.clock)
        return
    field = Field(pulse)
    for blow in blows:
        injuries.take(field, field[unit.id], blow)
    field.chronicle.close()


def thin_out(pulse: Pulse, unit: Unit, per_thousand: int, cause: str) -> None:
    men = min(unit.strength, -(-unit.strength * per_thousand // 1000))
    if men and unit.present:
        morale.lose_men(pulse, unit.id, men, None)
        pulse.note(unit, Suffered(unit.id, unit.at, cause, men))
        morale.check_if_hurt(pulse, unit.id, None)
