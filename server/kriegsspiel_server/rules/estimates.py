"""How wrong a guess at the enemy's numbers is."""

from kriegsspiel_shared.rulebook.battle import SightRules


def estimate(rules: SightRules, true_size: int, roll_2d6: int, *, close: bool) -> int:
    """The size as an officer would report it. At close quarters he is half as far out."""
    error = (roll_2d6 - 7) * rules.error_per_pip // (2 if close else 1)
    guess = max(1, true_size * (100 + error) // 100)
    grain = next(g for least, g in _GRAINS if guess >= least)
    return (guess + grain // 2) // grain * grain


_GRAINS = ((3000, 1000), (1000, 500), (100, 100), (50, 10), (12, 6), (0, 1))
