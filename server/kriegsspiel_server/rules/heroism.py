"""A heroic deed: what it needs, and what it gives."""

from fractions import Fraction
from itertools import product

from kriegsspiel_server.rules.combat import Factors
from kriegsspiel_server.rules.friction import succeeds
from kriegsspiel_shared.rulebook.battle import FrictionRules
from kriegsspiel_shared.rulebook.heroism import HeroismRules

_ROLLS = [sum(faces) for faces in product(range(1, 7), repeat=3)]


def supporting(rules: HeroismRules, skill: int, context: int, risk: int, scope: str) -> Factors:
    return {"skill": skill, "context": context, "risk": risk, "scope": rules.scopes[scope]}


def classic(
    rules: HeroismRules, skill: int, risk: int, *, commander: bool, zealous: bool, outshone: bool
) -> Factors:
    """`zealous` means that his unit is fanatic or impetuous. `outshone` means that it is a support
    unit, and that zealous friends are on the field."""
    return {
        "base": rules.classic_base,
        "risk": risk,
        "great skill": 1 if skill >= rules.classic_skill else 0,
        "commander": 1 if commander else 0,
        "zeal": 1 if zealous else 0,
        "support unit": -1 if outshone else 0,
    }


def sway(rules: HeroismRules, friction: FrictionRules, roll: int, target: int) -> int:
    if not succeeds(friction, roll, target):
        return rules.failure
    great = roll <= friction.always_passes or target - roll >= rules.triumph_margin
    return rules.triumph if great else rules.success


def chance(friction: FrictionRules, target: int) -> Fraction:
    return Fraction(sum(succeeds(friction, roll, target) for roll in _ROLLS), len(_ROLLS))


def danger(rules: HeroismRules, risk: int) -> Fraction:
    return Fraction(sum(roll <= rules.danger + risk for roll in _ROLLS), len(_ROLLS))
