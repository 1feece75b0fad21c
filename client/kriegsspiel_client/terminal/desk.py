"""The lines written in this window."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import View, WrittenLine


class Desk(Listing[WrittenLine]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,delete", "select", "Cancel this line")]

    def show(self, view: View, whose: str | None = None, *, terse: bool = False) -> None:
        """`whose` names its writer, for one who is only looking at it."""
        self.can_focus = whose is None
        self.border_title = words(f"{whose}'s desk" if whose else "Desk")
        self.border_subtitle = words("^z takes back" * bool(view.desk.written and not whose))
        rows = [
            (
                line,
                words(
                    (f"{line.id}. ", "$quiet"),
                    line.order or shortened(" ".join(line.text.split()), 80),
                    (f" {line.cost}\u00a0pt" * bool(line.cost), "$text-accent"),
                ),
            )
            for line in view.desk.written
        ]
        empty = "No new orders." if terse else "Nothing written. Standing orders go on."
        self.fill(rows or [(None, words((empty, "$quiet")))])
