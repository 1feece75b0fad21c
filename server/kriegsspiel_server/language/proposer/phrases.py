"""Joining tags that make one time, distance, body of troops or place."""

from collections.abc import Callable
from functools import cache, partial

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.grammar import landscape
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer.cues import table
from kriegsspiel_server.language.proposer.tags import Tag, tag_at
from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.model.news import Friend
from kriegsspiel_shared.geometry.hexes import distance, extreme

_LONGEST = 4
_BESIDE = 3

Joined = tuple[int, str, object] | None
"""How many tags are joined, and the kind and value of the one that takes their place."""
Rule = Callable[[Outlook, Tag, list[Tag]], Joined]
"""It is given the tag before, and those from some point on."""


def phrased(outlook: Outlook, tags: list[Tag]) -> list[Tag]:
    tags = [tag for tag in tags if tag.kind != "idle"]
    first, second, third = (partial(_by_template, number) for number in range(3))
    rules: tuple[Rule, ...] = (_hours, first, _troops, _reserves, _features, second, third)
    for rule in rules:
        at = 0
        while at < len(tags):
            if found := rule(outlook, tag_at(tags, at - 1), tags[at : at + _LONGEST]):
                count, kind, value = found
                tags[at : at + count] = [tags[at].joined(tags[at + count - 1], kind, value)]
            at += not (found and found[0] > 1)
    for at, tag in enumerate(tags):
        if tag.means("hour", "same") and (times := [t for t in tags[:at] if t.kind == "time"]):
            tags[at] = tag._replace(kind="time", value=times[-1].value)
    return tags


def text_of(outlook: Outlook, tag: Tag) -> str:
    return names_in(outlook).address(tag.value[0]) if tag.kind == "units" else str(tag.value)


@cache
def _joins(number: int, kind: str) -> list[tuple[list[str], str]]:
    """Those of one pass that can begin with a kind of tag."""
    rules = ((key.split(), result) for key, result in table("templates")["joins"][number].items())
    return [rule for rule in rules if kind in _wanted(rule[0][rule[0][0][0] == "^"])[0]]


@cache
def _wanted(part: str) -> list[list[str]]:
    """The kinds, values and forms that fit."""
    rest, _, forms = part.lstrip("?!^").partition(":")
    lists = (*rest.partition("=")[::2], forms)
    return [each.replace("_", " ").split("/") if each else [] for each in lists]


def _fits(part: str, tag: Tag) -> bool:
    kinds, values, forms = _wanted(part)
    formed = not forms or tag.form in forms or (tag.after_the and "the" in forms)
    return (tag.kind in kinds and (not values or tag.value in values) and formed) != ("!" in part)


def _by_template(number: int, outlook: Outlook, before: Tag, tags: list[Tag]) -> Joined:
    for parts, result in _joins(number, tags[0].kind):
        seen = [before, *tags] if parts[0][0] == "^" else tags
        if all(_fits(part, tag_at(seen, n)) for n, part in enumerate(parts)):
            count = sum(part[0] not in "?!^" for part in parts)
            if result.isdigit():
                return count, tags[int(result)].kind, tags[int(result)].value
            kind, text = result.split(" ", 1)
            return count, kind, text.format(*(text_of(outlook, tag) for tag in tags))
    return None


def _hours(outlook: Outlook, before: Tag, tags: list[Tag]) -> Joined:
    """'At three' is the morning's or the afternoon's, whichever is the likelier."""
    past = tags[0].means("hour", "past")
    hour, after = tag_at(tags, past), tag_at(tags, past + 1)
    if hour.kind == "time" and after.kind == "length" and ":" in hour.value:
        return 1, "number", int(hour.value.replace(":", ""))
    if hour.kind != "number":
        return None
    timed = before.means("prep", "at", "via", "due") or before.kind == "marker"
    counts = after.kind in ("word", "arm", "length", "period") or after.means("person", "troops")
    if hour.value in range(1, 24) and (past or after.value == "oclock" or (timed and not counts)):
        now = outlook.theatre.moment(outlook.clock).hour
        afternoon = hour.value < min(12, max(3, now)) and all(t.value != "dawn" for t in tags)
        return 1 + past, "time", f"{int(hour.value) + 12 * afternoon:02}:{30 * past:02}"
    return (1, "distance", f"{hour.value} hexes") if after.kind == "bearing" else None


