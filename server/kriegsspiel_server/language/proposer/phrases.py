"""Joining tags that make one time, distance, body of troops or place."""

from collections.abc import Callable

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.grammar import landscape
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag
from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.model.news import Friend
from kriegsspiel_shared.geometry.hexes import distance, extreme, lies_beyond
from kriegsspiel_shared.ground import Place

_LONGEST = 4
_BESIDE = 3
_SIDES = {"behind": "behind", "rear": "behind", "ahead": "in front of"}
_SIDES |= {"left": "left of", "right": "right of"}
_WAYS = ("river", "road")
_PERCENT = ("%", "percent", "per")

Joined = tuple[int, str, object] | None
"""How many tags are joined, and the kind and value of the one that takes their place."""
Rule = Callable[[Outlook, Tag, list[Tag]], Joined]
"""It is given the tag before, and those from some point on."""


def phrased(outlook: Outlook, tags: list[Tag]) -> list[Tag]:
    """From the right, so that 'north of the village of X' has its place by the time it is seen."""
    tags = [tag for tag in tags if tag.kind != "idle"]
    rules: tuple[Rule, ...] = (_figures, _days, _troops, _features, _offsets)
    for rule in rules:
        for at in reversed(range(len(tags))):
            if found := rule(outlook, tags[at - 1] if at else NOTHING, tags[at : at + _LONGEST]):
                count, kind, value = found
                tags[at : at + count] = [tags[at].joined(tags[at + count - 1], kind, value)]
    for at, tag in enumerate(tags):
        if tag.means("hour", "same") and (times := [t for t in tags[:at] if t.kind == "time"]):
            tags[at] = tag._replace(kind="time", value=times[-1].value)
    return tags


def _hour(outlook: Outlook, hour: float, rest: list[Tag], minutes: int = 0) -> str:
    """'At three' is the morning's or the afternoon's, whichever is the likelier."""
    now = outlook.theatre.moment(outlook.clock).hour
    morning = any(tag.kind == "day" or tag.value == "dawn" for tag in rest)
    afternoon = not morning and hour < 12 and (hour < 3 or hour < now)
    return f"{int(hour) + 12 * afternoon:02}:{minutes:02}"


def _figures(outlook: Outlook, before: Tag, tags: list[Tag]) -> Joined:
    timed = before.means("prep", "at", "via", "due") or before.means("marker")
    match tags:
        case [Tag("number", number), Tag("length", unit), *_]:
            return 2, "distance", f"{number} {unit}"
        case [Tag("time", hour), Tag("length", unit), *_] if ":" in hour:
            return 2, "distance", f"{int(hour.replace(':', ''))} {unit}"
        case [Tag("word", "half"), Tag("distance", one), *_]:
            return 2, "distance", f"0.5 {one.split()[1]}"
        case [Tag("length", "km" | "miles" as unit), *_] if before.kind != "number":
            return 1, "distance", f"1 {unit}"
        case [Tag("number", number), Tag("bearing"), *_] if not timed:
            return 1, "distance", f"{number} hexes"
        case [Tag("number", number), Tag("period", unit), *_]:
            return 2, "span", f"{number} {unit}"
        case [Tag("word", "half"), Tag("period", unit), *_]:
            return 2, "span", f"0.5 {unit}"
        case [Tag("period", unit), *_] if (
            before.means("prep", "to", "at") and not tags[0].after_the
        ):
            return 1, "span", f"1 {unit}"
        case [Tag("time", hour), Tag("period", "hours") | Tag("hour", "oclock"), *_]:
            return 2, "time", hour
        case [Tag("hour", "past"), Tag("number", hour), *rest]:
            return 2, "time", _hour(outlook, hour, rest, 30)
        case [Tag("number", hour), Tag("hour", "oclock"), *rest]:
            return 2, "time", _hour(outlook, hour, rest)
        case [Tag("prep", "at"), Tag("number", share), Tag("word", word), *_] if word in _PERCENT:
            return 3, "case", f"losses exceed {share}%"
        case [Tag("number", hour), *rest] if timed and hour in range(1, 24):
            counts = rest and (rest[0].kind in ("word", "arm") or rest[0].means("person", "troops"))
            return None if counts else (1, "time", _hour(outlook, hour, rest))
        case [Tag("verb", "cross", tense="ing"), *_] if (
            tags[0].after_the or before.kind == "bearing"
        ):
            return 1, "feature", "crossing"
        case [Tag("hour", "dawn" | "dusk" as hour), *_]:
            return 1, "time", hour
        case _:
            return None


