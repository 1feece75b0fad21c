"""An exchange that is told count by count, set out so that it reads as one."""

import re
from collections.abc import Sequence

from textual.content import Content

from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.view import LetterView, LogLine

_COUNT = re.compile(r"\((\d{1,2})\) ")
_ENEMY = r"\bE\d+\b"
_MARGIN, _LEAST_WIDTH = 4, 12


def count_of(news: LetterView | LogLine) -> int:
    found = _COUNT.match(news.text) if isinstance(news, LogLine) and not news.digest else None
    return int(found[1]) if found else 0


def rows(batch: Sequence[LetterView | LogLine], width: int) -> dict[LetterView | LogLine, Content]:
    """A bracket holds the counts of each exchange together, and a long count hangs inside it."""
    told = [(news, count, text) for news in batch for count, text in _counts(news)]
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


def _counts(news: LetterView | LogLine) -> list[tuple[int, str]]:
    """One line may tell of several counts."""
    if not count_of(news):
        return [(0, news.text)]
    parts = _COUNT.split(news.text)[1:]
    return list(zip(map(int, parts[::2]), map(str.strip, parts[1::2]), strict=True))
