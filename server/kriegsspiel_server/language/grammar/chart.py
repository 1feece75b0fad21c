"""Finding every way in which a line's words fit the grammar."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from kriegsspiel_server.language.grammar.forms import Form, Grammar, State
from kriegsspiel_server.language.words import Word

_MOST_STEPS = 2600
"""This bounds the time taken. The longest exact line needs about 2,000."""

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
    place_words: int = 0
    """How many of its words are in the names of places."""


_NO_PARTS: tuple[Node, ...] = ()
_node = tuple.__new__
"""Makes a Node from all its fields, in half the time."""


class Chart:
    def __init__(
        self, grammar: Grammar, words: Sequence[Word], leaves: Sequence[list[Leaf]]
    ) -> None:
        self.grammar, self.words = grammar, words
        self._plain = [*(word.plain for word in words), ""]
        self._found: dict[tuple[str, int], list[Node]] = {}
        self._labels = [*(self._label(at, each) for at, each in enumerate(leaves)), ()]
        self._stopped: list[tuple[int, State]] = []
        """Where each way of matching a form could go no further."""

    def _label(self, at: int, leaves: list[Leaf]) -> tuple[str, ...]:
        """The word, if the grammar has it, and the symbols of the leaves that begin there."""
        word = self._plain[at]
        labels: tuple[str, ...] = (word,) if word in self.grammar.vocabulary else ()
        for symbol, end, value in leaves:
            labels += (symbol,)
            named = end - at if symbol == "PLACE" else 0
            leaf = _node(Node, (symbol, at, end, None, (), value, named))
            self._found.setdefault((symbol, at), []).append(leaf)
        return labels

    def whole(self, symbol: str) -> list[Node]:
        """The trees that cover every word. None if there are too many ways to find them all."""
        trees = [node for node in self.nodes(symbol, 0) if node.end == len(self.words)]
        return trees if self.steps <= _MOST_STEPS else []

    @property
    def steps(self) -> int:
        return len(self._stopped)

    @cached_property
    def furthest(self) -> int:
        return max(at for at, _ in self._stopped)

    def expected(self) -> set[str]:
        """The words and symbols that could have come at the furthest word."""
        stuck = {state for at, state in self._stopped if at == self.furthest}
        slots = (self.grammar.firsts(symbol) for state in stuck for symbol in state.slots)
        return {word for state in stuck for word in state.words}.union(*slots)

    def nodes(self, symbol: str, start: int) -> list[Node]:
        """Every way in which a symbol begins at a word."""
        known, plain, labels, stopped = self._found, self._plain, self._labels, self._stopped
        found: list[Node] = []
        waiting = [(self.grammar.roots[symbol], start, _NO_PARTS, 0)]
        while waiting and len(stopped) <= _MOST_STEPS:
            state, at, parts, named = waiting.pop()
            while True:
                for form in state.forms:
                    found.append(_node(Node, (symbol, start, at, form, parts, None, named)))
                if (slots := state.open.get(labels[at]) if state.slots else ()) is None:
                    slots = self.grammar.open_slots(state, labels[at])
                for slot, after, is_alias in slots:
                    nodes = known.get((slot, at))
                    for node in self.nodes(slot, at) if nodes is None else nodes:
                        if is_alias:
                            found.append(node)
                        else:
                            words = named + node.place_words
                            waiting.append((after, node.end, (*parts, node), words))
                if plain[at] not in state.words:
                    break
                state, at = state.words[plain[at]], at + 1
            stopped.append((at, state))
        found = [] if waiting else found
        found = known[symbol, start] = _names_first(found) if len(found) > 1 else found
        return found


def _names_first(nodes: list[Node]) -> list[Node]:
    """A place's name, such as West Bank, is never read as other words."""
    if len({node.end for node in nodes}) == len(nodes):
        return nodes
    most = {node.end: node.place_words for node in sorted(nodes, key=lambda n: n.place_words)}
    return [node for node in nodes if node.place_words == most[node.end]]
