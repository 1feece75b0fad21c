"""A line's words, on their way through the grammar.

Names may hold any words, the language's own among them, and a small word such as 'at' can be many
things. So there is no lexer ahead of the parser. We search its table for the first way in which the
whole line can be read, trying at each point the longest name or phrase first.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import cache_from_source
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from lark import Lark, Token
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language import doubts, register
from kriegsspiel_server.language import names as naming
from kriegsspiel_server.language.lexicon import Option, options_at
from kriegsspiel_server.language.words import words_of

END = "$END"
_MOST_TRIES = 3000
"""No line can keep the search busy for longer. The longest plain order needs a third of them."""
_SILENT = (Option("_FOR", 0), Option("_SUBJECT", 0), Option("_LIKEWISE", 0))
"""Terminals with no words, before a span of time, another addressee, or a place with no verb."""
_WHICH = Option("_WHICH", 0)
"""Silent in 'the enemy crossing the bridge'."""
_PRONOUNS = frozenset({"IT", "HIM", "THEM", "HERE", "EMPHASIS"})
"""These need their verb."""
_ONE_PHRASE = frozenset({"NOT", "_SUBJECT", "_LIKEWISE", "_KEEP", "_SEND", "_WAIT_TILL"})
"""No pause may come after these."""
_ASKS = frozenset({"if", "whether", "think"})
"""After these, 'you could withdraw' is a request."""
_BUILDING = Lock()

Stack = tuple[int, ...]


class _NoLexer(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: Any) -> Iterator[Token]:
        return iter(())


def _grammar() -> Lark:
    with _BUILDING:
        return _built()


@cache
def _built() -> Lark:
    """Its table takes over a second to build, so Lark keeps it beside this module's bytecode."""
    source = files(__package__).joinpath("orders.lark").read_text(encoding="utf-8")
    kept = Path(cache_from_source(__file__)).with_suffix(".table")
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
    return Lark(source, parser="lalr", lexer=_NoLexer, cache=str(kept))


@cache
def _table() -> Any:
    return _grammar().parse_interactive("").parser_state.parse_conf


@lru_cache(maxsize=1 << 16)
def _after(stack: Stack, terminal: str) -> Stack | None:
    """The parser's states once it has taken a terminal, or None if it cannot."""
    table = _table()
    while move := table.states[stack[-1]].get(terminal):
        if move[0] is Shift:
            return (*stack, move[1])
        stack = stack[: len(stack) - len(move[1].expansion)]
        stack = (*stack, table.states[stack[-1]][move[1].origin.name][1])
        if terminal == END and stack[-1] == table.end_state:
            return stack
    return None


class Point(NamedTuple):
    """How far one way of reading a line has come."""

    position: int
    stack: Stack
    paused: bool
    """The comma or stop before this word has been dealt with."""
    taken: Option | None = None
    before: "Point | None" = None

    @property
    def progress(self) -> tuple[int, bool]:
        """To have read a word is more than to have passed over it."""
        return self.position, bool(
            self.taken and self.taken.length and self.taken.terminal != "EMPHASIS"
        )

    def trail(self) -> list["Point"]:
        points, point = [], self
        while point.before:
            points.append(point)
            point = point.before
        return points[::-1]

    def terminals(self) -> list[str]:
        taken = (point.taken.terminal for point in self.trail() if point.taken)
        return [terminal for terminal in taken if terminal != "EMPHASIS"]

    def accepts(self) -> set[str]:
        choices = (name for name in _table().states[self.stack[-1]] if name.isupper())
        return {terminal for terminal in choices if _after(self.stack, terminal)}


