"""Listing what a line can mean by the grammar."""

from itertools import count
from typing import Any

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar import battle, skirmish  # noqa: F401
from kriegsspiel_server.language.grammar.chart import Chart
from kriegsspiel_server.language.grammar.forms import Grammar
from kriegsspiel_server.language.grammar.leaves import leaves_in
from kriegsspiel_server.language.grammar.scope import Scope, not_exact
from kriegsspiel_server.language.words import words_of
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

_MOST_TREES = 16


class Reading:
    """A line, with every tree that the grammar gives it."""

    def __init__(
        self, outlook: Outlook, line: str, symbol: str = "line", grammar: Grammar | None = None
    ) -> None:
        self.outlook, self.line = outlook, line
        grammar, words = grammar or dialect(outlook.rules).grammar, words_of(line)
        self.chart = Chart(grammar, words, leaves_in(outlook, words))
        self.trees = self.chart.whole(symbol)
        self.effort = self.chart.steps + len(words)
        """The work that it has taken so far, in steps of the chart."""

    def meanings(self, guess: int | None = None) -> list[Any]:
        """Raises RefusalError if there is none, or if a tree leaves a choice with no `guess`."""
        if not self.trees:
            raise not_exact("That is not an exact line.")
        if len(self.trees) > _MOST_TREES:
            raise not_exact("That could be read in too many ways. Write it as several lines.")
        found, refusals, me, nodes = [], [], self.outlook.me, count()
        for tree in self.trees:
            try:
                meaning = Scope(self.outlook, me, me.at, nodes, guess).value(tree)
                found += [meaning] if meaning not in found else []
            except RefusalError as refusal:
                if refusal.code in (Code.AMBIGUOUS_NAME, Code.TOO_LONG):
                    raise
                refusals.append(refusal)
        self.effort += 2 * next(nodes)
        if not found:
            raise min(refusals, key=lambda each: each.code is Code.NOT_UNDERSTOOD)
        return found

    def only_meaning(self) -> Any:
        meaning, *others = self.meanings()
        if others:
            raise not_exact("That could be read in more than one way.")
        return meaning
