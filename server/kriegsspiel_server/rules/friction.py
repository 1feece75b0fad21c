"""The Cool test, and where Cool comes from."""

from collections import Counter
from fractions import Fraction
from itertools import product

from kriegsspiel_shared.rulebook.battle import CoolDice, FrictionRules

_REGULAR = 10


def passes(rules: FrictionRules, roll: int, cool: int) -> bool:
    """Cool or less passes, and it is never certain either way."""
    dice = rules.cool_dice
    roll = _low_is_good(dice, roll)
    return roll <= dice.always_passes or (roll < dice.always_fails and roll <= _target(dice, cool))


def chance_to_pass(rules: FrictionRules, cool: int) -> Fraction:
    dice = rules.cool_dice
    totals = Counter({0: 1})
    for _ in range(dice.count):
        rolled: Counter[int] = Counter()
        for (total, ways), face in product(totals.items(), range(1, dice.sides + 1)):
            rolled[total + face] += ways
        totals = rolled
    passing = sum(ways for total, ways in totals.items() if passes(rules, total, cool))
    return Fraction(passing, totals.total())


def extra_actions(rules: FrictionRules, roll: int, cool: int) -> int:
    """Simple friction: a pass adds one, and half Cool or less adds two instead."""
    if not passes(rules, roll, cool):
        return 0
    dice = rules.cool_dice
    return 2 if _low_is_good(dice, roll) <= _target(dice, cool) // 2 else 1


def succeeds(rules: FrictionRules, roll_3d6: int, skill: int) -> bool:
    """Any other check is on 3d6, whatever the dice for Cool."""
    return roll_3d6 <= rules.always_passes or (roll_3d6 < rules.always_fails and roll_3d6 <= skill)


def training_for(rules: FrictionRules, half_points: int) -> int:
    """The best training that so much will buy. Cool is `iq` and training together."""
    return rules.least_training + sum(price <= half_points for price in rules.training_halves) - 1


def _target(dice: CoolDice, cool: int) -> int:
    return dice.baseline + dice.step * (cool - _REGULAR)


def _low_is_good(dice: CoolDice, roll: int) -> int:
    return dice.count * (dice.sides + 1) - roll if dice.high_is_good else roll
