"""The log's rows for an exchange of fire: a row for each count, joined by a bracket."""

from collections.abc import Sequence

from textual.content import Content

from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.view import LetterView, LogLine

_ENEMY = r"\bE\d+\b"
_MARGIN, _LEAST_WIDTH = 4, 12


def rows(batch: Sequence[LetterView | LogLine], width: int) -> dict[LetterView | LogLine, Content]:
    """A bracket holds the counts of each exchange together, and a long count hangs inside it."""
    counted = ((news, news.counts if isinstance(news, LogLine) else ()) for news in batch)
    told = [(news, count, text) for news, counts in counted for count, text in counts or [(0, "")]]
    counts = [0, *(count for _, count, _ in told), 0]
    found: dict[LetterView | LogLine, Content] = {}
    for (news, count, said), before, after in zip(told, counts, counts[2:], strict=False):
        if not count:
            continue
        opens, closes = not 0 < before < count, after <= count
        corner = "─" if opens and closes else "┌" if opens else "└" if closes else "│"
        text = words(said).highlight_regex(_ENEMY, style="bold $text-error")
        lines = text.wrap(max(_LEAST_WIDTH, width - _MARGIN - 1))
        hanging = words(("\n" + (" " if closes else "│").ljust(_MARGIN), "$text-accent"))
        margin = words((f"{corner}{count}".ljust(_MARGIN), "$text-accent"))
        row = margin + hanging.join(line.rstrip() for line in lines)
        found[news] = found[news] + "\n" + row if news in found else row
    return found
