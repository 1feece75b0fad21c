"""Where a free condition ends, and which of the grammar's conditions is nearest to it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.cues import Cue, events, table
from kriegsspiel_server.language.proposer.drafts import Piece, filled
from kriegsspiel_server.language.proposer.phrases import text_of
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at

DONE = "(done)"
"""For a condition that only says that the step before is finished: 'once you have taken it'."""

_HEAVY_LOSS = 30
_SHARES = {"half": 50, "third": 33, "quarter": 25, "fifth": 20, "tenth": 10}
_COMES = ("cross", "com", "approach", "enter", "pass", "go", "debouch", "emerg")
"""As in 'fire on anything that crosses the bridge'."""
_Earlier = dict[str, Tag]
"""The last tag of each kind before a condition."""
_WHO = ("who", "which")
_LONGEST = 25
_TIMES = ("time", "day", "span")
_OF_ANYONE = ("losses", "lost", "clear", "outnumbered", "relieved", "guns")
_SUBJECTS = ("foe", "units", "arm", "place", "person")
_OPEN_A_CLAUSE = ("modal", "not", "joint", "units", "person")
_ENDS = ("comma", "stop", "colon", "then", "but", "instead")


def with_conditions(outlook: Outlook, plain: list[str], tags: list[Tag]) -> Iterator[Tag]:
    """A condition becomes one tag, whose value is its marker and its exact text, if it has one.
    An aside becomes one tag too, which nothing reads."""
    at, earlier = 0, _Earlier()
    while at < len(tags):
        tag, marker, end = tags[at], _marker(plain, tags, at), at + 1
        if tag.kind == "case":
            yield tag._replace(kind="condition", value=("if", tag.value))
        elif marker in ("due", "ahead", "to", "at"):
            yield tag._replace(kind="prep", value=marker)
        elif marker == "then":
            yield tag._replace(kind="joint", value="then")
        elif marker == "aside":
            end = _end_of_clause(tags, end)
            end = next((n for n in range(at + 1, end) if _resumes(tags, n)), end)
            yield tag.joined(tags[end - 1], "aside", None)
        elif marker:
            end = _end_of_condition(plain, tags, at)
            yield from [tag._replace(value="hold")] if tag.kind == "verb" else []
            text = _either(outlook, plain, tags[at:end], earlier)
            yield tag.joined(tags[end - 1], "condition", (marker, text))
        else:
            earlier[tag.kind] = tag
            yield tag
        at = end


def _marker(plain: list[str], tags: Sequence[Tag], at: int) -> str:
    """What a tag begins: 'if', 'when', 'until', 'before' or an aside. Or it is a preposition."""
    before, tag, after, then = (tag_at(tags, at + n) for n in (-1, 0, 1, 2))
    if plain[tag.start] == "should" and after.kind != "verb":
        return "if" if before.kind in ("", "joint") or after.kind in ("foe", "person") else ""
    if tag.value == "them" or (tag.kind in ("foe", "arm") and before.kind in ("verb", "prep")):
        words = plain[after.start : after.start + (5 if plain[after.start] in _WHO else 1)]
        relative = after.form or words[1:] or after.start > tag.end
        relative = relative and before.value not in ("defend", "screen", "against")
        return "if" if relative and any(word.startswith(_COMES) for word in words) else ""
    if tag.means("verb", "await"):
        return "until"
    so_that = plain[tag.start] == "so" and plain[then.start] in ("can", "could", "don", "dont")
    if so_that or (before.means("manner", "report") and tag.kind in ("word", "person")):
        return "aside"
    if tag.kind != "marker":
        return ""
    if tag.value == "if" and before.means("verb", "scout"):
        return "at"
    if plain[tag.start : tag.end][-1] == "which" and after.kind == "word":
        after, then = then, tag_at(tags, at + 3)
    bids = after.means("person", "you", "he", "it") and then.means("modal", "will", "must")
    bids = bids and tag_at(tags, at + 3).value != "be"
    if bids and plain[tag.end - 1] in ("where", "whence", "which", "when"):
        return "then"
    if tag.value == "before" and after.kind in ("time", "day"):
        return "due"
    if after.kind == "place" and (not then or then.kind in ("joint", "prep")):
        return {"before": "ahead", "until": "to"}.get(tag.value, tag.value)
    return str(tag.value)


def _resumes(tags: Sequence[Tag], at: int) -> bool:
    """An aside with no comma after it ends at 'and' and a verb."""
    after = tag_at(tags, at + 1)
    return after.kind in ("verb", "manner", "not") and tags[at].means("joint", "and")


def _events(plain: list[str], start: int, end: int) -> list[tuple[int, int, Cue]]:
    words, found = plain[:end], list[tuple[int, int, Cue]]()
    for at in range(start, end):
        stop, cue = events().longest(words, at)
        found += [(at, stop, cue)] if cue and not (found and at < found[-1][1]) else []
    return found


def _end_of_clause(tags: Sequence[Tag], start: int) -> int:
    rest = range(start, min(len(tags), start + _LONGEST))
    return next((n for n in rest if tags[n].means("joint", *_ENDS)), rest.stop)


def _end_of_condition(plain: list[str], tags: Sequence[Tag], marker: int) -> int:
    """With no comma, it ends at the first bare verb after its own: 'if attacked fall back'."""
    start, end = marker + 1, _end_of_clause(tags, marker + 1)
    if tag_at(tags, start).kind in _TIMES and not tag_at(tags, start + 1).means("joint", "or"):
        return start + 1
    if tags[marker].kind in ("foe", "arm"):
        return end
    found = _events(plain, tags[marker].end, tags[end - 1].end)
    figures = [tag.end for tag in tags[start : min(end, start + 6)] if tag.kind == "number"]
    own = max([found[0][1], *figures]) if found else tags[marker].end + 2
    for n in (n for n in range(start + 1, end) if tags[n].start >= own):
        before, tag = tags[n - 1], tags[n]
        named = before.start >= own and (before.kind == "units" or before.value == "he")
        named = named and plain[before.start - 1] not in ("that", "than")
        bare = not (tag.form or tag.after_the or before.means("prep", "to"))
        if tag.kind in ("verb", "manner") and (bare or (named and tag.form == "s")):
            while tags[n - 1].start >= own and tags[n - 1].kind in _OPEN_A_CLAUSE:
                n -= 1
            return n
    return end


def _either(outlook: Outlook, plain: list[str], tags: list[Tag], earlier: _Earlier) -> str | None:
    """The tags begin with the marker."""
    runs = groupby(tags, lambda tag: tag.means("joint", "or"))
    parts = [list(run) for is_joint, run in runs if not is_joint]
    texts = [_text(outlook, plain, part, earlier) for part in parts[:3]]
    return " or ".join(dict.fromkeys(t for t in texts if t and t != DONE)) or texts[0]


def _text(outlook: Outlook, plain: list[str], tags: list[Tag], earlier: _Earlier) -> str | None:
    """None if it is like no condition of the grammar."""
    first, ranks = {tag.kind: tag for tag in reversed(tags)}, list(table()["battle"]["event"])
    opening = tags[:3] if tag_at(tags, 1).kind == "prep" else tags[:2]
    if when := next((tag for tag in opening if tag.kind in _TIMES), None):
        return {"day": "dawn ", "span": "in "}.get(when.kind, "") + str(when.value)
    found = _events(plain, tags[0].start, tags[-1].end)
    if not found and first.keys() & {"foe", "arm", "units"}:
        found = [(tags[-1].end, 0, Cue("event", "arrives" if "units" in first else "sees"))]
    if not found:
        return None
    at, _, event = min(found, key=lambda each: ranks.index(each[2].value))
    event = event._replace(value="taken") if event.value == "holds" else event
    about = _about(tags, at, event, earlier)
    if "not" in first and event.value not in ("clear", "repulsed", "outnumbered"):
        return None
    words, foe = plain[tags[0].start : tags[-1].end], first.get("arm", first.get("foe", NOTHING))
    shares = (int(w) if w.isascii() and w.isdigit() else _SHARES.get(w) for w in words)
    kind, it = outlook.rules.kinds.get(foe.value), any(t.means("person", "it") for t in tags)
    places = [tag for tag in tags if tag.kind == "place"]
    places.sort(key=lambda tag: tag.value.startswith("the "))
    named = {
        "place": next(iter(places), earlier.get("place") if it else None),
        "friend": first.get("units", earlier.get("units") if about == "friend" else None),
        "last_place": earlier.get("place"),
        "distance": first.get("distance"),
    }
    fields = {name: Piece(text_of(outlook, tag)) for name, tag in named.items() if tag}
    fields["share"] = Piece(str(next(filter(None, shares), _HEAVY_LOSS)))
    fields["enemy"] = Piece(f"enemy {kind.noun}" if kind else "the enemy")
    fields |= {"passive": Piece("")} if event.form == "ed" else {}
    fields |= {"ours": Piece("")} if {"our", "ours", "your"} & set(words) else {}
    by_subject = table("templates")["battle"]["conditions"]
    his, anyones = by_subject.get(about, {}), by_subject["any"]
    general = anyones.get(event.value) if event.value in _OF_ANYONE else None
    templates = his.get(event.value) or general or his.get("any") or anyones.get(event.value, [])
    texts = (piece.text for piece in filled(templates, fields))
    return next(texts, DONE if about == "self" else None)


def _about(tags: list[Tag], event_at: int, event: Cue, earlier: _Earlier) -> str:
    """Whom a condition is about. 'Until the guns are up' might be ours, which he cannot judge."""
    subjects = [tag for tag in tags if tag.kind in _SUBJECTS and tag.start < event_at]
    if not subjects and event.value in ("arrives", "taken"):
        subjects = [tag for tag in tags if tag.kind in ("units", "place")]
    match next((tag for tag in reversed(subjects) if tag.kind == "units"), tag_at(subjects, 0)):
        case Tag("arm") if tags[0].value in ("until", "when", "await") and event.value != "sees":
            return "nobody"
        case Tag("person", "he") if event.form == "ed" and event.value == "attacked":
            return "friend" if "units" in earlier else "self"
        case Tag("person", "he", form="") if "foe" not in earlier:
            return "self"
        case Tag("foe" | "arm") | Tag("person", "he" | "his" | "their" | "them"):
            return "enemy"
        case Tag("place") | Tag("person", "it"):
            return "place"
        case Tag("units"):
            return "friend"
        case subject:
            return "writer" if subject.means("person", "i") else "self"
