"""A held pulse: what happened, and what each player is about to be told."""

from textual.binding import Binding
from textual.content import Content

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.console import Console, Happening, Review, Telling
from kriegsspiel_shared.view import Briefing

_MOST_ROWS = 4
_LEAST_WIDTH = 20


class Happened(Listing[Happening]):
    """Its first row is the digest."""

    BINDINGS = [Binding("enter", "select", "Why")]

    def show(self, briefing: Briefing, held: Review) -> None:
        self.border_title = words(f"What happened, to {game_clock.hour(briefing, held.clock)}")
        digest = held.digest or "Nothing of note."
        rows = [(Happening(digest, None), words((digest, "bold")))]
        self.fill(rows + [(each, words(each.text)) for each in held.happened])

    def why(self) -> str:
        return f"why {self.current.unit}" if self.current and self.current.unit else "why"


class Told(Listing[Telling]):
    """Each is clipped only as much as it takes to fit them all on the screen. If they cannot
    fit, every player's digest comes first."""

    BINDINGS = [
        Binding("enter", "select", "Reword"),
        Binding("space", "screen.read_whole", "Read"),
        Binding("delete,backspace", "screen.drop", "Strike", key_display="del"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[tuple[Telling, Content, Content]] = []
        """Each with its reader's name and its number."""

    def show(self, briefing: Briefing, console: Console, held: Review) -> None:
        self.border_title = words(f"About to be told ({len(held.told)})")
        self.border_subtitle = words("Ctrl+G publishes, F9 to change")
        sides = {seat.id: briefing.colour_of(seat.side) for seat in console.seats}
        told = wording.told_by_seat(held)
        names = {seat: words(wording.in_a_line(wording.seat_name(console, seat))) for seat in told}
        width = min(10, max((name.cell_length for name in names.values()), default=0))
        digits = len(str(max((each.id for each in held.told), default=0)))
        self._entries = []
        for seat, tellings in told.items():
            style = f"white on {sides[seat]}" if seat in sides else "reverse"
            name = names[seat].truncate(width, pad=True).stylize(style)
            for each in tellings:
                number = words((f" {each.id:>{digits}} ", "$quiet"))
                self._entries.append((each, name, number))
        self._fit()

    def on_resize(self) -> None:
        self._fit()

    def _arranged(self) -> list[tuple[Telling, Content, Content]]:
        """Each with its margin and its words. A name stands once over a run of its own."""
        crowded = len(self._entries) > self.size.height
        entries = sorted(self._entries, key=lambda each: crowded and each[0].kind != "digest")
        found, last = [], None
        for telling, name, number in entries:
            margin = Content(" " * name.cell_length) if telling.seat == last else name
            found.append((telling, margin + number, _text(telling)))
            last = telling.seat
        return found

    def _fit(self) -> None:
        (width, height), entries = self.size, self._arranged()
        wrapped = [
            text.wrap(max(_LEAST_WIDTH, width - margin.cell_length - 1))
            for _, margin, text in entries
        ]
        shares = _shares([len(each) for each in wrapped], height)
        rows: list[tuple[Telling | None, Content]] = []
        for (telling, margin, _), lines, most in zip(entries, wrapped, shares, strict=True):
            # The list itself cuts the last row short.
            rest = Content(" ").join(line.rstrip() for line in lines[most - 1 :])
            shown = [*lines[: most - 1], rest] if len(lines) > most else lines
            rows.append((telling, margin + Content("\n" + " " * margin.cell_length).join(shown)))
        self.fill(rows or [(None, words(("Nobody is told anything.", "$quiet")))])


def _shares(wanted: list[int], height: int) -> list[int]:
    """A row for each, and the spare ones dealt round, to the longest first."""
    shares, spare = [1] * len(wanted), height - len(wanted)
    longest = sorted(range(len(wanted)), key=lambda n: -wanted[n])
    claims = [n for row in range(1, _MOST_ROWS) for n in longest if wanted[n] > row]
    for n in claims[: max(0, spare)]:
        shares[n] += 1
    return shares


def _text(telling: Telling) -> Content:
    if not telling.text:
        return words(("struck", "italic $text-error"))
    sender = f"✉ {wording.in_a_line(telling.sender)}: " if telling.kind == "letter" else ""
    return words(
        ("✎ " if telling.reworded else "", "bold $text-warning"),
        (sender, "$text-secondary"),
        (wording.in_a_line(telling.text), "bold" if telling.kind == "digest" else ""),
    )
