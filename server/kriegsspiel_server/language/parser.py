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
from kriegsspiel_server.language.vocabulary import TERMINALS
from kriegsspiel_server.language.words import Word, key_of, words_of
from kriegsspiel_server.model.lines import (
    Give,
    HandOver,
    Help,
    Line,
    RefusalError,
    Several,
    Treat,
    Write,
)
from kriegsspiel_shared import limits
from kriegsspiel_shared.hexes import Hex
from kriegsspiel_shared.text import listed

_WRITE = re.compile(r"\s*(?:please\s+)?write\b(?:\s+to\b)?([^:]{0,200}):\s?(.*)", re.I | re.DOTALL)
_PARLEY = re.compile(r"\s*parley\b(?:\s+with\b)?([^:]{0,200}):\s?(.*)", re.I | re.DOTALL)
_HAND_OVER = re.compile(r"\s*hand[\s-]?over\s*(?:[.!]\s*|:\s?(.*))?", re.I | re.DOTALL)
_HELP = re.compile(r"\s*(?:help\b|\?)\s*([^:]*?)[\s.!?]*", re.I | re.DOTALL)
_NAMES = {"PLACE", "HEX", "UNIT"}
_MUST_LEAD_TO = {
    "_AND": _NAMES,
    "_AT_TIME": {"TIME"},
    "_IN": {"FORMATION"},
    "_FROM": {"BEARING"},
    "_AFTER": {"NUMBER", "SPAN"},
    "_NAMELY": {"PLACE", "HEX"},
}
_JOINTS = ("but", "and", "then")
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
    if handing := _HAND_OVER.fullmatch(line):
        return HandOver(_prose(handing[1]) if handing[1] and handing[1].strip() else "")
    if len(line) > limits.ORDER_CHARACTERS:
        raise too_long("An order", limits.ORDER_CHARACTERS, line)
    if asking := _HELP.fullmatch(line):
        return Help(asking[1].lower())
    meaning: Line = Meaning(outlook).of(_Reading(outlook, line).tree())
    for give in meaning.gives if isinstance(meaning, Several) else (meaning,):
        if isinstance(give, Give):
            check_order(outlook, give.order)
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
        side: name for side, name in outlook.theatre.sides.items() if not outlook.is_ours(side)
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
        self._after_clause = False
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
        expected, word = self._expected(), self.words[position]
        if word.after_stop and "STOP" in expected and "_COLON" not in expected:
            self._give("STOP", "", None)
            expected = self._expected()
        options = [each for each in self._options(position) if self._fits(each, position, expected)]
        if not options:
            raise self._refusal(position)
        # 'To' is a verb only where it can be nothing else.
        longest = [each for each in options if each[1] == options[0][1]]
        terminal, length, value = min(
            longest, key=lambda each: (each[0] == "EMPHASIS", each[0] == "_MARCH")
        )
        typed = self.line[word.start : self.words[position + length - 1].end]
        if terminal in naming.TERMINALS:
            value = self.names.find(terminal, typed)
        elif terminal in ("IF", "WHEN"):
            # Straight after a task, with no pause or 'but', a condition governs that task.
            trails = self._after_clause and not word.after_pause and word.plain not in _JOINTS
            terminal, value = "TRAILING" if trails else terminal, terminal == "WHEN"
        if terminal != "EMPHASIS":
            self._give(terminal, typed, value)
        return length

    def _give(self, terminal: str, typed: str, value: object) -> None:
        token = Token(terminal, typed)
        token.value = value
        opening = "_COLON" in self._expected() and terminal in ("UNIT", "ALL", "_AND")
        self.parser.feed_token(token)
        starts = ("THEN", "STOP", "OTHERWISE", "_COLON", "BY_COURIER", "IN_DUPLICATE")
        self._after_clause = not (opening or terminal in starts or "_COLON" in self._expected())

    def _fits(self, option: tuple[str, int, object], position: int, expected: set[str]) -> bool:
        """Some small words can be several things, and what follows them tells which."""
        terminal, length, _ = option
        if terminal == "EMPHASIS":
            return True
        if terminal not in expected:
            return False
        after = position + length
        if terminal in _MUST_LEAD_TO:
            return after == len(self.words) or bool(self._kinds_at(after) & _MUST_LEAD_TO[terminal])
        if terminal in ("_AT", "_TO", "WHEN", "_VIA", "_OF"):
            following = self._kinds_at(after)
            return not following & {"TIME", "FORMATION"} or "HEX" in following
        if terminal == "THEN" and self.words[position].plain == "and" and length == 1:
            return "_AND" not in expected or not self._kinds_at(position + 1) & _NAMES
        return True

    def _kinds_at(self, position: int) -> set[str]:
        return {terminal for terminal, _, _ in self._options(position)}

    def _options(self, position: int) -> Iterator[tuple[str, int, object]]:
        """What the words from here on could be, longest first: terminal, length and value."""
        ahead = self.words[position : position + max(self.names.longest, _LONGEST_PHRASE)]
        for length in range(len(ahead), 0, -1):
            key = tuple(word.key for word in ahead[:length])
            if length == 2 and ahead[1].plain in ("h", "hrs", "hours"):
                yield from (("TIME", 2, at) for kind, _, at in _figures(ahead[0]) if kind == "TIME")
            if length == 1:
                measured = ahead[1:] and any(
                    t == "MEASURE" for t, _ in TERMINALS.get((ahead[1].plain,), ())
                )
                yield from (
                    each for each in _figures(ahead[0]) if each[0] != "TIME" or not measured
                )
            for terminal in naming.TERMINALS:
                if self.names.knows(terminal, key):
                    yield terminal, length, None
            for terminal, value in TERMINALS.get(tuple(w.plain for w in ahead[:length]), ()):
                yield terminal, length, value

    def _refusal(self, position: int) -> RefusalError:
        could_be = self._kinds_at(position)
        accepted = self.parser.accepts()
        return misread(self.outlook, self.line, self.words, position, accepted, could_be)


def _figures(word: Word) -> Iterator[tuple[str, int, object]]:
    if (second := second_of_day(word.plain)) is not None:
        yield "TIME", 1, second
    if re.fullmatch(r"-?[0-9]{1,9}", word.plain):
        yield "NUMBER", 1, int(word.plain)
    elif re.fullmatch(r"[0-9]{1,4}\.[0-9]{1,3}", word.plain):
        yield "NUMBER", 1, float(word.plain)
    elif spot := re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9})", word.plain):
        yield "HEX", 1, Hex(int(spot[1]), int(spot[2]))
