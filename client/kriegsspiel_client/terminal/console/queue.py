"""The queue of what needs the umpire."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from kriegsspiel_client.presentation import wording
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.console import Console, MatterView


def line_for(matter: MatterView) -> str:
    """The likeliest way to deal with it."""
    if matter.id is None:
        return f"hand {matter.seat} to computer"
    if matter.kind == "order":
        return f"restate {matter.id}: {matter.text}"
    if matter.kind == "deed":
        return f"allow {matter.id} context 0"
    return f"dismiss {matter.id}" if matter.kind == "captured" else f"answer {matter.id}: "


class Matters(Listing[MatterView]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Deal with it"),
        Binding("space", "screen.read_whole", "Read"),
        Binding("delete,backspace", "screen.drop", "Dismiss", key_display="del"),
    ]

    def show(self, console: Console) -> None:
        queue = sorted(console.queue, key=lambda matter: matter.id is None)
        waiting = wording.matters_waiting(console)
        self.border_title = words(
            "Queue",
            " " if waiting else "",
            (f" {waiting} " if waiting else "", "bold reverse $text-warning"),
            (" F8" if queue else ": empty", "$quiet"),
        )
        self.set_class(bool(waiting), "-waiting")
        self.set_class(not queue, "-empty")
        self.fill(
            [
                (
                    matter,
                    words(
                        (wording.matter_heading(console, matter), "bold"),
                        wording.in_a_line(matter.text),
                    ).stylize("$quiet" if matter.id is None else ""),
                )
                for matter in queue
            ]
        )
