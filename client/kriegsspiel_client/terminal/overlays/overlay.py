"""What every overlay shares, and the plainest one."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from kriegsspiel_client.terminal.theme import words


class Overlay(ModalScreen[str | None]):
    """It closes with a line for the order line, or with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)", "Close")]

    def frame(self, title: str, keys: str) -> Vertical:
        frame = Vertical(classes="frame")
        frame.border_title, frame.border_subtitle = words(title), words(keys)
        return frame

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.is_current:
            self.dismiss(None)


class Page(Overlay):
    """Something to read."""

    KEYS = "Esc closes"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "dismiss(None)", "Close")]

    def __init__(self, title: str, text: Content) -> None:
        super().__init__()
        self._title, self._text = title, text

    def compose(self) -> ComposeResult:
        with self.frame(self._title, self.KEYS), VerticalScroll():
            yield Static(self._text, markup=False)


class Confirmation(Page):
    """It closes with the line only on Y. Enter says no, since it may have been struck twice."""

    KEYS = "Y sends it. Enter or Esc goes on playing"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,Y", "confirm", "Yes")]

    def __init__(self, title: str, question: str, line: str) -> None:
        super().__init__(title, words(question))
        self._line = line

    def action_confirm(self) -> None:
        self.dismiss(self._line)
