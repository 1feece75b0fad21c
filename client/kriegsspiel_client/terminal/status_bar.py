"""The top line: who, when, the pool, the deadline, and who is still writing."""

from textual.content import Content
from textual.widgets import Static

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.theme import GOAL, words
from kriegsspiel_shared.ages import age
from kriegsspiel_shared.console import Console
from kriegsspiel_shared.text import listed
from kriegsspiel_shared.view import UMPIRE, View

_URGENT_SECONDS = 20
_MOST_PIPS = 12
_WIDE = 170

_Part = tuple[str, str]


def _console(console: Console, room: int) -> list[list[_Part]]:
    held = " HELD: Ctrl+G publishes " if room else " HELD "
    waiting = wording.matters_waiting(console)
    on = [name for name, on in (("review", console.reviewing), ("rulings", console.rulings)) if on]
    switches = wording.switches(console) if room else (f"{'+'.join(on)} on" if on else "")
    return [
        [(held, "bold reverse $text-accent")] if console.held else [],
        [(f" queue {waiting} ", "bold reverse $text-warning")] if waiting else [],
        [(switches, "")] if switches else [],
    ]


class StatusBar(Static):
    def __init__(self, connection: Connection) -> None:
        super().__init__(markup=False)
        self._connection, self._view = connection, connection.view
        self._beliefs: View | None = None
        self._line = Content()

    def on_mount(self) -> None:
        self.set_interval(0.25, self._draw)

    def on_resize(self) -> None:
        self._draw()

    def show(self, view: View, beliefs: View | None) -> None:
        self._view, self._beliefs = view, beliefs
        self.set_class(not self._connection.is_up, "-lost")
        self._draw()

    def _draw(self) -> None:
        """The fullest form that fits."""
        for room in (2, 1, 0):
            line = Content(" │ ").join(words(*part) for part in self._parts(room) if part)
            if line.cell_length <= self.size.width:
                break
        if not line.is_same(self._line):
            self._line = line
            self.update(line, layout=False)

    def _parts(self, room: int) -> list[list[_Part]]:
        briefing, view = self._connection.briefing, self._view
        status = view.status
        if not self._connection.is_up:
            return [[("CONNECTION LOST. Trying again; what you have typed is kept.", "bold")]]
        least = f" of {briefing.least_turns}+" if briefing.least_turns else ""
        if briefing.least_turns and status.turn >= briefing.least_turns:
            least = " (may be the last)" if status.result is None else ""
        turn = f" turn {status.turn}{least}, pulse {status.pulse}"
        turn = turn if room else f" T{status.turn} P{status.pulse}"
        if briefing.display.shows_seconds and room < 2:
            turn = f" T{status.turn}"
        if briefing.display.shows_window_end:
            turn = f" {game_clock.window_end(briefing, view)}".rstrip()
        held, console = view.picture.score, self._connection.view.console
        if console and (console.held or wording.matters_waiting(console)) and room < 2:
            held = ""
        points = "points held:" if room == 2 else "points" if console else "held"
        return [
            self._who(room),
            [(game_clock.hour(briefing, status.clock), "bold"), (turn, "")],
            *(_console(console, room) if console else []),
            self._pool(room),
            self._deadline(room),
            self._state(room),
            [] if console and console.held and not room else self._goal(room),
            [(f"{points} {held}", "")] if held and room else [],
            [("seeded", "$quiet")] if status.seeded else [],
            [(briefing.title, "$quiet")] if room == 2 and self.size.width >= _WIDE else [],
        ]

    def _who(self, room: int) -> list[_Part]:
        briefing, me = self._connection.briefing, self._view.me
        if self._beliefs:
            name = briefing.seats.get(self._beliefs.seat, self._beliefs.seat)
            return [(f" Truth, and {name}'s ~ ", "bold reverse")]
        if me is None and briefing.spectator:
            return [(f" Watching {briefing.name} ", "bold reverse")]
        if me is None:
            return [(" Umpire: the truth ", "bold reverse")]
        name = f" Through {me.name}'s eyes " if briefing.seat == UMPIRE else f" {me.name} "
        name = f" Watching {me.name} " if briefing.spectator else name
        side = f" {briefing.sides[me.side]}" if room == 2 else ""
        return [(name, f"bold white on {briefing.colour_of(me.side)}"), (side, "")]

    def _pool(self, room: int) -> list[_Part]:
        desk = self._view.desk
        if self._view.picture.command_radius_metres is None:
            return []
        spent = sum(line.cost for line in desk.written)
        pips = "●" * desk.points + "○" * spent
        shown = f" {pips}" if room and 0 < len(pips) <= _MOST_PIPS else ""
        bid = f" bid {desk.bid}" if desk.bid else ""
        return [(f"Pool {desk.points}", "bold"), (shown, "$text-accent"), (bid, "")]

    def _goal(self, room: int) -> list[_Part]:
        briefing, view = self._connection.briefing, self._view
        shown = view.picture.progress[: 2 if room == 2 else 1]
        parts = [(f"{GOAL} {each.text if room else each.short} ", "bold") for each in shown]
        if left := game_clock.time_left(briefing, view):
            style = "bold $text-error" if left <= briefing.display.old_news_seconds else ""
            joint = "· " if parts and room else ""
            parts.append((f"{joint}ends in {left // 60}:{left % 60:02}", style))
        return parts if view.status.result is None else []

    def _deadline(self, room: int) -> list[_Part]:
        left = self._connection.seconds_left()
        if left is None:
            return []
        minutes, seconds = divmod(int(left + 0.999), 60)
        text = f"{minutes}:{seconds:02}" if minutes < 60 else age(60 * minutes)
        style = "bold reverse $text-error" if left <= _URGENT_SECONDS else "bold"
        if minutes >= 60 and (deadline := self._connection.view.status.deadline):
            closes = game_clock.day_and_hour(deadline)
            return [(f"{text} left, to {closes}" if room else f"to {closes}", style)]
        return [(f"{text} left" + (" to write" if room == 2 else ""), style)]

    def _state(self, room: int) -> list[_Part]:
        view, names = self._view, {unit.id: unit.name for unit in self._view.picture.units}
        if view.status.state == "over":
            return [(self._connection.briefing.display.phrases.game_over.upper(), "bold reverse")]
        paused = ("PAUSED ", "bold $text-warning")
        parts = [paused] if view.status.state == "paused" else []
        if console := self._connection.view.console:
            return [paused] if console.paused else []  # The seats are on show below.
        if standstill := wording.standstill(self._connection.briefing, view):
            return [*parts, (f" {standstill} ", "bold reverse $text-warning")]
        others = wording.still_writing(view)
        parts += [("✓ Ready ", "bold $text-success")] if view.desk.ready else []
        if empty := [names.get(seat, seat) for seat in view.desk.untaken]:
            parts.append((f"{'seat ' if room else ''}not taken: {listed(empty)}", ""))
        elif others:
            many = len(others) > (1, 3, 6)[room]
            parts.append((f"writing: {f'{len(others)} seats' if many else listed(others)}", ""))
        elif view.desk.ready and room:
            parts.append(("and waiting for the pulse", "$quiet"))
        return parts
