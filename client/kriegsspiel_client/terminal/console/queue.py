"""The queue of what needs the umpire."""

from textual.binding import Binding
from textual.content import Content

from kriegsspiel_client.presentation import wording
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.console import Console, MatterView


class Matters(Listing[MatterView]):
    BINDINGS = [
        Binding("enter", "select", "Deal with it"),
        Binding("space", "screen.read_whole", "Read"),
        Binding("delete,backspace", "screen.drop", "Dismiss", key_display="del"),
    ]

    def show(self, console: Console) -> None:
        queue = sorted(console.queue, key=lambda matter: matter.id is None)
        waiting = wording.matters_waiting(console)
        badge = ((" ", ""), (f" {waiting} ", "bold reverse $text-warning")) if waiting else ()
        self.border_title = words("Queue", *badge, (" F8" if queue else ": empty", "$quiet"))
        self.set_class(bool(waiting), "-waiting")
        self.set_class(not queue, "-empty")
        self.fill([(matter, _row(console, matter)) for matter in queue])


def _row(console: Console, matter: MatterView) -> Content:
    text = words((wording.matter_heading(console, matter), "bold"), wording.in_a_line(matter.text))
    return text.stylize("$quiet" if matter.id is None else "")
