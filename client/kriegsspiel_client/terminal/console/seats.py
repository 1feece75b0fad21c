"""Every seat at a glance, in a few rows across the screen."""

from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.console import SeatView
from kriegsspiel_shared.view import Briefing

KEY = "● here, ○ away, ■ computer, · referee; ✓ ready, … writing; 4p pool; ✎2 lines"
_LEAST_NAME, _MOST_NAME = 6, 14
_FIGURES = 10
"""The cells of a seat that are not its name."""
_FEW_ROWS = 2


class Seats(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("left", "step(-1, 0)", show=False),
        Binding("right", "step(1, 0)", show=False),
        Binding("up", "step(0, -1)", show=False),
        Binding("down", "step(0, 1)", show=False),
        Binding("enter,space", "pick", "His desk and picture"),
    ]

    @dataclass
    class Pointed(Message):
        seat: SeatView

    @dataclass
    class Picked(Message):
        seat: SeatView

    def __init__(self, briefing: Briefing) -> None:
        super().__init__()
        self._briefing = briefing
        self.all: tuple[SeatView, ...] = ()
        self._watched: str | None = None
        self._cursor = 0

    def show(self, seats: tuple[SeatView, ...], watched: str | None) -> None:
        if (seats, watched) != (self.all, self._watched):
            self.refresh(layout=len(seats) != len(self.all))
            self.all, self._watched = seats, watched
            self._cursor = min(self._cursor, max(0, len(seats) - 1))

    @property
    def current(self) -> SeatView | None:
        return self.all[self._cursor] if self.all else None

    def _grid(self, width: int) -> tuple[int, int]:
        """How many seats go in a row, and how wide each is. Names are cut only to save rows."""
        longest = min(_MOST_NAME, max((len(seat.name) for seat in self.all), default=1))
        across = max(1, width // (longest + _FIGURES))
        if len(self.all) > _FEW_ROWS * across:
            most = max(1, width // (min(longest, _LEAST_NAME) + _FIGURES))
            rows = -(-len(self.all) // most)
            across = -(-len(self.all) // rows)
        return across, max(_FIGURES + 1, min(width // across, longest + _FIGURES + 2))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return -(-len(self.all) // self._grid(width)[0])

    def render(self) -> Content:
        across, width = self._grid(self.size.width)
        cells = [self._cell(number, seat, width) for number, seat in enumerate(self.all)]
        rows = (Content().join(cells[n : n + across]) for n in range(0, len(cells), across))
        return Content("\n").join(rows)

    def _cell(self, number: int, seat: SeatView, width: int) -> Content:
        person = seat.player == "person"
        who = {"person": "●" if seat.connected else "○", "computer": "■"}.get(seat.player, "·")
        state = ("✓", "bold $text-success") if seat.ready else ("…", "bold $text-warning")
        style = f"white on {self._briefing.colour_of(seat.side)}"
        style += " bold underline" if seat.id == self._watched else ""
        name = words((who + seat.name.replace("\n", " "), style))
        figures = words(
            state if person or seat.ready else " ",
            (f"{seat.points:>2}p", "" if person else "$quiet"),
            (f" ✎{len(seat.written)}" if seat.written else "", "$text-accent"),
        )
        room = min(width - _FIGURES, _MOST_NAME) + 1
        cell = name.truncate(room, pad=True).stylize(style) + figures
        if self.has_focus and number == self._cursor:
            cell = cell.stylize("reverse")
        return cell.truncate(width, pad=True)

    def _point(self, number: int) -> None:
        if 0 <= number < len(self.all):
            self._cursor = number
            self.post_message(self.Pointed(self.all[number]))
        self.refresh()

    def action_step(self, right: int, down: int) -> None:
        self._point(self._cursor + right + down * self._grid(self.size.width)[0])

    def action_pick(self) -> None:
        if self.all:
            self.post_message(self.Picked(self.all[self._cursor]))

    def on_click(self, event: events.Click) -> None:
        across, width = self._grid(self.size.width)
        number = event.y * across + event.x // width
        if event.x // width < across and number < len(self.all):
            self._point(number)
            self.action_pick()

    def on_focus(self) -> None:
        self._point(self._cursor)

    def on_blur(self) -> None:
        self.refresh()
