"""The briefing that opens a game, and the result that ends it."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from kriegsspiel_client.presentation import wording
from kriegsspiel_client.terminal.overlays.overlay import Overlay, Page
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.view import UMPIRE, Briefing, Result


def briefing_text(briefing: Briefing) -> Content:
    situation, orders = (wording.paragraphs(text) for text in (briefing.situation, briefing.orders))
    you_are, heading = briefing.display.phrases.you_are, "bold $text-accent"
    own = words((you_are, heading), " " + "\n\n".join(orders))
    victory = words(("Victory. ", heading), briefing.victory)
    return Content("\n\n").join([*map(words, situation), own, victory])


class BriefingPage(Overlay):
    """The briefing, and a few lines to try. To start typing is to begin."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, briefing: Briefing, *, note_follows: bool = False) -> None:
        super().__init__()
        self._briefing, self.note_follows = briefing, note_follows
        self._suggestions = () if briefing.spectator or note_follows else briefing.suggestions

    def compose(self) -> ComposeResult:
        briefing = self._briefing
        how = briefing.display.phrases.how_to_play
        how += " Try one:" if self._suggestions else ""
        if briefing.spectator:
            how = "You may look about, but not write."
        elif briefing.seat == UMPIRE:
            how = "Try:"
        keys = "Enter goes on" if self.note_follows else "↑↓ and Enter to choose, Esc to begin"
        last = "  Read the note that is waiting" if self.note_follows else "  Look at the map first"
        with self.frame(briefing.title, keys):
            with VerticalScroll():
                yield Static(briefing_text(briefing), markup=False)
            yield Static(words((how, "bold")), classes="lead")
            lines = [words(f"  {line}") for line in self._suggestions]
            yield OptionList(*lines, words(last), markup=False, compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.dismiss((*self._suggestions, None)[event.option_index])


def result_page(briefing: Briefing, result: Result) -> Page:
    own = None if briefing.spectator else result.sides.get(briefing.side or "")
    verdict = own.verdict if own and own.verdict else briefing.display.phrases.game_over
    text = words(
        (verdict.upper(), "bold $text-accent"),
        (f"\n\n{result.text}\n\n", "bold"),
        "\n".join(wording.result_lines(result)),
        ("\n\nF12, or the line debrief, uncovers the map.", "bold $text-accent"),
        (" Ctrl+Q leaves.", "$quiet"),
    )
    return Page(briefing.title, text)
