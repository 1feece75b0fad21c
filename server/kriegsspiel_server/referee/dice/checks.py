"""Tests of Cool, and checks of skill."""

from kriegsspiel_server.model.events import Tested
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.combat import Factors
from kriegsspiel_server.rules.friction import extra_actions, succeeds
from kriegsspiel_server.world.units import Unit


def test_cool(pulse: Pulse, unit: Unit, purpose: str, modifiers: Factors | None = None) -> bool:
    return grade_cool(pulse, unit, purpose, modifiers) > 0


def grade_cool(pulse: Pulse, unit: Unit, purpose: str, modifiers: Factors | None = None) -> int:
    """0 for a failure, 1 for a pass, and 2 for a roll of half Cool or less."""
    factors, rules = {"Cool": unit.cool} | (modifiers or {}), pulse.rules.friction
    swayed = sum(each.modifier for each in pulse.world.sways if unit.id in each.units)
    factors["heroism"] = max(pulse.rules.heroism.failure, min(pulse.rules.heroism.triumph, swayed))
    target, dice = sum(factors.values()), rules.cool_dice
    roll = rolling.roll(pulse, purpose, unit.id, dice.count, dice.sides, factors)
    grade = extra_actions(rules, roll, target)
    pulse.events.append(Tested(unit.id, purpose, target, grade > 0))
    return grade


def check(pulse: Pulse, unit: Unit, purpose: str, skill: str, modifiers: Factors) -> int:
    """The margin of success, which is below 0 for a failure. Without the skill, Cool is used."""
    known = pulse.skills(unit)
    factors = ({"skill": known[skill]} if skill in known else {"Cool": unit.cool}) | modifiers
    if unit.man.wounds:
        factors["wounded"] = pulse.rules.wounds.hindrance
    target, roll = sum(factors.values()), rolling.roll(pulse, purpose, unit.id, 3, 6, factors)
    passed = succeeds(pulse.rules.friction, roll, target)
    pulse.events.append(Tested(unit.id, purpose, target, passed))
    return max(0, target - roll) if passed else min(-1, target - roll)
