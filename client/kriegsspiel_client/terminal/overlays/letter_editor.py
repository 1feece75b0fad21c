"""Room to write a letter."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Button, Select, Static, TextArea

from kriegsspiel_client.terminal.drafts import Drafts
from kriegsspiel_client.terminal.overlays.overlay import Overlay
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import harmless
from kriegsspiel_shared.view import UMPIRE, Briefing, View


class _Paper(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.text = harmless(event.text.replace("\r\n", "\n").replace("\r", "\n"))


class LetterEditor(Overlay):
    AUTO_FOCUS = "TextArea"
    BINDINGS = [Binding("ctrl+s", "send", priority=True)]

    def __init__(self, briefing: Briefing, view: View, drafts: Drafts) -> None:
        super().__init__()
        self._drafts, self._verb = drafts, "tell" if view.seat == UMPIRE else "write"
        leaders = [unit for unit in view.picture.units if unit.leads and unit.id != view.seat]
        self._readers = sorted(leaders, key=lambda unit: unit.id not in briefing.seats)
        ids = [unit.id for unit in self._readers]
        self.reader = next((to for to in reversed(drafts) if to in ids), ids[0])

    def compose(self) -> ComposeResult:
        others = self._drafts.keys() - {self.reader}
        readers = [
            (words(f"To {unit.name}", " (a draft is kept)" if unit.id in others else ""), unit.id)
            for unit in self._readers
        ]
        keys = "Ctrl+S sends, Tab chooses the reader, Esc keeps the draft"
        with self.frame("A letter", keys):
            with Horizontal(classes="heading"):
                yield Select(readers, value=self.reader, allow_blank=False, compact=True)
                yield Static(id="count", markup=False)
                yield Button("Send", compact=True)
            if self._verb == "write":
                caution = "Only a player reads a letter. Anyone else needs an order.\n"
                yield Static(words((caution, "$quiet")))
            yield _Paper(harmless(self._drafts.get(self.reader, "")), soft_wrap=True, compact=True)

    def on_mount(self) -> None:
        paper = self.query_one(TextArea)
        paper.move_cursor(paper.document.end)
        self.on_text_area_changed()

    def on_select_changed(self, event: Select.Changed) -> None:
        """The words go with him to the new reader, unless that one has a draft already."""
        paper, before, self.reader = self.query_one(TextArea), self.reader, str(event.value)
        if self.reader not in self._drafts:
            self._drafts.keep(self.reader, self._drafts.pop(before, ""))
        elif self.reader != before:
            paper.load_text(harmless(self._drafts[self.reader]))
            paper.move_cursor(paper.document.end)
        paper.focus()

    def on_text_area_changed(self) -> None:
        text = self.query_one(TextArea).text
        self._drafts.keep(self.reader, text)
        count, most = len(text), limits.LETTER_CHARACTERS
        style = "bold reverse $text-error" if count > most else "$quiet"
        self.query_one("#count", Static).update(words((f"{count:,} of {most:,}", style)))

    def on_button_pressed(self) -> None:
        self.action_send()

    def action_send(self) -> None:
        self.on_text_area_changed()
        if self.is_current and (text := self._drafts.get(self.reader, "")).strip():
            reader = next(unit for unit in self._readers if unit.id == self.reader)
            self.dismiss(f"{self._verb} {reader.address or reader.id}: {text}")
