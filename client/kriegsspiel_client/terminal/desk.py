"""The lines written in this window."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.look import words
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import View, WrittenLine


class Desk(Listing[WrittenLine]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,delete", "select", "Cancel this line")]

    def show(self, view: View) -> None:
        self.border_title = words("Desk")
        self.border_subtitle = words("^z takes back" * bool(view.desk.written))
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
        empty = "Nothing written. Standing orders go on."
        self.fill(rows or [(None, words((empty, "$quiet")))])
