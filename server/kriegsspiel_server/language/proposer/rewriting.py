"""Applying the rules of `rewrites.toml`, which explains their notation, to a line's tags.

A set of positions in the line is a number with a bit for each. So a rule is tried at every
position at once, and never has to go back.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce
from itertools import pairwise
from operator import or_
from typing import Any, NamedTuple

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.cues import table
from kriegsspiel_server.language.proposer.tags import Tag, text_of
from kriegsspiel_shared.geometry.hexes import turned

Lookup = Callable[[Outlook, list[Tag], int], Tag]
"""For a rule that needs the map or the muster: the tag for those from some point on, or NOTHING."""

_PIECE = re.compile(r"(\d*) ?(\w*)(?::(\w*))?(?:=(.*))?")
_TURNS = {"front": 0, "right": 1, "rear": 2, "left": 3}


class _Rule(NamedTuple):
    parts: list[tuple[str, str]]
    """What each is to fit, and '?', '*' or ''."""
    first: int
    last: int
    """The parts from `first` up to `last` are replaced. The rest only have to be there."""
    result: str


@cache
def _rules(stage: str) -> list[_Rule]:
    rules, classes = [], table("rewrites")["classes"]
    for pattern, result in (row for group in table("rewrites")[stage] for row in group.items()):
        spelt = re.sub("[A-Z]+", lambda name: classes[name[0]], pattern)
        before, _, rest = spelt.rpartition("<")
        core, _, after = (each.split() for each in rest.partition(">"))
        words, first = [*before.split(), *core, *after], len(before.split())
        parts = [(word.rstrip("?*"), word[-1] if word[-1] in "?*" else "") for word in words]
        rules.append(_Rule(parts, first, first + len(core), result))
    return rules


@cache
def _choices(atom: str) -> list[list[str]]:
    """A tag fits `kind=a/b:c/d` if it has one mark from each list."""
    rest, _, forms = atom.partition(":")
    kind, equals, values = rest.replace("_", " ").partition("=")
    marks = [kind + equals + each for each in values.split("/")] if rest else []
    return list(filter(None, (marks, [f":{each}" for each in forms.split("/") if forms])))


class _Positions(dict[str, int]):
    """Where each part of a rule fits, worked out when it is first asked for."""

    def __init__(self, tags: list[Tag]) -> None:
        self.every, self._marks = (1 << len(tags)) - 1, defaultdict[str, int](int)
        for at, tag in enumerate(tags):
            value = f"{tag.kind}={tag.value}" if isinstance(tag.value, str) else ""
            the, long = ":the" if tag.after_the else "", ":long" if tag.end > tag.start + 1 else ""
            for mark in (tag.kind, value, f"={tag.text}", f":{tag.form}", the, long):
                self._marks[mark] |= 1 << at

    def __missing__(self, part: str) -> int:
        found = self.every
        for test in part.split("&"):
            fits = 0
            for atom in test.lstrip("!").split("|"):
                has = self.every
                for marks in _choices(atom):
                    has &= reduce(or_, filter(None, map(self._marks.get, marks)), 0)
                fits |= has
            found &= ~fits if test[0] == "!" else fits
        self[part] = found
        return found


def _matches(rule: _Rule, fits: _Positions) -> Iterator[list[int]]:
    """Where each part begins, and the last ends. A part takes as many tags as it can."""
    viable = [2 * fits.every + 1]
    for part, repeat in reversed(rule.parts):
        reach = fits[part] & viable[0] >> 1 | (viable[0] if repeat else 0)
        while repeat == "*" and (more := fits[part] & reach >> 1 & ~reach):
            reach |= more
        if not reach:
            return
        viable.insert(0, reach)
    for start in (at for at in range(viable[0].bit_length()) if viable[0] >> at & 1):
        edges = [start]
        for (part, repeat), rest in zip(rule.parts, viable[1:], strict=True):
            end = at = edges[-1]
            while fits[part] >> at & 1 and (repeat == "*" or at == edges[-1]):
                at += 1
                end = at if rest >> at & 1 else end
            edges.append(end)
        yield edges


def rewritten(
    outlook: Outlook, stage: str, tags: list[Tag], lookups: Mapping[str, Lookup]
) -> list[Tag]:
    fits = _Positions(tags)
    for rule in _rules(stage):
        done, last, new = 0, -1, list[Tag]()
        for edges in _matches(rule, fits):
            start, end = edges[rule.first], edges[rule.last]
            if start < done or start == last:
                continue
            parts = [tags[a:b] for a, b in pairwise(edges[rule.first :])]
            if lookup := lookups.get(rule.result):
                made = [lookup(outlook, tags, start)]
            else:
                pieces = filter(None, rule.result.split("; "))
                made = [tag for each in pieces for tag in _made(outlook, each, parts, tags[start])]
            if len(made) == 1 and end > start:
                first, stop = tags[start], tags[end - 1].end
                made = [made[0]._replace(start=first.start, end=stop, after_the=first.after_the)]
            if all(made):
                new += [*tags[done:start], *made]
                done, last = end, start
        if last >= 0:
            tags = new + tags[done:]
            fits = _Positions(tags)
    return tags


def _made(outlook: Outlook, piece: str, parts: list[list[Tag]], first: Tag) -> list[Tag]:
    said = _PIECE.fullmatch(piece)
    assert said, piece
    number, kind, form, value = said.groups()
    if value and "{" in value:
        points = {name: turned(outlook.muster.front, turns) for name, turns in _TURNS.items()}
        texts = (text_of(outlook, part[0]) if part else "" for part in parts)
        value = value.format(*texts, **points)
    blank = Tag(kind, "", first.start, first.start)
    changes = {"kind": kind or None, "form": form, "value": value}
    given: dict[str, Any] = {name: each for name, each in changes.items() if each is not None}
    return [tag._replace(**given) for tag in (parts[int(number)] if number else [blank])]
