"""The grammar's forms: each is a pattern of words, and a function that says what it means.

In a pattern, `(a|b c)` is a choice, `[a]` is optional, and `{name:symbol}` is any form of that
symbol. Its meaning is passed to the function as `name`, which may be left out if it is the same.
A comma and a semicolon stand for themselves, and 'the' is ignored, as it is in a typed line.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

Meaning = Callable[..., Any]
F = TypeVar("F", bound=Meaning)

_PIECE = re.compile(r"\{[\w:]+\}|[()\[\]|]|[^\s()\[\]|]+")


class Form(NamedTuple):
    symbol: str
    meaning: Meaning
    names: tuple[str, ...] | None
    """Of its parts. A series has none: its function is given a list."""
    lazy: bool = False
    """Its function is given the nodes of its parts, and not their meanings."""


class State:
    """How far the forms of one symbol have been matched."""

    def __init__(self) -> None:
        self.words: dict[str, State] = {}
        self.slots: dict[str, State] = {}
        self.forms: list[Form] = []
        self.open: dict[tuple[str, ...], list[tuple[str, State, bool]]] = {}
        """The cache of `Grammar.open_slots`."""

    def only_means(self, meaning: Meaning) -> bool:
        return not (self.words or self.slots) and [f.meaning for f in self.forms] == [meaning]

    def after(self, pieces: tuple[str, ...]) -> "State":
        state = self
        for piece in pieces:
            edges = state.slots if piece[0] == "{" else state.words
            state = edges.setdefault(piece.strip("{}").rpartition(":")[2] or piece, State())
        return state


def spelt_out(pattern: str) -> list[tuple[str, ...]]:
    """Every sequence of words and slots that a pattern allows."""
    return _choices(iter(_PIECE.findall(pattern)))


def _choices(pieces: Iterator[str]) -> list[tuple[str, ...]]:
    done: list[tuple[str, ...]] = []
    ways: list[tuple[str, ...]] = [()]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            done, ways = done + ways, [()]
        elif piece != "the":
            inner: list[tuple[str, ...]] = _choices(pieces) if piece in "([" else [(piece,)]
            inner += [()] if piece == "[" else []
            ways = [way + more for way in ways for more in inner]
    return done + ways


def _same(_: object, **part: object) -> object:
    return part.popitem()[1]


class Grammar:
    """Modules add their forms as they are imported. It includes those of its `bases`."""

    def __init__(self, *bases: "Grammar") -> None:
        self._bases = bases
        self._patterns: list[tuple[str, str, Meaning, bool]] = []
        self._series: list[tuple[str, str, str, Meaning]] = []

    def form(self, symbol: str, *patterns: str, lazy: bool = False) -> Callable[[F], F]:
        def add(meaning: F) -> F:
            self._patterns += [(symbol, pattern, meaning, lazy) for pattern in patterns]
            return meaning

        return add

    def same(self, symbol: str, *patterns: str) -> None:
        """Forms that mean what their one part means."""
        self.form(symbol, *patterns)(_same)

    def words(self, symbol: str, values: dict[str, object]) -> None:
        """Forms that always mean the same."""
        for pattern, value in values.items():
            self.form(symbol, pattern)(lambda _, value=value: value)

    def makes(self, symbol: str, pattern: str, make: Meaning) -> None:
        """A form whose meaning is made from its parts alone, wherever it stands in the line."""
        self.form(symbol, pattern)(lambda _, **parts: make(**parts))

    def listing(self, symbol: str, item: str, joint: str, make: Meaning = tuple) -> None:
        """The same for a series."""
        self.series(symbol, item, joint)(lambda _, items: make(items))

    def series(self, symbol: str, item: str, joint: str) -> Callable[[F], F]:
        """One or more items, with the words of `joint` between them."""

        def add(meaning: F) -> F:
            self._series.append((symbol, item, joint, meaning))
            return meaning

        return add

    @cached_property
    def roots(self) -> dict[str, State]:
        roots: dict[str, State] = {}
        for grammar in (*self._bases, self):
            for symbol, pattern, meaning, lazy in grammar._patterns:
                for pieces in spelt_out(pattern):
                    names = tuple(p.strip("{}").partition(":")[0] for p in pieces if p[0] == "{")
                    forms = roots.setdefault(symbol, State()).after(pieces).forms
                    if (form := Form(symbol, meaning, names, lazy)) not in forms:
                        forms.append(form)
            for symbol, item, joint, meaning in grammar._series:
                again = roots.setdefault(symbol, State()).after((f"{{{item}}}",))
                again.forms.append(Form(symbol, meaning, None))
                for pieces in spelt_out(joint):
                    again.after(pieces).slots[item] = again
        return roots

    @cached_property
    def firsts(self) -> Callable[[str], frozenset[str]]:
        """The words and symbols with which a symbol can begin."""

        @cache
        def first(symbol: str) -> frozenset[str]:
            root = self.roots.get(symbol, State())
            return frozenset((symbol,)).union(root.words, *map(first, root.slots))

        return first

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        states, seen = list(self.roots.values()), set(self.roots.values())
        for state in states:
            states += (fresh := {*state.words.values(), *state.slots.values()} - seen)
            seen |= fresh
        return frozenset(word for state in states for word in state.words)

    def open_slots(self, state: State, labels: tuple[str, ...]) -> list[tuple[str, State, bool]]:
        """Those that can begin with any of some words and leaves, each with the state after it,
        and whether it is only another name for the symbol that is being matched."""
        is_root = state in self.roots.values()
        state.open[labels] = [
            (slot, after, is_root and after.only_means(_same))
            for slot, after in state.slots.items()
            if not self.firsts(slot).isdisjoint(labels)
        ]
        return state.open[labels]


COMMON = Grammar()
BATTLE = Grammar(COMMON)
"""Campaigns use it too."""
SKIRMISH = Grammar(COMMON)
