"""What counts for and against a shot."""

from kriegsspiel_server.model.person import Person
from kriegsspiel_server.model.skirmish_orders import Verb
from kriegsspiel_server.rules.combat import Factors
from kriegsspiel_shared.rulebook.skirmish import SkirmishRules, within


def shelter(rules: SkirmishRules, target: Person, cover: int) -> Factors:
    """The better of his cover and his stance."""
    by_cover, by_stance = rules.shots.cover[cover], rules.shots.posture[target.posture]
    return {"cover": by_cover} if by_cover <= by_stance else {str(target.posture): by_stance}


def suppressed(rules: SkirmishRules, person: Person) -> Factors:
    return {"suppressed": -(person.suppression // rules.suppression.per_modifier)}


def shot_factors(
    rules: SkirmishRules, firer: Person, target: Person, metres: int, cover: int
) -> Factors | None:
    """None if he is out of range."""
    at_range = within(rules.weapons[firer.weapon or ""].bands, metres)
    if at_range is None:
        return None
    return {
        "range": at_range,
        "running target": rules.shots.running if target.gait is Verb.RUN else 0,
        "moved": rules.shots.moved if firer.gait else 0,
        **shelter(rules, target, cover),
        **suppressed(rules, firer),
    }
