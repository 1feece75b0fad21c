"""Listing what a line can mean by the grammar, or saying where it leaves the grammar."""

from typing import Any

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar import battle, skirmish  # noqa: F401
from kriegsspiel_server.language.grammar.chart import Chart
from kriegsspiel_server.language.grammar.forms import Grammar
from kriegsspiel_server.language.grammar.leaves import chart_of
from kriegsspiel_server.language.grammar.scope import Scope, not_exact
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.words import PAUSES, words_of
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened

_MOST_TREES = 16
_WANTED = {
    "action": "what he is to do",
    "condition": "a condition, such as 'you hear guns'",
    "place": "a place",
    "friend": "a name",
    "formation": "column, line, square or skirmish order",
    "bearing": "a point of the compass",
    "whole": "a number",
    "time": "a time",
}
_ENDS_A_NAME = (*PAUSES, ":", "and", "then", "via", "until", "at", "if", "by")


class Reading:
    """A line, with every tree that the grammar gives it."""

    def __init__(
        self, outlook: Outlook, line: str, symbol: str = "line", grammar: Grammar | None = None
    ) -> None:
        self.outlook, self.line = outlook, line
        self.chart: Chart = chart_of(
            grammar or dialect(outlook.rules).grammar, outlook, words_of(line)
        )
        self.trees = self.chart.whole(symbol)

    def meanings(self, guess: int | None = None) -> list[Any]:
        """Raises RefusalError if there is none, or if a tree leaves a choice with no `guess`."""
        if not self.trees:
            raise self._stuck()
        if len(self.trees) > _MOST_TREES:
            raise not_exact("That could be read in too many ways. Write it as several lines.")
        found, refusals = [], []
        for tree in self.trees:
            try:
                me = self.outlook.me
                meaning = Scope(self.outlook, me, me.at, guess).value(tree)
                found += [meaning] if meaning not in found else []
            except RefusalError as refusal:
                if refusal.code is Code.AMBIGUOUS_NAME:
                    raise
                refusals.append(refusal)
        if not found:
            raise min(refusals, key=lambda each: each.code is Code.NOT_UNDERSTOOD)
        return found

    def only_meaning(self) -> Any:
        meaning, *others = self.meanings()
        if others:
            raise not_exact("That could be read in more than one way.")
        return meaning

    def _stuck(self) -> RefusalError:
        words, at, expected = self.chart.words, self.chart.furthest, self.chart.expected()
        if not words:
            return RefusalError(Code.EMPTY, "The line is empty. 'help' says what you can write.")
        wanted = [text for symbol, text in _WANTED.items() if symbol in expected]
        if at == len(words) or (at == len(words) - 1 and words[at].plain in PAUSES):
            more = listed(wanted[:2], "or") if wanted else "more"
            return RefusalError(Code.INCOMPLETE, f"The line stops short. It needs {more}.")
        plain = [word.plain for word in words]
        if ":" in plain[at:] and ":" not in plain[:at]:
            typed = self.line[: words[plain.index(":")].start].strip()
            return names_in(self.outlook).unknown(["UNIT"], typed)
        end = next((n for n in range(at + 1, len(words)) if plain[n] in _ENDS_A_NAME), len(words))
        typed = self.line[words[at].start : words[end - 1].end]
        sorts = [sort for sort in ("PLACE", "CONTACT", "UNIT") if sort in expected]
        if sorts and at and "action" not in expected and (typed[0].isupper() or ":" not in plain):
            return names_in(self.outlook).unknown(sorts, typed)
        rest = shortened(self.line[words[at].start :].strip(" ,;."))
        return not_exact(f"'{rest}' is not understood. 'help orders' shows how to write an order.")
