"""From a typed line to its meaning.

Names may hold any words, the language's own among them, so there is no lexer ahead of the
parser. At each point we take the longest name or phrase that the grammar can accept there.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language import names as naming
from kriegsspiel_server.language.checks import check_order
from kriegsspiel_server.language.meaning import Meaning
from kriegsspiel_server.language.misreading import misread
from kriegsspiel_server.language.times import second_of_day
from kriegsspiel_server.language.vocabulary import TERMINALS, VERBS
from kriegsspiel_server.language.words import Word, key_of, words_of
from kriegsspiel_server.model.lines import Give, Help, Line, RefusalError, Treat, Write
from kriegsspiel_shared import limits
from kriegsspiel_shared.hexes import Hex
from kriegsspiel_shared.text import listed

_WRITE = re.compile(r"\s*(?:please\s+)?write\b(?:\s+to\b)?([^:]{0,200}):\s?(.*)", re.I | re.DOTALL)
_PARLEY = re.compile(r"\s*parley\b(?:\s+with\b)?([^:]{0,200}):\s?(.*)", re.I | re.DOTALL)
_HELP = re.compile(r"\s*(?:help\b|\?)\s*([^:]*?)[\s.!?]*", re.I | re.DOTALL)
_SPOTS = {"PLACE", "HEX", "UNIT"}
_LONGEST_PHRASE = max(map(len, TERMINALS))


class _NoLexer(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: Any) -> Iterator[Token]:
        return iter(())


@cache
def _grammar() -> Lark:
    source = files(__package__).joinpath("orders.lark").read_text(encoding="utf-8")
    return Lark(source, parser="lalr", lexer=_NoLexer)


def parse(outlook: Outlook, line: str) -> Line:
    """What a line means to the leader who wrote it. Raises RefusalError."""
    if letter := _WRITE.fullmatch(line):
        return _letter(outlook, letter[1], letter[2])
    if parley := _PARLEY.fullmatch(line):
        return _parley(outlook, parley[1].strip(), parley[2])
    if len(line) > limits.ORDER_CHARACTERS:
        raise too_long("An order", limits.ORDER_CHARACTERS, line)
    if asking := _HELP.fullmatch(line):
        return Help(asking[1].lower())
    meaning: Line = Meaning(outlook).of(_Reading(outlook, line).tree())
    if isinstance(meaning, Give):
        check_order(outlook, meaning.order)
    return meaning


def could_follow(outlook: Outlook, beginning: str) -> set[str]:
    """The terminals that the grammar would accept next. None, if the beginning is already wrong."""
    reading = _Reading(outlook, beginning)
    try:
        reading.read_words()
    except RefusalError:
        return set()
    accepted: set[str] = reading.parser.accepts()
    return accepted


def too_long(what: str, limit: int, text: str) -> RefusalError:
    return RefusalError(
        "too-long", f"{what} may have at most {limit:,} characters, and this has {len(text):,}."
    )


def _prose(text: str) -> str:
    if len(text) > limits.LETTER_CHARACTERS:
        raise too_long("A letter", limits.LETTER_CHARACTERS, text)
    if not text.strip():
        raise RefusalError("empty", "The letter is empty. Put your words after the colon.")
    return text


def _parley(outlook: Outlook, named: str, text: str) -> Treat:
    """It is addressed to a side, since the name of its commander is not known."""
    others = {
        side: name for side, name in outlook.theatre.sides.items() if side != outlook.muster.side
    }
    key = key_of(named)
    meant = [s for s, name in others.items() if key in ((), ("enemy",), key_of(s), key_of(name))]
    if len(meant) != 1:
        choices = listed([f"'parley {side}: ...'" for side in others], "or")
        raise RefusalError(
            "ambiguous-name" if meant else "unknown-name", f"With whom? Write {choices}."
        )
    return Treat(meant[0], _prose(text))


def _letter(outlook: Outlook, addressee: str, text: str) -> Write:
    if not addressee.strip():
        raise RefusalError("no-addressee", "Say whom the letter is for: 'write NAME: your words'.")
    friend = naming.names_in(outlook).friend(addressee.strip())
    if friend.id == outlook.me.id:
        raise RefusalError("cannot", "You need not write to yourself.")
    if not friend.leads:
        leader = outlook.leader_for(friend).name
        raise RefusalError("cannot", f"Letters go to leaders. {friend.name} is under {leader}.")
    return Write(friend.id, _prose(text))


class _Reading:
    """One line, on its way through the grammar."""

    def __init__(self, outlook: Outlook, line: str) -> None:
        self.outlook, self.line = outlook, line
        self.names = naming.names_in(outlook)
        self.words = words_of(line)
        self.parser: Any = _grammar().parse_interactive("")

    def read_words(self) -> None:
        position = 0
        try:
            while position < len(self.words):
                position += self._feed(position)
        except UnexpectedToken:
            raise self._refusal(position) from None

    def tree(self) -> Any:
        self.read_words()
        try:
            return self.parser.feed_eof()
        except UnexpectedToken:
            raise self._refusal(len(self.words)) from None

    def _expected(self) -> set[str]:
        return set(self.parser.choices())

    def _feed(self, position: int) -> int:
        expected = self._expected()
        options = list(self._options(position))
        if self.words[position].plain == "and" and "_AND" in expected:
            following = {terminal for terminal, _, _ in self._options(position + 1)}
            expected.discard("_THEN" if following & _SPOTS else "_AND")
        choice = next((option for option in options if option[0] in expected), None)
        if choice is None and self.words[position].after_pause and "_THEN" in expected:
            choice = next((option for option in options if option[0] in VERBS), None)
            if choice:
                self.parser.feed_token(Token("_THEN", ""))
        if choice is None:
            raise self._refusal(position)
        terminal, length, value = choice
        typed = self.line[self.words[position].start : self.words[position + length - 1].end]
        token = Token(terminal, typed)
        token.value = self.names.find(terminal, typed) if terminal in naming.TERMINALS else value
        self.parser.feed_token(token)
        return length

    def _options(self, position: int) -> Iterator[tuple[str, int, object]]:
        """What the words from here on could be, longest first: terminal, length and value."""
        ahead = self.words[position : position + max(self.names.longest, _LONGEST_PHRASE)]
        for length in range(len(ahead), 0, -1):
            key = tuple(word.key for word in ahead[:length])
            if length == 1:
                yield from _figures(ahead[0])
            for terminal in naming.TERMINALS:
                if self.names.knows(terminal, key):
                    yield terminal, length, None
            for terminal, value in TERMINALS.get(tuple(w.plain for w in ahead[:length]), ()):
                yield terminal, length, value

    def _refusal(self, position: int) -> RefusalError:
        could_be = {terminal for terminal, _, _ in self._options(position)}
        accepted = self.parser.accepts()
        return misread(self.outlook, self.line, self.words, position, accepted, could_be)


def _figures(word: Word) -> Iterator[tuple[str, int, object]]:
    if (second := second_of_day(word.plain)) is not None:
        yield "TIME", 1, second
    if re.fullmatch(r"-?[0-9]{1,9}", word.plain):
        yield "NUMBER", 1, int(word.plain)
    elif spot := re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9})", word.plain):
        yield "HEX", 1, Hex(int(spot[1]), int(spot[2]))
