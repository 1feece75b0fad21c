"""A long answer, with its columns kept."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ScrollableContainer
from textual.widgets import Static

from kriegsspiel_client.presentation.columns import folded
from kriegsspiel_client.terminal.overlays.overlay import Overlay
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.text import harmless, shortened

_FRAME_COLUMNS, _FRAME_ROWS = 5, 2
_NARROWEST, _WIDEST = 44, 150
_STEP = 8


class _Paper(ScrollableContainer):
    def action_scroll_left(self) -> None:
        self.scroll_relative(x=-_STEP, animate=False)

    def action_scroll_right(self) -> None:
        self.scroll_relative(x=_STEP, animate=False)


class LongAnswer(Overlay):
    """As wide as its text. To start typing closes it and begins the next line."""

    BINDINGS = [Binding("enter", "dismiss(None)", "Close")]

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._title, self._text = shortened(" ".join(title.split()), 40), harmless(text)

    def compose(self) -> ComposeResult:
        with self.frame(self._title, "Esc closes"), _Paper():
            yield Static(markup=False)

    def on_resize(self, event: events.Resize) -> None:
        room = event.size.width - _FRAME_COLUMNS
        lines = [words(line) for line in folded(self._text, min(room, _WIDEST))]
        widest = max(_NARROWEST, *(line.cell_length for line in lines))
        text, frame = self.query_one(Static), self.query_one(".frame")
        text.styles.width = widest
        text.update(words("\n").join(lines))
        height = len(lines) + _FRAME_ROWS + (1 if widest > room else 0)
        frame.styles.width, frame.styles.height = widest + _FRAME_COLUMNS, height
        ways = ("↑↓ PgDn " if height > event.size.height else "") + ("←→ " if widest > room else "")
        frame.border_subtitle = words((f"{ways}scroll, " if ways else "") + "Esc closes")
