"""Names and verbs that are misspelt, cut short, or given by their initials."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Generic, TypeVar

from kriegsspiel_server.language.dialect import Dialect
from kriegsspiel_server.language.proposer.cues import Cue, phrases_of, table
from kriegsspiel_server.language.register import Register
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_shared.ground import Place

T = TypeVar("T")

_SHORTEST_MISSPELT = 4
_LONGEST_WORD = 24


def _slips(word: str) -> Iterator[str]:
    """Two words that share one of these differ by a letter or a swap, but not in their first."""
    yield word
    if _SHORTEST_MISSPELT < len(word) <= _LONGEST_WORD:
        yield from (word[:n] + word[n + 1 :] for n in range(1, len(word)))


class Speller(Generic[T]):
    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self.words: dict[str, list[T]] = {}
        self._slips: dict[str, list[str]] = {}
        for word, thing in entries:
            if word not in self.words:
                for slip in _slips(word):
                    self._slips.setdefault(slip, []).append(word)
            if thing not in (things := self.words.setdefault(word, []))[-3:]:
                things.append(thing)

    def misspelt(self, word: str) -> list[T]:
        near = (known for slip in _slips(word) for known in self._slips.get(slip, ()))
        return self.words[known] if (known := next(near, None)) else []

    def begun(self, word: str) -> list[T]:
        """What the only word that begins so stands for."""
        found = [things for known, things in self.words.items() if known.startswith(word)]
        return found[0] if found and all(each == found[0] for each in found) else []


@cache
def cue_speller(scale: Dialect) -> Speller[Cue]:
    cues = phrases_of(scale).cues
    return Speller((word, cues[word,]) for word in table()["misspelt"].split() if (word,) in cues)


@lru_cache(maxsize=32)
def name_speller(register: Register) -> Speller[Place | UnitId]:
    """Each word of each name, each name run together, and the initials of a place."""

    def entries() -> Iterator[tuple[str, Place | UnitId]]:
        for sort in ("PLACE", "UNIT"):
            for key, things in register.index[sort].items():
                words = [word for word in key if word.isalpha() and len(word) > 2]
                words += ["".join(key)] if key[1:] else []
                words += ["".join(word[0] for word in key)] if sort == "PLACE" and key[1:] else []
                yield from product(words, (t for t in things if isinstance(t, Place | str)))

    return Speller(entries())
