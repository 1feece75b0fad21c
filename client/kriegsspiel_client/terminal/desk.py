"""The lines written in this window."""

from textual.binding import Binding
from textual.content import Content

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
        rows = [(line, _row(line)) for line in view.desk.written]
        empty = briefing.display.phrases.empty_desk
        self.fill(rows or [(None, words((empty, "$quiet")))])


def _row(line: WrittenLine) -> Content:
    text = line.order or shortened(" ".join(line.text.split()), 80)
    cost = f" {line.cost}\u00a0pt" if line.cost else ""
    return words((f"{line.id}. ", "$quiet"), text, (cost, "$text-accent"))