def _days(_outlook: Outlook, _before: Tag, tags: list[Tag]) -> Joined:
    match tags:
        case [Tag("time", hour), Tag("prep", "at"), Tag("time", "dawn" | "dusk"), *_]:
            return 3, "time", hour
        case [Tag("day", day), Tag("time", "dawn"), Tag("prep", "at"), Tag("time", hour)]:
            return 4, "time", f"{hour} {day}"
        case [Tag("day", day), Tag("prep", "at"), Tag("time", hour), *_]:
            return 3, "time", f"{hour} {day}"
        case [Tag("time", hour), Tag("time", dated), *_] if " " in dated:
            return 2, "time", f"{hour} {dated.partition(' ')[2]}"
        case [Tag("time", hour), Tag("day", day), *_] | [Tag("day", day), Tag("time", hour), *_]:
            return 2, "time", f"{hour} {day}"
        case _:
            return None


def of_arm(outlook: Outlook, leader: Friend, arm: str) -> tuple[Friend, ...]:
    """His troops of one arm. A leader who has mostly that arm stands for his own."""
    under = [f for f in outlook.subordinates if outlook.is_under(f, leader.id)]
    alike = [unit for unit in under if unit.kind == arm]
    if leader.id != outlook.me.id:
        whole = all(unit.kind == arm for unit in under if outlook.kind(unit).troops)
        return (leader,) if whole else tuple(alike)
    commands = {unit.leader: outlook.leader_for(unit) for unit in alike}.values()
    kinds = ((each, [unit.kind for unit in outlook.units_of(each)]) for each in commands)
    return tuple(each for each, his in kinds if 2 * his.count(arm) > len(his)) or tuple(alike)


def _troops(outlook: Outlook, before: Tag, tags: list[Tag]) -> Joined:
    match tags:
        case [Tag("place" | "units" as kind, one), other, *_] if other.means(kind, one):
            return 2, kind, one
        case [Tag("units" | "arm" | "foe" as kind, one), Tag("person", "troops"), *_]:
            return 2, kind, one
        case [Tag("units"), Tag("units", (me,)), *_] if me is outlook.me:
            return 2, "units", (me,)
        case [Tag("arm", arm), Tag("joint", "and"), Tag("units"), *_] if before.kind in (
            "",
            "joint",
        ):
            return 1, "units", of_arm(outlook, outlook.me, arm) or tags[2].value
        case [Tag("person", "their") | Tag("foe", ""), Tag("arm", arm), *_] if (
            arm in outlook.rules.kinds
        ):
            return 2, "foe", outlook.rules.kinds[arm].noun
        case [Tag("units", (leader,)), Tag("arm", arm), *_]:
            return 2, "units", of_arm(outlook, leader, arm) or (leader,)
        case [Tag("arm", arm), Tag("prep", "of"), Tag("units", (leader,)), *_]:
            return 3, "units", of_arm(outlook, leader, arm) or (leader,)
        case [Tag("units", (top,)), Tag("units", (unit,)), *_] if outlook.is_under(unit, top.id):
            return 2, "units", (unit,)
        case [Tag("place", place), Tag("place", kind), *_] if kind.islower() and " " not in kind:
            return 2, "place", place
        case [Tag("horse", words), *_] if before.kind != "foe":
            sort = (f for f in outlook.subordinates if set(key_of(f.name)) & set(words.split()))
            units = tuple(unit for unit in sort if unit.kind == "cavalry")
            return (1, "units", units) if units else (1, "arm", "cavalry")
        case [Tag("person", "all"), Tag("arm", arm), *_]:
            return 2, "arm", arm
        case [Tag("foe", foe), Tag("person", "army"), *_]:
            return 2, "foe", foe
        case [Tag("person", "all"), Tag("person", "troops"), *_]:
            return 2, "person", "all"
        case [Tag("verb", "hold"), *_] if tags[0].after_the:
            return 1, "person", "rest"
        case _:
            return None


