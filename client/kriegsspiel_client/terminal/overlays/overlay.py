"""What every overlay shares, and the plainest one."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from kriegsspiel_client.terminal.theme import words


class Overlay(ModalScreen[str | None]):
    """It closes with a line for the order line, or with None."""

    BINDINGS = [Binding("escape", "dismiss(None)", "Close")]

    def frame(self, title: str, keys: str) -> Vertical:
        frame = Vertical(classes="frame")
        frame.border_title, frame.border_subtitle = words(title), words(keys)
        return frame

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.is_current:
            self.dismiss(None)


class Page(Overlay):
    """Something to read."""

    BINDINGS = [Binding("enter", "dismiss(None)", "Close")]

    def __init__(self, title: str, text: Content, keys: str = "Esc closes") -> None:
        super().__init__()
        self._title, self._text, self._keys = title, text, keys

    def compose(self) -> ComposeResult:
        with self.frame(self._title, self._keys), VerticalScroll():
            yield Static(self._text, markup=False)


class Confirmation(Page):
    """It closes with the line only on Y. Enter says no, since it may have been struck twice."""

    BINDINGS = [Binding("y,Y", "confirm", "Yes")]

    def __init__(self, title: str, question: str, line: str) -> None:
        super().__init__(title, words(question), "Y sends it. Enter or Esc goes on playing")
        self._line = line

    def action_confirm(self) -> None:
        self.dismiss(self._line)
