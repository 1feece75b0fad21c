"""Where a free condition ends, and which of the grammar's conditions is nearest to it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.cues import Cue, events
from kriegsspiel_server.language.proposer.drafts import Piece, decided, facts
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, text_of, troops

DONE = "(done)"
"""For a condition that only says that the step before is finished: 'once you have taken it'."""

_LONGEST = 25
_SUBJECTS = ("foe", "units", "arm", "place", "person", "stranger", "word")
_OPEN_A_CLAUSE = ("modal", "not", "joint", "units", "person")
_Earlier = dict[str, Tag]
"""The last tag of each kind before a condition."""


def with_conditions(outlook: Outlook, plain: list[str], tags: list[Tag]) -> Iterator[Tag]:
    """A condition becomes one tag. Its form is its marker, and its value its exact text, or ''."""
    at, earlier = 0, _Earlier()
    while at < len(tags):
        tag, end = tags[at], at + 1
        if tag.kind == "marker":
            end = _end(plain, tags, at)
            runs = groupby(tags[at:end], lambda each: each.means("joint", "or"))
            parts = [list(run) for is_joint, run in runs if not is_joint][:3]
            texts = [_text(outlook, plain, tag.value, part, earlier) for part in parts]
            text = " or ".join(dict.fromkeys(t for t in texts if t and t != DONE)) or texts[0]
            first = list(takewhile(lambda each: not each.means("joint", "and"), parts[0]))
            text = text or _text(outlook, plain, tag.value, first, earlier)
            tag = Tag("condition", text, tag.start, tags[end - 1].end, tag.value)
        elif tag.means("case", "same"):
            tag = earlier.get("condition", tag)._replace(start=tag.start, end=tag.end)
        earlier |= {"other": earlier["units"]} if tag.kind == "units" and "units" in earlier else {}
        earlier |= {each.kind: each for each in (*tags[at:end], tag) if each.form != "me"}
        yield tag
        at = end


def _events(plain: list[str], start: int, end: int) -> list[tuple[int, int, Cue]]:
    words, found = plain[:end], list[tuple[int, int, Cue]]()
    for at in range(start, end):
        stop, cue = events().longest(words, at)
        found += [(at, stop, cue)] if cue and not (found and at < found[-1][1]) else []
    # 'Has' is an event only by itself: 'when Ney has the mill'.
    return [each for each in found if each[2].value != "holds"] or found


def _end(plain: list[str], tags: Sequence[Tag], marker: int) -> int:
    """With no comma, it ends at the first bare verb after its own: 'if attacked fall back'."""
    start, rest = marker + 1, range(marker + 1, min(len(tags) - 1, marker + _LONGEST))
    pauses = (n for n in rest if tags[n].kind == "joint" and tags[n].value not in ("and", "or"))
    end = next(n for n in (*pauses, rest.stop))
    end = next((n for n in range(start, end) if tags[n].kind in ("marker", "aside")), end)
    if tags[start].kind in ("time", "day", "span") and tags[start + 1].value != "or":
        return start + 1
    if tags[marker].value == "before":
        return next((n for n in range(start, end) if tags[n].kind == "joint"), end)
    found = _events(plain, tags[marker].end, tags[end - 1].end)
    shares = [tag.end for tag in tags[start:end] if tag.kind == "share"]
    own = max([found[0][1], *shares]) if found else tags[marker].end + 2
    own = min([own, *(t.end + 1 for t in tags[start:end] if t.form == "s" and not shares)])
    for n in (n for n in range(start + 1, end) if tags[n].start >= own):
        before, tag = tags[n - 1], tags[n]
        someone = before.kind in ("units", "arm") or before.value in ("he", "all")
        named = someone and before.start >= own
        bare = not (tag.form or tag.after_the or before.kind == "prep" or before.value == "is")
        bids = tag.means("modal", "will", "must") and (named or before.value in ("you", "it"))
        if bids or (tag.kind in ("verb", "manner") and (bare or (named and tag.form == "s"))):
            while tags[n - 1].start >= own and tags[n - 1].kind in _OPEN_A_CLAUSE:
                n -= 1
                if tags[n].kind in ("joint", "units") and tags[n - 1].kind != "joint":
                    break
            return n
    return end


def _text(outlook: Outlook, plain: list[str], marker: str, tags: list[Tag], said: _Earlier) -> str:
    first = {tag.kind: tag for tag in reversed(tags)}
    found = _events(plain, tags[0].start, tags[-1].end)
    acts = found[0][0] if found else tags[-1].end
    subjects = [tag for tag in tags if tag.kind in _SUBJECTS and tag.start < acts]
    subjects.sort(key=lambda tag: (tag.kind not in ("units", "foe"), tag.kind == "word"))
    subject = next(iter(subjects), NOTHING)
    meant = said if subject.means("person", "it", "he") else {}
    arm = first.get("foe", meant.get("foe", NOTHING)).value or first.get("arm", NOTHING).value
    leader = outlook.leader_for(said["units"].value[0]) if "units" in said else outlook.me
    own = (*of_arm(outlook, leader, arm), *of_arm(outlook, outlook.me, arm))[:1]
    named = first | {f"last_{kind}": tag for kind, tag in said.items()}
    named |= {"own": troops(outlook, own)} if own else {}
    named |= {"units": subject} if subject.kind == "units" else {}
    fields = {name: Piece(text_of(outlook, tag).split(" and ")[0]) for name, tag in named.items()}
    kind = outlook.rules.kinds.get(arm)
    fields["enemy"] = Piece(f"enemy {kind.noun}" if kind else "the enemy")
    fields |= facts(marker, *(cue.value for _, _, cue in found), eventless=not found)
    fields |= facts(*(f"{cue.value}_{cue.form}" for _, _, cue in found))
    fields |= facts(*(tag.value for tag in tags if tag.kind in ("person", "modal")))
    fields |= facts(f"of_{subject.value if subject.kind == 'person' else subject.kind}")
    fields |= facts(f"written_{subject.text}", the=subject.after_the, me=subject.form == "me")
    about = decided("subjects", fields)
    if about in ("own", "last_units", "last_other"):
        about, fields["units"] = "friend", fields[about]
    if "road" in fields:
        fields.setdefault("place", fields["road"])
    if "it" in fields and "last_place" in fields:
        fields.setdefault("place", fields["last_place"])
    return decided("conditions", fields | facts(f"about_{about}"))
