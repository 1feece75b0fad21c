"""The Cool test."""

from kriegsspiel_shared.rulebook import FrictionRules


def passes(rules: FrictionRules, roll_3d6: int, cool: int) -> bool:
    """Cool or less passes, and it is never certain either way."""
    if roll_3d6 <= rules.always_passes:
        return True
    return roll_3d6 < rules.always_fails and roll_3d6 <= cool
