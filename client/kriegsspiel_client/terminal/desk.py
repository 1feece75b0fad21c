"""The lines written in this window."""

from textual.binding import Binding
from textual.content import Content

from kriegsspiel_client.presentation import game_clock
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import Briefing, View, WrittenLine


class Desk(Listing[WrittenLine]):
    BINDINGS = [Binding("enter,delete", "select", "Cancel this line")]

    def show(self, briefing: Briefing, view: View, whose: str | None = None) -> None:
        """`whose` names its writer, for one who is only looking at it."""
        self.can_focus = whose is None
        self.border_title = words(f"{whose}'s desk" if whose else "Desk")
        self.border_subtitle = words("^z takes back" if view.desk.written and not whose else "")
        rows: list[tuple[WrittenLine | None, Content]]
        rows = [(line, _row(line)) for line in view.desk.written]
        empty = briefing.display.phrases.empty_desk
        notes = [(None, words((text, "$quiet"))) for text in _notes(view)]
        self.fill([*(rows or [(None, words((empty, "$quiet")))]), *notes])


def _notes(view: View) -> list[str]:
    notes = [
        f"With the umpire: {shortened(' '.join(x.split()), 60)}" for x in view.desk.with_umpire
    ]
    if deadline := view.status.deadline:
        notes.append(f"Closes {game_clock.day_and_hour(deadline)}")
    return [*notes, view.desk.waiting] if view.desk.waiting else notes


def _row(line: WrittenLine) -> Content:
    text = line.order or shortened(" ".join(line.text.split()), 80)
    cost = f" {line.cost}\u00a0pt" if line.cost else ""
    number, price = (f"{line.id}. ", "$quiet"), (cost, "$text-accent")
    if line.replaced_by is None:
        return words(number, text, price)
    fate = f" replaced by {line.replaced_by}", "italic $text-warning"
    return words(number, (text, "strike $quiet"), price, fate)
