"""The words that a reading leaves out."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.language.words import Word
from kriegsspiel_shared.proposals import Span
from kriegsspiel_shared.text import listed

_WEIGHTY = {"not": "a negation", "number": "a number"}
_WEIGHTY |= dict.fromkeys(("units", "place", "foe"), "a name")
_WEIGHTY |= dict.fromkeys(("time", "hour", "day"), "a time")


def unread_spans(
    words: Sequence[Word], tags: Sequence[Tag], used: Iterable[Tag]
) -> tuple[tuple[Span, ...], str]:
    """With a sentence that says what is weighty in them, if anything is."""
    read = {at for tag in used for at in range(tag.start, tag.end)}
    spans: list[Span] = []
    missed: list[str] = []
    for was_read, group in groupby(tags, key=lambda tag: tag.start in read):
        run = list(group)
        while run and _is_slight(run[-1]) and run[-1].kind != "person":
            run.pop()
        while run and _is_slight(run[0]) and run[0].kind in ("idle", "joint"):
            run.pop(0)
        if not was_read and not all(map(_is_slight, run)):
            weighty = [
                _WEIGHTY[t.kind] for t in run if t.kind in _WEIGHTY and not t.means("foe", "")
            ]
            spans.append(Span(words[run[0].start].start, words[run[-1].end - 1].end, bool(weighty)))
            missed += weighty
    return tuple(spans), f"It leaves out {listed([*dict.fromkeys(missed)])}." if missed else ""


def _is_slight(tag: Tag) -> bool:
    """To leave out only such words is to leave out nothing."""
    return tag.kind in ("joint", "modal", "person", "prep") or tag.means("idle", "courtesy", "")
