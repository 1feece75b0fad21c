"""What a fall, or any other hazard, does to one man."""

from collections.abc import Container

from kriegsspiel_server.model.wounds import Blow
from kriegsspiel_shared.rulebook.hazards import HazardRules
from kriegsspiel_shared.rulebook.wounds import Harm

FALL = "a fall"


def fall_wounds(rules: HazardRules, metres: int, surface: str, *, drunk: bool) -> int:
    if metres < rules.fall_metres:
        return 0
    modifier = rules.surfaces[surface] + (rules.drunk if drunk else 0)
    return max(0, metres // rules.fall_metres + modifier)


def fall_blows(rules: HazardRules, metres: int, surface: str, marks: Container[str]) -> list[Blow]:
    """Armour counts against each as it does against a fragment."""
    return [
        Blow(Harm.FRAG, rules.back if "breakfall" in marks and not number else None, cause=FALL)
        for number in range(fall_wounds(rules, metres, surface, drunk="drunk" in marks))
    ]


def blow_of(rules: HazardRules, name: str) -> Blow:
    hazard = rules.hazards[name]
    return Blow(hazard.harm, hazard.location, hazard.mildness, name)