def place_called(outlook: Outlook, name: object) -> Place | None:
    names, key = names_in(outlook), key_of(str(name))
    found = names.meanings(key).get("PLACE") if names.knows(key) else None
    return found[0] if found and isinstance(found[0], Place) else None


def _feature_by(outlook: Outlook, feature: str, name: str, side: str = "") -> str:
    """'The bridge at Aldenau' is beside it, and 'the town of Aldenau' is the place itself."""
    ground, place = outlook.ground, place_called(outlook, name)
    if place is None or (not side and landscape.is_a(ground, place.at, name, feature)):
        return name
    alike = [each for each in landscape.places_like(ground, feature) if each != place]
    alike.sort(key=lambda each: distance(each.at, place.at))
    if side:
        return next((each.name for each in alike if lies_beyond(each.at, place.at, side)), name)
    return next((each.name for each in alike if distance(each.at, place.at) <= _BESIDE), name)


def _features(outlook: Outlook, before: Tag, tags: list[Tag]) -> Joined:
    match tags:
        case [Tag("place", place), Tag("feature", "road"), *_]:
            return 2, "road", place
        case [Tag("place", place), Tag("feature", feature), *_] if feature not in _WAYS:
            return 2, "place", _feature_by(outlook, feature, place)
        case [Tag("bearing", point), Tag("feature", feature), *_] if feature not in _WAYS:
            sort = "crossing" if feature in ("bridge", "ford") else feature
            alike = {each.at: each.name for each in landscape.places_like(outlook.ground, sort)}
            return (
                2,
                "place",
                alike.get(
                    extreme(outlook.me.at, alike or [outlook.me.at], point), f"the {feature}"
                ),
            )
        case [Tag("feature", "river" | "road"), *_]:
            return None
        case [Tag("feature", feature), Tag("prep", "of" | "at"), Tag("place", place), *_]:
            return 3, "place", _feature_by(outlook, feature, place)
        case [Tag("feature", feature), Tag("prep", "behind" | "beyond"), Tag("place", place), *_]:
            return 3, "place", _feature_by(outlook, feature, place, outlook.muster.front)
        case [Tag("feature", feature), *_] if before.kind not in ("place", "bearing"):
            return 1, "place", f"the {feature}"
        case _:
            return None


def _offsets(outlook: Outlook, before: Tag, tags: list[Tag]) -> Joined:
    def name(tag: Tag) -> str:
        return names_in(outlook).address(tag.value[0]) if tag.kind == "units" else str(tag.value)

    match tags:
        case [
            Tag("bearing", point),
            Tag("part", "edge"),
            Tag("prep", "of" | "at" | "to"),
            Tag("place") as mark,
        ]:
            return 4, "place", f"the {point} edge of {name(mark)}"
        case [
            Tag("distance", far),
            Tag("bearing", point),
            Tag("prep", "of"),
            Tag("place" | "units") as mark,
        ]:
            return 4, "place", f"{far} {point} of {name(mark)}"
        case [Tag("bearing", point), Tag("prep", "of"), Tag("place" | "units") as mark, *_]:
            return None if before.kind == "distance" else (3, "place", f"{point} of {name(mark)}")
        case [Tag("bearing", point), Tag("part", "edge"), *rest] if not any(
            t.means("person", "it") for t in rest
        ):
            return 2, "place", f"the {point} bank"
        case [
            Tag("prep", "between"),
            Tag("place" | "units") as one,
            _,
            Tag("place" | "units") as two,
        ]:
            return 4, "place", f"between {name(one)} and {name(two)}"
        case [Tag("units") as unit, Tag("part", side), *_] | [
            Tag("prep", side),
            Tag("units") as unit,
            *_,
        ] if side in _SIDES:
            return 2, "beside", (unit.value[0], f"{_SIDES[side]} {name(unit)}")
        case [Tag("part", side), Tag("prep", "of"), Tag("units") as unit, *_] if side in _SIDES:
            return 3, "beside", (unit.value[0], f"{_SIDES[side]} {name(unit)}")
        case _:
            return None