class Reading:
    def __init__(self, outlook: Outlook, line: str) -> None:
        self.line, self.words = line, words_of(line)
        self.names = naming.names_in(outlook)
        self._options: dict[int, list[Option]] = {}
        self.furthest = Point(0, (_table().start_state,), paused=True)
        """The first of the ways that got furthest."""

    def options(self, position: int) -> list[Option]:
        if position not in self._options:
            self._options[position] = options_at(self.names, self.words, position)
        return self._options[position]

    def ways(self) -> Iterator[Point]:
        """Each way to read every word, the likeliest first. Some may be only a beginning."""
        waiting = [self.furthest]
        seen: set[tuple[int, Stack, bool]] = set()
        while waiting and len(seen) < _MOST_TRIES:
            point = waiting.pop()
            if point[:3] in seen:
                continue
            seen.add(point[:3])
            if point.progress > self.furthest.progress:
                self.furthest = point
            if point.position < len(self.words):
                waiting += reversed(list(self._onward(point)))
            else:
                yield point

    def whole(self) -> Point | None:
        return next((point for point in self.ways() if _after(point.stack, END)), None)

    def _onward(self, point: Point) -> Iterator[Point]:
        position, stack, word = point.position, point.stack, self.words[point.position]
        if word.after_pause and not point.paused and not self._joins_conditions(point):
            pause = Option("STOP" if word.after_stop else "COMMA", 0)
            if after := _after(stack, pause.terminal):
                yield Point(position, after, True, pause, point)
            taken = point.taken
            aside = taken and taken.length > 1 and word.plain == "under"  # 'Do not, under any ...'.
            if (after and word.after_stop) or (
                taken and taken.terminal in _ONE_PHRASE and not aside
            ):
                return
        silent = point.taken in (*_SILENT, _WHICH)
        options = self.options(position)
        named = any(each.terminal not in _PRONOUNS for each in options)
        if point.taken and point.taken.terminal == "NUMBER" and not word.after_pause:
            # 'After 10 minutes' is not 'after 10, for minutes'.
            named = named and all(each.terminal != "SPAN" for each in options)
        which = [_WHICH] if word.plain.endswith("ing") else []
        # A single word is passed over only when it can be nothing else, even with a verb left out.
        idle = [each for each in options if each.terminal == "EMPHASIS" and each.length == 1]
        for option in (*which, *(o for o in options if o not in idle), *_SILENT * named, *idle):
            if option.terminal == "EMPHASIS":
                if not silent:
                    yield Point(position + option.length, stack, False, option, point)
            elif after := _after(stack, option.terminal):
                yield Point(position + option.length, after, not option.length, option, point)

    def _joins_conditions(self, point: Point) -> bool:
        """The comma in 'if attacked, or if outnumbered' ends nothing."""
        word, *after = self.words[point.position : point.position + 2]
        again = word.plain == "or" and not word.after_stop and after and after[0].plain == "if"
        return bool(again and _after(point.stack, "_OR_WHEN"))

    def _said(self, end: int, length: int) -> str:
        words = self.words[end - length : end]
        return self.line[words[0].start : words[-1].end] if words else ""

    def _words_of(self, point: Point) -> str:
        assert point.taken
        if point.taken.terminal != "STOP" or not 0 < point.position < len(self.words):
            return self._said(point.position, point.taken.length)
        before, after = self.words[point.position - 1 : point.position + 1]
        return self.line[before.end : after.start].strip()

    def check_phrases(self) -> None:
        """Raises RefusalError for a phrase that has no one meaning."""
        for position, word in enumerate(self.words):
            if word.plain == "you" and position and self.words[position - 1].plain in _ASKS:
                continue
            for option in self.options(position)[:1]:
                doubts.check_phrase(option, self._said(position + option.length, option.length))

    def tree(self, end: Point) -> Any:
        """Raises RefusalError for a name or a phrase that could be several things."""
        read = [(p.taken, self._words_of(p)) for p in end.trail() if p.taken]
        self.check_phrases()
        read = doubts.with_only_placed(doubts.with_caution(read))
        doubts.check_idle_words(read)
        doubts.check_far_fetched(read)
        doubts.check_afterthoughts(read)
        doubts.check_start(read)
        doubts.check_bans_are_whole(read)
        doubts.check_addressees(read, self.names)
        parser: Any = _grammar().parse_interactive("")
        for (terminal, _, meant), said in read:
            if terminal == "EMPHASIS":
                continue
            token, value = Token(terminal, said), meant
            if terminal in register.TERMINALS and isinstance(value, tuple):
                value = self.names.find(terminal, str(token), value)
            token.value = value
            parser.feed_token(token)
        return parser.feed_eof()
