"""A scenario's notes, laid over the foot of the board until they have been read."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.overlays.overlay import Overlay
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.text import listed
from kriegsspiel_shared.view import Briefing, LetterView


class Notes(Overlay):
    """To start typing closes it and begins the next line."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take", "Take the advice"),
        Binding("ctrl+r", "dismiss(None)", show=False),
    ]

    def __init__(self, briefing: Briefing, notes: Sequence[LetterView]) -> None:
        super().__init__()
        self._notes, self._hour = notes, game_clock.hour(briefing, notes[0].written)
        self._line = next((note.suggestion for note in notes if note.suggestion), None)

    def compose(self) -> ComposeResult:
        writers = listed(list(dict.fromkeys(note.sender_name for note in self._notes)))
        title = f"{self._hour}, a note from {writers}"
        keys = "Type it, or Enter writes it for you. Esc closes" if self._line else "Enter closes"
        with self.frame(title, keys), VerticalScroll():
            yield Static(Content("\n\n").join(map(_text, self._notes)), markup=False)

    def action_take(self) -> None:
        self.dismiss(self._line)


def _text(note: LetterView) -> Content:
    text = words("\n\n".join(wording.paragraphs(note.text)))
    if note.suggestion:
        return text + words("\n\n  Try  ", (note.suggestion, "bold $text-accent"))
    return text
