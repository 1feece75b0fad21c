"""An order as pieces of exact text, made by `templates.toml`, and the words that it leaves out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from kriegsspiel_server.language.proposer.cues import table
from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.language.words import Word
from kriegsspiel_shared.proposals import Span
from kriegsspiel_shared.text import listed

_WEIGHTY = {"not": "a negation", "number": "a number", "overflow": "the end of the line"}
_WEIGHTY |= dict.fromkeys(("units", "place", "foe"), "a name")
_WEIGHTY |= dict.fromkeys(("time", "hour", "day"), "a time")
_FIELD = re.compile(r"\{(\w+)(\??)\}")


class Piece(NamedTuple):
    text: str
    tags: tuple[Tag, ...] = ()
    """The words that it was made from."""


_FACT = Piece("")
Fields = dict[str, Piece]
"""What is known of something, by name. A mere fact has no text."""
Choices = list[Piece]
"""Ways to write one part of an order. The first that the grammar accepts is taken."""


class Branch(NamedTuple):
    """What is to be done in any case, or if a condition is met."""

    condition: Piece | None
    steps: list[Choices]
    manners: list[Choices]
    joint: str = ", then "

    @property
    def pieces(self) -> list[Piece]:
        """The first choice for each part."""
        parts = [choices[0] for choices in (*self.steps, *self.manners) if choices]
        return [self.condition, *parts] if self.condition and parts else parts

    @property
    def text(self) -> str:
        steps = self.joint.join(choices[0].text for choices in self.steps if choices)
        parts = [*filter(None, [steps]), *(choices[0].text for choices in self.manners if choices)]
        if self.condition and parts:
            return f"if {self.condition.text}, {', '.join(parts)}"
        return "; ".join(parts)


def joined(*pieces: Piece | None) -> Piece:
    given = [piece for piece in pieces if piece]
    text = " ".join(piece.text for piece in given if piece.text)
    return Piece(text, tuple(tag for piece in given for tag in piece.tags))


def facts(*names: str, **tests: object) -> Fields:
    true = (*names, *(name for name, so in tests.items() if so))
    return {name.replace(" ", "_"): _FACT for name in true}


@cache
def _rows(name: str) -> list[tuple[list[tuple[bool, list[str]]], list[str]]]:
    rows = []
    for key, texts in table("templates")[name].items():
        needs = [(need[0] == "!", need.lstrip("!").split("/")) for need in key.split()]
        rows.append((needs, [texts] if isinstance(texts, str) else texts))
    return rows


def fitting(name: str, fields: Fields) -> Iterator[Piece]:
    """Each template of a table that fits, the best first."""
    lacks = set(fields).isdisjoint
    for needs, templates in _rows(name):
        for absent, names in needs:
            if lacks(names) != absent:
                break
        else:
            for template in templates:
                if not template:
                    return
                yield from _filled(template, fields)


def decided(name: str, fields: Fields) -> str:
    return next(fitting(name, fields), _FACT).text


def _filled(template: str, fields: Fields) -> Iterator[Piece]:
    names = [name for name, _ in _FIELD.findall(template)]
    if all(name in fields for name in names):
        text = _FIELD.sub(lambda field: "" if field[2] else fields[field[1]].text, template)
        yield Piece(text, tuple(tag for name in names for tag in fields[name].tags))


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
            weighty = [_WEIGHTY[t.kind] for t in run if t.kind in _WEIGHTY and t[:2] != ("foe", "")]
            spans.append(Span(words[run[0].start].start, words[run[-1].end - 1].end, bool(weighty)))
            missed += weighty
    return tuple(spans), f"It leaves out {listed([*dict.fromkeys(missed)])}." if missed else ""


def _is_slight(tag: Tag) -> bool:
    """To leave out only such words is to leave out nothing."""
    return tag.kind in ("joint", "modal", "person", "prep") or tag.means("idle", "courtesy", "")
