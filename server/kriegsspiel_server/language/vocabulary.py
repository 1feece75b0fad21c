"""The phrases of `phrases.toml`, written out, with those that follow a pattern."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import product

from kriegsspiel_server.language.words import Key
from kriegsspiel_server.model.conditions import Omen
from kriegsspiel_server.model.orders import Stance
from kriegsspiel_shared.rulebook.battle import Formation

_FILE = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text(encoding="utf-8"))
_TYPES: dict[str, Callable[[str], object]] = {
    "STANCE": Stance,
    "FORMATION": Formation,
    "OMEN": Omen,
    "ON_OMEN": Omen,
    **dict.fromkeys(("MEASURE", "LENGTH", "SPAN", "SHARE"), int),
}
ONE_HEX = 0
"""The LENGTH of 'just west of', whose metres only the map knows."""
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_TENS = {
    "couple+of": 2,
    "fifteen": 15,
    "twenty": 20,
    "twenty+five": 25,
    "thirty": 30,
    "forty+five": 45,
    "ninety": 90,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
}
_POINTS = {"north": "n", "south": "s", "east": "e", "west": "w"}
_POINTS |= {f"{a}-{b}": a[0] + b[0] for a in ("north", "south") for b in ("east", "west")}

Entry = tuple[str, object, str]
"""A terminal, its value, and its phrases."""


_Pattern = list[list[Key]]
"""For each place in a phrase, what may stand there."""
Meanings = list[tuple[str, object]]


def _patterns(listed: str) -> list[_Pattern]:
    def choices(word: str) -> list[Key]:
        either = [
            tuple(each.split("+")) if each != "+" else (each,)
            for each in word.strip("[]").split("/")
        ]
        return [(), *either] if word.startswith("[") else either

    listed = re.sub(r"\{(\w+)\}\+(\w+)", _each_with, listed).format_map(_FILE["words"])
    return [list(map(choices, phrase.split())) for phrase in re.split(r"[|\n]", listed)]


def _phrases(pattern: _Pattern) -> Iterator[Key]:
    return filter(None, (sum(words, ()) for words in product(*pattern)))


def _each_with(match: re.Match[str]) -> str:
    return "/".join(f"{word}+{match[2]}" for word in _FILE["words"][match[1]].split("/"))


def _patterned() -> Iterator[Entry]:
    for point, short in _POINTS.items():
        forms = {point.replace("-", "+"), point.replace("-", "")}
        long = (form + end for form in sorted(forms) for end in ("", "ern", "ward", "wards"))
        yield (
            "BEARING",
            point,
            f"[to/towards] [due] {'/'.join(long)}" + (f"/{short}" if short != "s" else ""),
        )
    for word, number in {w: n for n, w in enumerate(_NUMBERS.split(), start=1)}.items():
        yield "NUMBER", number, word
    for word, number in _TENS.items():
        yield "NUMBER", number, word
    for hour in range(6, 18):
        said = f"{_NUMBERS.split()[(hour - 1) % 12]}/{(hour - 1) % 12 + 1}"
        yield "TIME", hour * 3600, f"{said} o+clock/oclock"
        yield "TIME", hour * 3600 + 1800, f"half past {said} [o+clock] | {said} thirty"
        yield "TIME", hour * 3600 + 900, f"quarter past {said}"
        yield "TIME", hour * 3600 - 900, f"quarter to {said}"


def _entries() -> Iterator[Entry]:
    """Those with a value are particular, and are tried before the rest."""
    yield from (("DOUBT", name, doubt["phrases"]) for name, doubt in _FILE["doubts"].items())
    yield from ((terminal, None, listed) for terminal, listed in _FILE["first"].items())
    for terminal, values in _FILE["values"].items():
        for value, listed in values.items():
            yield terminal, _TYPES.get(terminal, str)(value), listed
    yield from _patterned()
    for section in ("terminals", "last"):
        for terminal, listed in _FILE[section].items():
            yield terminal, None, listed
    yield from (("EMPHASIS", sort, listed) for sort, listed in _FILE["idle"].items())


def _openings() -> dict[str, list[tuple[tuple[str, object], _Pattern]]]:
    found: dict[str, list[tuple[tuple[str, object], _Pattern]]] = {}
    for terminal, value, listed in _entries():
        for pattern in _patterns(listed):
            for place, choices in enumerate(pattern):
                for words in filter(None, choices):
                    rest = [[words], *pattern[place + 1 :]]
                    found.setdefault(words[0], []).append(((terminal, value), rest))
                if () not in choices:
                    break
    return found


@cache
def _phrases_from(word: str) -> dict[Key, Meanings]:
    """There are tens of thousands in all, so they are written out only when wanted."""
    table: dict[Key, Meanings] = {}
    for meaning, pattern in _OPENINGS[word]:
        for key in _phrases(pattern):
            if meaning not in (meant := table.setdefault(key, [])):
                meant.append(meaning)
            while (key := key[:-1]) and key not in table:
                table[key] = []
    return table


def meanings(*key: str) -> Meanings:
    """The terminals that a phrase can be, each with its value, the likeliest first."""
    return _phrases_from(key[0]).get(key, []) if key[0] in _OPENINGS else []


def begins_a_phrase(key: Key) -> bool:
    return key[0] in _OPENINGS and key in _phrases_from(key[0])


def every_phrase() -> Iterator[tuple[Key, Meanings]]:
    return (each for word in _OPENINGS for each in _phrases_from(word).items() if each[1])


@cache
def single_words() -> dict[str, set[str]]:
    """Each word that is a phrase by itself, and the terminals that it can be."""
    found: dict[str, set[str]] = {}
    for word, openings in _OPENINGS.items():
        for (terminal, _), (first, *rest) in openings:
            if len(first[0]) == 1 and all(() in choices for choices in rest):
                found.setdefault(word, set()).add(terminal)
    return found


def _first(listed: str) -> str:
    return " ".join(next(_phrases(_patterns(listed)[0])))


_OPENINGS = _openings()
PHRASES = {terminal: _first(listed) for terminal, listed in _FILE["terminals"].items()}
"""The phrase that is offered for each terminal."""
ADVICE: dict[str, str] = {name: doubt["advice"] for name, doubt in _FILE["doubts"].items()}
"""What to write in place of each phrase that is refused."""
FORMATIONS = {Formation(key): _first(text) for key, text in _FILE["values"]["FORMATION"].items()}
STANCES = {Stance(key): _first(text) for key, text in _FILE["values"]["STANCE"].items()}
STANCES[Stance.AVOID] = PHRASES["NO_FIGHT"]
VERBS = (
    *("MARCH", "ATTACK", "DEFEND", "HOLD", "WITHDRAW", "BOMBARD", "CHARGE", "_FORM"),
    *("SUPPORT", "JOIN", "SCOUT", "SCREEN", "PURSUE"),
)
"""Those that are offered. The others say the same things in other ways."""
HOSTILE = frozenset(
    {"ATTACK", "OCCUPY", "FIGHT", "CHARGE", "BOMBARD", "FIRE", "PURSUE", "HUNT", "OUTFLANK"}
)
ALL_VERBS = HOSTILE | {
    *("MARCH", "WITHDRAW", "RETURN", "CROSS", "TURN", "DEFEND", "DEPLOY", "DENY", "HOLD", "HALT"),
    *("CEASE", "SCOUT", "SCREEN", "SUPPORT", "RELIEVE", "JOIN", "AWAIT", "QUIT", "IGNORE"),
}
