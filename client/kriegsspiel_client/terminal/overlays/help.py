"""The keys, the legend, the briefing again, and the rules as the server tells them."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static, Tab, Tabs

from kriegsspiel_client.terminal.atlas.legend import legend
from kriegsspiel_client.terminal.look import Look, words
from kriegsspiel_client.terminal.overlays.briefing import briefing_text
from kriegsspiel_client.terminal.overlays.overlay import Overlay
from kriegsspiel_shared.view import UMPIRE, Briefing

_PLAYER = (
    ("Ctrl+R", "you are ready; again, you are not"),
    ("Ctrl+Z", "take back your last line"),
    ("Ctrl+L", "write a letter to another player"),
)
_UMPIRE = (
    ("Ctrl+R", "put 'resolve' on the line"),
    ("Ctrl+O", "look through each seat's eyes in turn"),
    ("Ctrl+L", "tell a leader something"),
)
_KEYS = (
    ("Enter", "send the line; ↑ and ↓ bring back earlier ones"),
    ("Tab", "complete a word; on an empty line, go to the next pane"),
    ("F2 F3 F4 F5", "the map, forces, dispatches, desk"),
    ("Esc", "back to the order line; there, clear it"),
    ("Ctrl+T, Ctrl+Q", "light or dark; leave (the game is kept)"),
)
_MAP = (
    ("Enter or click", "pick a unit, then a place, and the order is written"),
    ("arrows", "move the cursor; with Shift, faster"),
    ("right click", "only look; drag to scroll"),
    ("Ctrl+N, P, E", "the next unit, place, enemy"),
    ("+ - PgUp PgDn", "zoom in and out"),
    ("* F6, > F7", "show your radius; your orders' routes"),
)


class Help(Overlay):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,tab", "turn(1)", priority=True),
        Binding("left,shift+tab", "turn(-1)", priority=True),
        Binding("question_mark,f1", "dismiss(None)"),
    ]

    def __init__(self, briefing: Briefing, look: Look, topic: str) -> None:
        super().__init__()
        self._pages = {
            "keys": _keys(_UMPIRE if briefing.seat == UMPIRE else _PLAYER),
            **{name: words(text) for name, text in briefing.help.items()},
            "legend": legend(briefing, look, 74),
            "briefing": briefing_text(briefing),
        }
        self._topic = topic

    def compose(self) -> ComposeResult:
        tabs = [Tab(words(name.title()), id=f"page{n}") for n, name in enumerate(self._pages)]
        with self.frame("Help", "←→ turn the page, Esc closes"):
            yield Tabs(*tabs, active=f"page{list(self._pages).index(self._topic)}")
            with VerticalScroll():
                yield Static(self._pages[self._topic], markup=False, id="page")

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        number = int((event.tab.id or "page0").removeprefix("page"))
        self.query_one("#page", Static).update(list(self._pages.values())[number])

    def action_turn(self, step: int) -> None:
        tabs = self.query_one(Tabs)
        tabs.action_next_tab() if step > 0 else tabs.action_previous_tab()


def _keys(own: tuple[tuple[str, str], ...]) -> Content:
    def table(rows: tuple[tuple[str, str], ...]) -> list[Content]:
        return [words((f"{keys:16}", "bold $text-accent"), meaning) for keys, meaning in rows]

    return Content("\n").join([*table(own + _KEYS), words(("\nOn the map", "bold")), *table(_MAP)])
