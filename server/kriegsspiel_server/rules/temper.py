"""A leader left to himself."""

from kriegsspiel_server.model.news import Whim
from kriegsspiel_shared.rulebook.battle import TemperRules


def temper_score(rules: TemperRules, roll: int, temper: str, *, half_broken: bool) -> int:
    return roll + rules.modifiers[temper] + (rules.half_broken if half_broken else 0)


def whim(rules: TemperRules, score: int) -> Whim:
    if score <= rules.fall_back_up_to:
        return Whim.FALL_BACK
    if score <= rules.hold_up_to:
        return Whim.HOLD
    return Whim.ATTACK if score >= rules.attack_from else Whim.CARRY_ON
