"""The leaves of a line's tree: names that its writer knows, hexes, numbers and times."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.days import DAY_WORDS, dated_times
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.chart import Leaf
from kriegsspiel_server.language.names import Named, names_in
from kriegsspiel_server.language.times import second_of_day
from kriegsspiel_server.language.words import Key, Word, key_of, spellings
from kriegsspiel_server.model.news import Friend
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground, Terrain

_HEX = re.compile(r"([0-9]{1,9}),([0-9]{1,9})")
_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,3})?")
_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_COUNTS.split(), start=1)}
_NUMBERS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "ninety": 90}
_LONGEST_TAG = 2


def leaves_in(outlook: Outlook, words: Sequence[Word]) -> list[list[Leaf]]:
    """Those that begin at each word."""
    names, scale, plain = names_in(outlook), dialect(outlook.rules), [w.plain for w in words]
    landmarks = {} if scale.has_described_places else _landmarks(outlook.ground)
    dated = scale.has_days and not DAY_WORDS.isdisjoint(plain)
    found: list[list[Leaf]] = [[] for _ in words]
    for at, (word, leaves) in enumerate(zip(words, found, strict=True)):
        for end, key in names.starting(words, at) if names.knows((word.key,)) else ():
            leaves += _named(end, key, names.meanings(key))
        for symbol, value in _figures(word.plain):
            leaves.append((symbol, at + 1, value))
        for end in range(at + 1, min(at + 2, len(words)) + 1) if landmarks else ():
            if kinds := landmarks.get(tuple(each.key for each in words[at:end])):
                leaves.append(("LANDMARK", end, kinds))
        for length, day_first, when in dated_times(plain[at : at + 8]) if dated else ():
            leaves.append(("DAY_AND_HOUR" if day_first else "HOUR_AND_DAY", at + length, when))
    return found


def _named(end: int, key: Key, meanings: dict[str, list[Named]]) -> Iterator[Leaf]:
    """A tag, or an arm such as 'the guns', stands for a unit only before a colon."""
    for sort, things in meanings.items():
        if sort not in ("UNIT", "PART"):
            yield sort, end, things
            continue
        team = isinstance(unit := things[0], Friend) and key in spellings(unit.commands or "")
        yield "COMMAND" if team else "ADDRESS", end, things
        if sort == "UNIT" or ("ARM" not in meanings and len("".join(key)) > _LONGEST_TAG):
            yield "UNIT", end, things


@lru_cache(maxsize=1 << 12)
def _figures(word: str) -> tuple[tuple[str, object], ...]:
    found: list[tuple[str, object]] = []
    if spot := _HEX.fullmatch(word):
        found.append(("HEX", Hex(int(spot[1]), int(spot[2]))))
    if number := _NUMBER.fullmatch(word):
        found.append(("NUMBER", float(word) if number[1] else int(word)))
    if word in _NUMBERS:
        found.append(("NUMBER", _NUMBERS[word]))
    if (second := second_of_day(word)) is not None and (len(word) > 3 or not word.isdigit()):
        found.append(("CLOCK", second))
    return tuple(found)


@lru_cache(maxsize=32)
def _landmarks(ground: Ground) -> dict[Key, list[Terrain]]:
    """The kinds of terrain that a man can be sent to, by the last words of their names."""
    found: dict[Key, list[Terrain]] = {}
    for kind in ground.legend.values():
        marks = (kind.swings_to, kind.shelter, kind.cover, kind.conceals, kind.ladder)
        if kind.passable and (any(marks) or kind.light_metres > 0):
            for key in {key_of(kind.name)[-2:], key_of(kind.name)[-1:]}:
                found.setdefault(key, []).append(kind)
    return found
