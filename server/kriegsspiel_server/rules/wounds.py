"""Where a wound falls, how grave it is, and how it runs its course."""

from collections.abc import Callable, Iterable

from attrs import evolve

from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.wounds import Wound
from kriegsspiel_shared.rulebook.wounds import Care, Grade, Harm, WoundRules

D100 = Callable[[], int]
ENDS = (Grade.HEALED, Grade.DEAD)


def location_of(rules: WoundRules, d100: int) -> str:
    for name, location in rules.locations.items():
        if (d100 := d100 - location.share) <= 0:
            return name
    raise ValueError("The shares of the locations do not come to 100.")


def grade_of(rules: WoundRules, location: str, d100: int) -> Grade:
    shares = rules.locations[location]
    if d100 <= shares.kia:
        return Grade.KIA
    return Grade.INC if d100 <= shares.kia + shares.inc else Grade.WIA


def protection(rules: WoundRules, worn: Iterable[str], location: str, harm: Harm | None) -> int:
    """The best rating of what covers a location."""
    pieces = (rules.armour[name] for name in worn)
    ratings = (each.rating.get(harm, 0) for each in pieces if harm and location in each.covers)
    return max(ratings, default=0)


def split_losses(rules: WoundRules, men: int) -> tuple[int, int, int]:
    """A body of troops' KIA, INC and WIA, by the same tables."""
    places = rules.locations.values()
    killed = men * sum(each.share * each.kia for each in places) // 10_000
    disabled = men * sum(each.share * each.inc for each in places) // 10_000
    return killed, disabled, men - killed - disabled


def begun(rules: WoundRules, wound: Wound, time: Time, d100: D100) -> Wound:
    """With its clock started, for its present kind and care."""
    if wound.grade in ENDS:
        return evolve(wound, since=time, due=time)
    least, most = rules.courses[wound.grade][wound.care].seconds
    return evolve(wound, since=time, due=time + least + (most - least) * (d100() - 1) // 99)


def next_stage(rules: WoundRules, wound: Wound, d100: D100) -> Wound:
    """First aid wears off. A physician stays with his patient."""
    grade = rules.courses[wound.grade][wound.care].becomes
    care = wound.care if wound.care is Care.PHYSICIAN or grade in ENDS else Care.NONE
    return begun(rules, evolve(wound, grade=grade, care=care, noticed=True), wound.due, d100)


def run_until(rules: WoundRules, wound: Wound, time: Time, d100: D100) -> Wound:
    while wound.grade not in ENDS and wound.due <= time:
        wound = next_stage(rules, wound, d100)
    return wound


def needs(wound: Wound, care: Care) -> bool:
    return wound.grade not in ENDS and list(Care).index(wound.care) < list(Care).index(care)
