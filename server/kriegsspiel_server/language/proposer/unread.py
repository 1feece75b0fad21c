"""The words that a reading leaves out."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.language.words import Word
from kriegsspiel_shared.proposals import Span
from kriegsspiel_shared.text import listed, shortened

_WEIGHTY = ("not", "units", "place", "number", "time", "hour", "day")


def unread_spans(
    words: Sequence[Word], tags: Sequence[Tag], used: Iterable[Tag]
) -> tuple[Span, ...]:
    read = {at for tag in used for at in range(tag.start, tag.end)}
    spans: list[Span] = []
    for was_read, group in groupby(tags, key=lambda tag: tag.start in read):
        run = list(group)
        while run and _is_slight(run[-1]) and run[-1].kind != "person":
            run.pop()
        while run and _is_slight(run[0]) and run[0].kind in ("idle", "joint"):
            run.pop(0)
        if not was_read and not all(map(_is_slight, run)):
            weighty = any(tag.kind in _WEIGHTY or (tag.kind == "foe" and tag.value) for tag in run)
            spans.append(Span(words[run[0].start].start, words[run[-1].end - 1].end, weighty))
    return tuple(spans)


def _is_slight(tag: Tag) -> bool:
    """To leave out only such words is to leave out nothing."""
    return tag.kind in ("joint", "modal", "person", "prep") or tag.means("idle", "courtesy", "")


def caution(line: str, spans: Iterable[Span]) -> str:
    left = [f"'{shortened(line[span.start : span.end], 60)}'" for span in spans if span.weighty]
    return f"It leaves out {listed(left[:4])}." if left else ""
