"""Room to write a letter."""

from typing import ClassVar

from attrs import define
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Select, Static, TextArea

from kriegsspiel_client.terminal.look import words
from kriegsspiel_client.terminal.overlays.overlay import Overlay
from kriegsspiel_shared import limits
from kriegsspiel_shared.text import harmless
from kriegsspiel_shared.view import UMPIRE, Briefing, View


@define
class Draft:
    """It outlives the editor, and is emptied only when the server has taken the letter."""

    to: str | None = None
    text: str = ""


class _Paper(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.text = harmless(event.text.replace("\r\n", "\n").replace("\r", "\n"))


class LetterEditor(Overlay):
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "send", priority=True)]

    def __init__(self, briefing: Briefing, view: View, draft: Draft) -> None:
        super().__init__()
        self._draft, self._verb = draft, "tell" if view.seat == UMPIRE else "write"
        leaders = [unit for unit in view.picture.units if unit.leads and unit.id != view.seat]
        self._readers = sorted(leaders, key=lambda unit: unit.id not in briefing.seats)

    def compose(self) -> ComposeResult:
        readers = [(words(f"To {unit.name}"), unit.id) for unit in self._readers]
        known = self._draft.to in {unit.id for unit in self._readers}
        keys = "Ctrl+S sends, Tab chooses the reader, Esc keeps the draft"
        with self.frame("A letter", keys):
            with Horizontal(classes="heading"):
                chosen = self._draft.to if known else self._readers[0].id
                yield Select(readers, value=chosen, allow_blank=False, compact=True)
                yield Static(id="count", markup=False)
                yield Button("Send", compact=True)
            if self._verb == "write":
                yield Static(
                    words(("Only a player reads a letter. Anyone else needs an order.\n", "$quiet"))
                )
            yield _Paper(harmless(self._draft.text), soft_wrap=True, compact=True)

    def on_mount(self) -> None:
        paper = self.query_one(TextArea)
        paper.move_cursor(paper.document.end)
        self.on_text_area_changed()

    def on_select_changed(self, event: Select.Changed) -> None:
        self._draft.to = str(event.value)
        self.query_one(TextArea).focus()

    def on_text_area_changed(self) -> None:
        self._draft.text = self.query_one(TextArea).text
        count, most = len(self._draft.text), limits.LETTER_CHARACTERS
        style = "bold reverse $text-error" if count > most else "$quiet"
        self.query_one("#count", Static).update(words((f"{count:,} of {most:,}", style)))

    def on_button_pressed(self) -> None:
        self.action_send()

    def action_send(self) -> None:
        self.on_text_area_changed()
        if self._draft.text.strip():
            reader = next(u for u in self._readers if u.id == self.query_one(Select).value)
            self.dismiss(f"{self._verb} {reader.address or reader.id}: {self._draft.text}")