def of_arm(outlook: Outlook, leader: Friend, arm: str) -> tuple[Friend, ...]:
    """His troops of one arm. A leader who has mostly that arm stands for his own."""
    alike = [f for f in outlook.subordinates if f.kind == arm and outlook.is_under(f, leader.id)]
    commands = {unit.leader: outlook.leader_for(unit) for unit in alike}.values()
    kinds = ((each, [unit.kind for unit in outlook.units_of(each)]) for each in commands)
    share = 0.5 if leader.id == outlook.me.id else 0.7
    return tuple(each for each, his in kinds if his.count(arm) > share * len(his)) or tuple(alike)


def _troops(outlook: Outlook, before: Tag, tags: list[Tag]) -> Joined:
    match tags:
        case [Tag("place", place), Tag("place", part), *_] if part.islower():
            return 2, "place", place
        case [Tag("bearing", point), Tag("place", part), *_] if part.islower():
            return 2, "place", f"{point} {part}"
        case [Tag("person", "commandant"), Tag("prep"), Tag("place", name), *_]:
            there = {at for at, place in outlook.ground.named.items() if place.name == name}
            units = tuple(each for each in outlook.subordinates if each.at in there)
            return (3, "units", units[-1:]) if units else None
        case [Tag("units", units), Tag("person", "troops") | Tag("horse"), *_]:
            return 2, "units", units
        case [Tag("units", (top,)), Tag("units", (unit,)), *_]:
            within = unit is outlook.me or outlook.is_under(unit, top.id)
            return (2, "units", (unit,)) if within else None
        case [Tag("units", (leader,)), Tag("arm", arm), *_]:
            return 2, "units", of_arm(outlook, leader, arm) or (leader,)
        case [Tag("arm", arm), Tag("prep", "of"), Tag("units", (leader,)), *_]:
            return 3, "units", of_arm(outlook, leader, arm) or (leader,)
        case [Tag("person", "their") | Tag("foe", ""), Tag("arm", arm), *_]:
            return 2, "foe", arm
        case [Tag("horse", words), *_]:
            sort = (f for f in outlook.subordinates if set(key_of(f.name)) & set(words.split()))
            units = tuple(unit for unit in sort if unit.kind == "cavalry" and before.kind != "foe")
            return (1, "units", units) if units else (1, "arm", "cavalry")
        case _:
            return None


def _reserves(outlook: Outlook, before: Tag, tags: list[Tag]) -> Joined:
    """To keep back or commit one unit is a part of its leader's order."""
    verb, unit, after = (tag_at(tags, n) for n in range(3))
    if not before or unit.kind != "units" or any(each.leads for each in unit.value):
        return None
    names = " and ".join(map(names_in(outlook).address, unit.value))
    if verb.value in ("post", "hold", "leave", "with") and after.means("tail", "reserve"):
        return 3, "manner", f"keeping {names} in reserve"
    alone = verb.means("verb", "commit") and after.kind in ("", "joint") and before.kind != "not"
    return (2, "manner", f"commit {names}") if alone else None


def _features(outlook: Outlook, _: Tag, tags: list[Tag]) -> Joined:
    """'The bridge at Aldenau' is beside it, and 'the town of Aldenau' is the place itself."""
    ground = outlook.ground
    match tags:
        case [Tag("feature", "river" | "road"), *_] | [_, Tag("feature", "river" | "road"), *_]:
            return None
        case [Tag("bearing", point), Tag("feature", feature) | Tag(_, "cross" as feature), *_]:
            sort = "crossing" if feature in ("bridge", "ford", "cross") else feature
            named = {each.at: each.name for each in landscape.places_like(ground, sort)}
            return (2, "place", named[extreme(outlook.me.at, named, point)]) if named else None
        case [Tag("feature", feature), Tag("prep", "of" | "at" | "behind"), Tag("place", name), *_]:
            at = next((each.at for each in ground.places if each.name == name), None)
            alike = landscape.places_like(ground, feature)
            near = [place for place in alike if at and distance(place.at, at) <= _BESIDE]
            near.sort(key=lambda place: distance(place.at, at or place.at))
            return 3, "place", near[0].name if near else name
        case _:
            return None
