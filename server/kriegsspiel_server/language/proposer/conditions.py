"""Where a free condition ends, and which of the grammar's conditions is nearest to it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer.cues import Cue, event_ranks, events
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at

DONE = "(done)"
"""For a condition that only says that the step before is finished: 'once you have taken it'."""

_HEAVY_LOSS = 30
_SHARES = {"half": 50, "third": 33, "quarter": 25}
_COMES = ("cross", "com", "approach", "enter", "pass")
"""As in 'fire on anything that crosses the bridge'."""
_LONGEST = 25
_TIMES = ("time", "day", "span")
_SUBJECTS = ("foe", "units", "arm", "place", "person")
_ENDS = ("comma", "stop", "colon", "then", "but", "instead")


def with_conditions(outlook: Outlook, plain: list[str], tags: list[Tag]) -> Iterator[Tag]:
    """A condition becomes one tag, whose value is its marker and its exact text, if it has one.
    An aside becomes one tag too, which nothing reads."""
    at, last_place = 0, None
    while at < len(tags):
        tag, marker, end = tags[at], _marker(plain, tags, at), at + 1
        if tag.kind == "case":
            yield tag._replace(kind="condition", value=("if", tag.value))
        elif marker in ("due", "ahead", "to"):
            yield tag._replace(kind="prep", value=marker)
        elif marker == "aside":
            end = _end_of_clause(tags, end)
            end = next((n for n in range(at + 1, end) if _resumes(tags, n)), end)
            yield tag.joined(tags[end - 1], "aside", None)
        elif marker:
            end = _end_of_condition(plain, tags, at)
            text = _either(outlook, plain, tags[at:end], last_place)
            yield tag.joined(tags[end - 1], "condition", (marker, text))
        else:
            last_place = tag.value if tag.kind == "place" else last_place
            yield tag
        at = end


def _marker(plain: list[str], tags: Sequence[Tag], at: int) -> str:
    """What a tag begins: 'if', 'when', 'until', 'before' or an aside. Or it is a preposition."""
    before, tag, after, then = (tag_at(tags, at + n) for n in (-1, 0, 1, 2))
    if plain[tag.start] == "should" and after.kind != "verb":
        opens = not before or before.kind == "joint"
        return "if" if opens or after.kind == "foe" or after.means("person", "he") else ""
    if tag.means("person", "them") or (
        tag.kind in ("foe", "arm") and before.kind in ("verb", "prep")
    ):
        return "if" if after.tense in ("s", "ing") and plain[after.start].startswith(_COMES) else ""
    if tag.kind != "marker":
        return ""
    if tag.value == "if" and before.means("verb", "scout"):
        return "aside"
    if tag.value == "before" and after.kind in ("time", "day"):
        return "due"
    if after.kind == "place" and (not then or then.kind in ("joint", "prep")):
        return {"before": "ahead", "until": "to"}.get(tag.value, tag.value)
    return str(tag.value)


def _resumes(tags: Sequence[Tag], at: int) -> bool:
    """An aside with no comma after it ends at 'and' and a bare verb, or at a condition."""
    after = tag_at(tags, at + 1)
    joins = tags[at].means("joint", "and") and after.kind in ("verb", "manner") and not after.tense
    return joins or tags[at].means("marker", "if", "until")


def _events(plain: list[str], start: int, end: int) -> list[tuple[int, int, Cue]]:
    words = plain[:end]
    found = ((at, *events().longest(words, at)) for at in range(start, end))
    return [(at, stop, cue) for at, stop, cue in found if cue]


def _end_of_clause(tags: Sequence[Tag], start: int) -> int:
    rest = range(start, min(len(tags), start + _LONGEST))
    return next((n for n in rest if tags[n].means("joint", *_ENDS)), rest.stop)


def _end_of_condition(plain: list[str], tags: Sequence[Tag], marker: int) -> int:
    """With no comma, it ends at the first bare verb after its own: 'if attacked fall back'."""
    start, end = marker + 1, _end_of_clause(tags, marker + 1)
    if tag_at(tags, start).kind in _TIMES and not tag_at(tags, start + 1).means("joint", "or"):
        return start + 1
    found = _events(plain, tags[marker].end, tags[end - 1].end)
    own = found[0][1] if found else tags[marker].end + 2
    for n in range(start, end):
        before, tag = tags[n - 1], tags[n]
        goes_on = before.means("prep", "to") or before.means("joint", "or") or before.kind == "not"
        bare = tag.kind == "verb" and not (tag.tense or tag.after_the or goes_on)
        fresh = tag.kind in ("manner", "marker") and not before.means("joint", "or")
        if tag.start >= own and (bare or fresh):
            while n > start + 1 and tags[n - 1].start >= own and _opens_a_clause(tags[n - 1]):
                n -= 1
            return n
    return end


def _opens_a_clause(tag: Tag) -> bool:
    return tag.kind in ("modal", "not", "joint") or tag.means("person", "you")


def _either(outlook: Outlook, plain: list[str], tags: list[Tag], place: str | None) -> str | None:
    """The tags begin with the marker."""
    parts = [
        list(part) for split, part in groupby(tags, lambda t: t.means("joint", "or")) if not split
    ]
    texts = [_text(outlook, plain, part, place) for part in parts[:3]]
    return " or ".join(dict.fromkeys(t for t in texts if t and t != DONE)) or texts[0]


def _text(
    outlook: Outlook, plain: list[str], tags: list[Tag], last_place: str | None
) -> str | None:
    """None if it is like no condition of the grammar."""
    first = {tag.kind: tag for tag in reversed(tags)}
    found = _events(plain, tags[0].start, tags[-1].end)
    if when := next((tag for tag in tags[:2] if tag.kind in _TIMES), None):
        return {"day": "dawn ", "span": "in "}.get(when.kind, "") + str(when.value)
    if not found:
        foe = first.get("foe") or first.get("arm")
        return _of_the_enemy(outlook, "sees", foe, first, None) if foe else None
    at, _, event = min(found, key=lambda each: event_ranks()[each[2].value])
    if "not" in first and event.value not in ("clear", "repulsed"):
        return None
    subject = next((t for t in tags if t.kind in _SUBJECTS and t.start < at), NOTHING)
    subject = subject or (first.get("units", NOTHING) if event.value == "arrives" else NOTHING)
    it = last_place if any(tag.means("person", "it") for tag in tags) else None
    place = first["place"].value if "place" in first else it
    name = names_in(outlook).address(subject.value[0]) if subject.kind == "units" else None
    loses = event.value == "lost" and subject.kind != "place" and not place
    if event.value == "losses" or loses:
        words = plain[tags[0].start : tags[-1].end]
        share = next((int(word) for word in words if word.isascii() and word.isdigit()), None)
        share = share or next((_SHARES[word] for word in words if word in _SHARES), _HEAVY_LOSS)
        return f"{name} loses {share}%" if name else f"losses exceed {share}%"
    if event.value in ("outnumbered", "relieved", "guns"):
        return "you hear guns" if event.value == "guns" else f"you are {event.value}"
    if event.value in ("clear", "lost"):
        return f"{place or last_place} is {event.value}" if place or last_place else None
    if subject.kind in ("foe", "arm") or subject.means("person", "he", "his", "their", "them"):
        return _of_the_enemy(outlook, event.value, subject, first, place)
    if subject.kind == "place" or subject.means("person", "it"):
        return _of_a_place(event.value, place)
    if name:
        return _of_a_friend(event, name, place or (last_place if event.value == "taken" else None))
    if subject.means("person", "i") and event.value == "arrives":
        return "I arrive"
    if event.value == "taken" and "place" in first and not subject.means("person", "you"):
        return f"{place} is ours"
    return _of_himself(outlook, event, first, place)


def _arm(outlook: Outlook, tag: Tag | None) -> str:
    """The words for an enemy in a condition, which can name his arm and nothing more."""
    kinds = outlook.rules.kinds
    noun = kinds[tag.value].noun if tag and tag.kind == "arm" and tag.value in kinds else ""
    noun = noun or (tag.value if tag and tag.kind == "foe" else "")
    return f"enemy {noun}" if any(kind.noun == noun for kind in kinds.values()) else "the enemy"


def _of_the_enemy(
    outlook: Outlook, event: str, subject: Tag, first: dict[str, Tag], place: str | None
) -> str | None:
    who = _arm(outlook, first.get("arm") or subject)
    place = place or first.get("place", NOTHING).value
    if event in ("runs", "repulsed"):
        return "the enemy runs"
    if event == "taken" and place:
        return f"{place} is lost"
    if "distance" in first:
        return f"{who} is within {first['distance'].value}" + (f" of {place}" if place else "")
    if place:
        return f"{who} reaches {place}"
    if event == "crosses":
        return "the enemy crosses the river"
    if event == "attacked":
        friend = first.get("units")
        whom = f"{names_in(outlook).address(friend.value[0])} is" if friend else "you are"
        return f"{whom} attacked by {who}"
    return f"you meet {who}"


def _of_a_place(event: str, place: str | None) -> str | None:
    if place is None:
        return None
    return f"{place} is taken" if event == "taken" else f"the enemy reaches {place}"


def _of_a_friend(event: Cue, name: str, place: str | None) -> str:
    match event.value:
        case "runs" | "repulsed":
            return f"{name} is repulsed"
        case "attacked":
            return f"{name} is attacked" if event.tense == "ed" else "you hear guns"
        case "crosses":
            return f"{name} crosses the river"
        case "taken" if place:
            return f"{place} is ours"
        case _:
            return f"{name} reaches {place}" if place else f"{name} arrives"


def _of_himself(outlook: Outlook, event: Cue, first: dict[str, Tag], place: str | None) -> str:
    who = _arm(outlook, first.get("arm") or first.get("foe"))
    match event.value:
        case "runs" | "repulsed":
            return "you are repulsed"
        case "attacked":
            return f"you are attacked by {who}"
        case "sees":
            return f"you see {who}" + (f" at {place}" if place else "")
        case _:
            return DONE
