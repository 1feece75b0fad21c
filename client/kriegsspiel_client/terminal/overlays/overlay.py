"""What every overlay shares, and the plainest one."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from kriegsspiel_client.terminal.look import words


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

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "dismiss(None)", "Close")]

    def __init__(self, title: str, text: Content) -> None:
        super().__init__()
        self._title, self._text = title, text

    def compose(self) -> ComposeResult:
        with self.frame(self._title, "Esc closes"), VerticalScroll():
            yield Static(self._text, markup=False)
