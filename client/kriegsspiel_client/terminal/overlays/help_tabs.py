"""Tabs that run on to further lines, so that every topic is in sight."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from kriegsspiel_client.terminal.theme import words


class HelpTabs(Widget):
    ALLOW_SELECT = False
    active = reactive(0, init=False)

    class Turned(Message):
        """Another topic is now the active one."""

    def __init__(self, names: Sequence[str], active: int, width: int) -> None:
        super().__init__()
        self._labels = [f" {name.capitalize()} " for name in names]
        self._places: list[tuple[int, range]] = []
        x = y = 0
        for label in self._labels:
            if x and x + len(label) > width:
                x, y = 0, y + 1
            self._places.append((y, range(x, x + len(label))))
            x += len(label)
        self.set_reactive(HelpTabs.active, active)

    def render(self) -> Content:
        parts: list[str | tuple[str, str]] = []
        for number, (label, (y, span)) in enumerate(zip(self._labels, self._places, strict=True)):
            style = "bold reverse $text-accent" if number == self.active else "$quiet"
            parts += ["\n" if y > 0 and span.start == 0 else "", (label, style)]
        return words(*parts)

    def turn(self, step: int) -> None:
        self.active = (self.active + step) % len(self._labels)

    def watch_active(self) -> None:
        self.post_message(self.Turned())

    def on_click(self, event: events.Click) -> None:
        for number, (y, span) in enumerate(self._places):
            if event.y == y and event.x in span:
                self.active = number
