"""Finding every way in which a line's words fit the grammar."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kriegsspiel_server.language.grammar.forms import Form, Grammar, State
from kriegsspiel_server.language.words import Word

_MOST_STEPS = 6000
"""The longest exact line takes about half as many."""

Leaf = tuple[str, int, object]
"""A name or a number: its symbol, which is in capitals, where it ends, and what it is."""


class Node(NamedTuple):
    """A part of a line's tree. It covers the words from `start` up to `end`."""

    symbol: str
    start: int
    end: int
    form: Form | None = None
    parts: tuple["Node", ...] = ()
    value: object = None
    """For a leaf, which has no form."""

    def words_in(self, symbol: str) -> int:
        if self.symbol == symbol:
            return self.end - self.start
        return sum(part.words_in(symbol) for part in self.parts)


class Chart:
    def __init__(
        self, grammar: Grammar, words: Sequence[Word], leaves: Callable[[int], Iterable[Leaf]]
    ) -> None:
        self.grammar, self.words, self._leaves = grammar, words, leaves
        self._found: dict[tuple[str, int], list[Node]] = {}
        self._labels: dict[int, set[str]] = {}
        self._steps = 0
        self.furthest = 0
        self.stuck: list[State] = []
        """The states in which the furthest word was reached."""

    @property
    def gave_up(self) -> bool:
        """There are too many ways to read the line, and they have not all been found."""
        return self._steps > _MOST_STEPS

    def whole(self, symbol: str) -> list[Node]:
        """The trees that cover every word. A place's name is never read as other words."""
        trees = [node for node in self.nodes(symbol, 0) if node.end == len(self.words)]
        if self.gave_up or len(trees) < 2:
            return [] if self.gave_up else trees
        most = max(tree.words_in("PLACE") for tree in trees)
        return [tree for tree in trees if tree.words_in("PLACE") == most]

    def expected(self) -> set[str]:
        """The words and symbols that could have come at the furthest word."""
        firsts = self.grammar.firsts
        slots = (firsts[symbol] for state in self.stuck for symbol in state.slots)
        return {word for state in self.stuck for word in state.words}.union(*slots)

    def nodes(self, symbol: str, start: int) -> list[Node]:
        if (found := self._found.get((symbol, start))) is not None:
            return found
        found, firsts, length = [], self.grammar.firsts, len(self.words)
        waiting: list[tuple[State, int, tuple[Node, ...]]] = []
        waiting += [(self.grammar.roots[symbol], start, ())] if not symbol.isupper() else []
        while waiting and self._steps <= _MOST_STEPS:
            state, at, parts = waiting.pop()
            self._steps += 1
            if at > self.furthest:
                self.furthest, self.stuck = at, []
            if at == self.furthest:
                self.stuck.append(state)
            for form in state.forms:
                found.append(Node(symbol, start, at, form, parts))
            if at == length:
                continue
            if after := state.words.get(self.words[at].plain):
                waiting.append((after, at + 1, parts))
            if state.slots:
                labels = self._labels.get(at) or self._label(at)
                for slot, after in state.slots.items():
                    if not firsts[slot].isdisjoint(labels):
                        for node in self.nodes(slot, at):
                            waiting.append((after, node.end, (*parts, node)))
        self._found[symbol, start] = found
        return found

    def _label(self, at: int) -> set[str]:
        labels = self._labels[at] = {self.words[at].plain}
        for symbol, end, value in self._leaves(at):
            labels.add(symbol)
            self._found.setdefault((symbol, at), []).append(Node(symbol, at, end, value=value))
        return labels
