"""The phrases of `cues.toml`, written out, with each verb in all its forms."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from kriegsspiel_server.language.dialect import Dialect
from kriegsspiel_server.language.grammar.forms import spelt_out
from kriegsspiel_server.language.words import Key

_INFLECTED = ("verb", "event", "manner", "abreast")
_NOT_CUES = ("misspelt", "past", "battle", "skirmish")


class Cue(NamedTuple):
    kind: str
    value: str
    form: str = ""
    """For a verb: '', 's', 'ing' or 'ed'."""


class Phrases:
    def __init__(self) -> None:
        self.cues: dict[Key, Cue] = {}
        self._beginnings: set[Key] = set()

    def add(self, key: Key, cue: Cue) -> None:
        """The first sense that is given to a phrase stands, but a plain verb outranks a tense."""
        if key not in self.cues or (self.cues[key].form and not cue.form):
            self.cues[key] = cue
        self._beginnings.update(key[:length] for length in range(1, len(key) + 1))

    def longest(self, words: list[str], at: int) -> tuple[int, Cue | None]:
        """Where it ends, and the cue."""
        found: tuple[int, Cue | None] = (at, None)
        for end in range(at + 1, len(words) + 1):
            if (key := tuple(words[at:end])) not in self._beginnings:
                break
            found = (end, self.cues[key]) if key in self.cues else found
        return found


@cache
def table(name: str = "cues") -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def _tenses(verb: str) -> Iterator[tuple[str, str]]:
    yield verb, ""
    stem = verb.removesuffix("e")
    for word in (f"{verb}s", f"{verb}es", f"{verb[:-1]}ies"):
        yield word, "s"
    for each in (stem, verb, verb + verb[-1]):
        yield f"{each}ing", "ing"
    for word in (f"{stem}ed", f"{verb}{verb[-1]}ed", f"{verb[:-1]}ied"):
        yield word, "ed"
    for word in table()["past"].get(verb, "").split():
        yield word, "ed"


def _written_out(tables: dict[str, dict[str, str]]) -> Phrases:
    phrases = Phrases()
    for kind, patterns in tables.items():
        for value, pattern in patterns.items():
            for first, *rest in filter(None, spelt_out(pattern)):
                for word, tense in _tenses(first) if kind in _INFLECTED else [(first, "")]:
                    if kind != "manner" or tense != "ed":
                        phrases.add((word, *rest), Cue(kind, value, tense))
    return phrases


@cache
def phrases_of(scale: Dialect) -> Phrases:
    """Every verb of the grammar's own table is a cue for itself."""
    common = {kind: each for kind, each in table().items() if kind not in _NOT_CUES}
    own = {kind: each for kind, each in table()[scale.cues].items() if kind != "event"}
    missing = {verb.word: verb.pattern for verb in scale.verbs if verb.word not in own["verb"]}
    return _written_out(common | own | {"verb": own["verb"] | missing})


@cache
def events() -> Phrases:
    return _written_out({"event": table()["battle"]["event"]})
