"""A scenario's notes, or a report that offers a line, laid over the foot of the board."""

from collections.abc import Sequence

from attrs import evolve
from textual.binding import Binding
from textual.content import Content

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.overlays.overlay import Page
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import listed
from kriegsspiel_shared.view import Briefing, LetterView


class Notes(Page):
    """To start typing closes it and begins the next line."""

    BINDINGS = [
        Binding("enter", "take", "Take the advice"),
        Binding("ctrl+r", "dismiss(None)", show=False),
    ]

    def __init__(
        self, briefing: Briefing, notes: Sequence[LetterView], line: str | None = None
    ) -> None:
        """`line` is offered in place of a letter's own suggestion."""
        notes = [evolve(note, suggestion=line) for note in notes] if line else notes
        self._line = next((note.suggestion for note in notes if note.suggestion), None)
        writers = listed(list(dict.fromkeys(note.sender_name for note in notes)))
        kind = "an order" if notes[0].kind == LetterKind.ORDER else f"a {notes[0].kind}"
        title = f"{game_clock.hour(briefing, notes[0].written)}, {kind} from {writers}"
        keys = "Type it, or Enter writes it for you. Esc closes" if self._line else "Enter closes"
        super().__init__(title, Content("\n\n").join(map(_text, notes)), keys)

    def action_take(self) -> None:
        self.dismiss(self._line)


def _text(note: LetterView) -> Content:
    text = words("\n\n".join(wording.paragraphs(note.text)))
    if note.suggestion:
        return text + words("\n\n  Try  ", (note.suggestion, "bold $text-accent"))
    return text
