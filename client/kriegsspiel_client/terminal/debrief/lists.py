"""The lists beside the debrief's map."""

from textual.content import Content

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.overlays.overlay import Page
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.console import Happening
from kriegsspiel_shared.debrief import Debrief, Dispatch, Leader, TurningPoint
from kriegsspiel_shared.text import shortened


class TurningPoints(Listing[TurningPoint]):
    BORDER_TITLE = "Turning points"

    def show(self, debrief: Debrief) -> None:
        def row(point: TurningPoint) -> Content:
            hour = game_clock.hour(debrief.briefing, debrief.steps[point.step].clock)
            return words((f"{hour} ", "$quiet"), point.title)

        self.fill([(point, row(point)) for point in debrief.turning_points])


class Leaders(Listing[Leader]):
    BORDER_TITLE = "Whose picture"

    def show(self, debrief: Debrief, chosen: str | None) -> None:
        rows: list[tuple[Leader | None, Content]] = []
        for side, name in debrief.briefing.sides.items():
            rows.append((None, words((name, "bold"))))
            rows += [
                (each, words(f"{'▶' if each.id == chosen else ' '} {each.name}"))
                for each in debrief.leaders
                if each.side == side
            ]
        self.fill(rows)


class Post(Listing[int]):
    def show(self, debrief: Debrief, step: int, leader: str | None, *, whole: bool) -> None:
        """Those that are written, ride or end at a step; with a leader, only his."""
        states = {each.letter: each.state for each in debrief.steps[step].post}
        if whole:
            states = {number: each.fate for number, each in enumerate(debrief.letters)}
        letters = debrief.letters
        his = [n for n in states if leader in (None, letters[n].sender, letters[n].to)]
        self.border_title = f"{'All letters' if whole else 'Letters now'}: {len(his)}"
        self.fill([(n, _letter_row(letters[n], states[n])) for n in his])


def _letter_row(letter: Dispatch, state: str) -> Content:
    style = "bold $text-error" if state in ("lost", "captured") else "$quiet"
    return words(
        (f"{letter.sender_name} → {letter.to_name} ", "bold"),
        (f"{state}\n", style),
        f"  {shortened(wording.in_a_line(letter.text), 80)}",
    )


def letter_page(letter: Dispatch) -> Page:
    text = words(letter.text, (f"\n\n{letter.story}", "$text-accent"))
    return Page(f"{letter.sender_name} to {letter.to_name}", text)


class Events(Listing[Happening]):
    BORDER_TITLE = "What happened"

    def show(self, debrief: Debrief, step: int) -> None:
        self.fill([(each, words(each.text)) for each in debrief.steps[step].happened])


def dice_page(debrief: Debrief) -> Page:
    audit = debrief.audit
    rulings = [
        f"{game_clock.hour(debrief.briefing, each.clock)}  "
        + (f"{each.by}: {each.text}" if each.by else each.text)
        for each in (*debrief.overrides, *audit.forced)
    ]
    text = words(
        (audit.verdict, "bold"),
        "".join(f"\n{each}" for each in audit.faults),
        "\n",
        *((f"\nEarlier hash {each.dice_hash}", "$quiet") for each in audit.earlier),
        (f"\nHash {audit.dice_hash}\n\n", "$quiet"),
        "\n".join(rulings) or "The umpire overruled nothing, and no roll was forced.",
    )
    return Page("The dice and the umpire", text)
