"""Reading along a line, phrase by phrase."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from kriegsspiel_server.language.words import Key, words_of
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import shortened

_LONGEST = 6


@cache
def phrases(table: str) -> dict[str, set[Key]]:
    read = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))[table]
    return {
        name: {tuple(word.plain for word in words_of(each)) for each in ways}
        for name, ways in read.items()
    }


class Cursor:
    def __init__(self, line: str) -> None:
        self.line, self.words, self.at = line, words_of(line), 0

    @property
    def ended(self) -> bool:
        return self.at >= len(self.words)

    @property
    def at_pause(self) -> bool:
        return self.ended or self.words[self.at].after_pause

    @property
    def word(self) -> str:
        return "" if self.ended else self.words[self.at].plain

    def longest(self, fits: Callable[[Key], object], most: int, *, names: bool = False) -> Key:
        """Step over the most words that fit. Only a name may have a pause inside it."""
        for size in range(min(most, len(self.words) - self.at), 0, -1):
            words = self.words[self.at : self.at + size]
            key = tuple(word.key if names else word.plain for word in words)
            if (names or not any(word.after_pause for word in words[1:])) and fits(key):
                self.at += size
                return key
        return ()

    def take(self, name: str) -> bool:
        return bool(self.longest(phrases("words")[name].__contains__, _LONGEST))

    def take_one_of(self, table: str) -> str | None:
        found = phrases(table)
        key = self.longest(lambda key: any(key in ways for ways in found.values()), _LONGEST)
        return next((name for name, ways in found.items() if key in ways), None)

    def typed_since(self, start: int) -> str:
        return self.line[self.words[start].start : self.words[self.at - 1].end]

    def clause(self) -> str:
        """As it was typed, from here to the next pause."""
        ahead = self.words[self.at + 1 :]
        end = next((word.start for word in ahead if word.after_pause), len(self.line))
        return self.line[self.words[self.at].start : end].rstrip(" ,;.!")

    def stuck(self, wanted: str) -> RefusalError:
        if self.ended:
            return RefusalError(Code.INCOMPLETE, f"The order stops short. {wanted}")
        return RefusalError(
            Code.NOT_UNDERSTOOD, f"'{shortened(self.clause())}' is not understood. {wanted}"
        )
