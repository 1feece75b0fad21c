"""The keys, the legend, the briefing again, and the rules as the server tells them."""

from collections.abc import Iterable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from kriegsspiel_client.presentation.columns import folded
from kriegsspiel_client.terminal.map.legend import legend
from kriegsspiel_client.terminal.overlays.briefing import briefing_text
from kriegsspiel_client.terminal.overlays.overlay import Overlay
from kriegsspiel_client.terminal.scales import style_for
from kriegsspiel_client.terminal.theme import Look, flowed, words
from kriegsspiel_shared.view import UMPIRE, Briefing

_ROOM = 74
_PLAYER = (
    ("Ctrl+R", "you are ready; again, you are not"),
    ("Ctrl+Z", "take back your last line"),
    ("Ctrl+L", "write a letter to another player"),
)
_UMPIRE = (
    ("Ctrl+K", "forms for what has the cursor, or else for the game"),
    ("Ctrl+G", "publish the pulse that is held"),
    ("Ctrl+R, Ctrl+Z", "write 'resolve', or 'resolve again' if held; 'undo'"),
    ("F9", "the review: Enter rewords, Del strikes, Space reads"),
    ("F9 again", "what happened: Enter asks why"),
    ("F8", "the queue: Enter deals with it, Del dismisses"),
    ("F5", "the seats: Enter shows one's desk and picture"),
    ("Ctrl+O", "each seat's picture in turn; Esc, the truth again"),
    ("Ctrl+Y", "lay that picture over the truth, or show it alone"),
    ("Ctrl+L", "tell a leader something"),
)
_WRITING = (
    ("Enter", "send the line; ↑ and ↓ bring back earlier ones"),
    ("1 2 3, Tab", "when readings are proposed: send one; edit it"),
    ("Tab", "complete a word; on an empty line, go to the next pane"),
    ("Esc", "back to the order line; there, clear it"),
)
_PANES = ("F2 F3 F4", "the map, forces and known enemy, dispatches")
_SEARCH = ("Ctrl+S", "search all the letters, sent and received")
_LEAVING = ("Ctrl+T, Ctrl+Q", "light or dark; leave (the game is kept)")
_MAP = (
    ("Enter or click", "pick a unit, then a place, and the order is written"),
    ("arrows", "move the cursor; with Shift, faster"),
    ("right click", "only look; drag to scroll"),
    ("Ctrl+N, P, E", "the next unit, place, enemy"),
    ("+ - PgUp PgDn", "zoom in and out"),
)
_FRONT = ("Ctrl+F", "after a unit: pick two ends, or drag, to draw his front")


class HelpTabs(Static):
    """They run on to further lines, so that every topic is in sight."""

    ALLOW_SELECT = False

    def show(self, topics: Iterable[str], active: str) -> None:
        def tab(topic: str) -> Content:
            style = "bold reverse $text-accent" if topic == active else "$quiet"
            label = words((f" {topic.capitalize()} ", style))
            return label.stylize(Style.from_meta({"topic": topic}))

        self.update(Content("\n").join(flowed(map(tab, topics), "", _ROOM)))


class Help(Overlay):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [
        Binding("right,tab", "turn(1)", priority=True),
        Binding("left,shift+tab", "turn(-1)", priority=True),
        Binding("question_mark,f1", "dismiss(None)"),
    ]

    def __init__(self, briefing: Briefing, look: Look, topic: str) -> None:
        super().__init__()
        self._pages = {
            "keys": _keys(briefing),
            **{name: words("\n".join(folded(text, _ROOM))) for name, text in briefing.help.items()},
            "legend": legend(briefing, look, _ROOM),
            "briefing": briefing_text(briefing),
        }
        self._topic = topic if topic in self._pages else next(iter(briefing.help), "keys")

    def compose(self) -> ComposeResult:
        with self.frame("Help", "←→ turn the page, Esc closes"):
            yield HelpTabs()
            with VerticalScroll():
                yield Static(markup=False, id="page")

    def on_mount(self) -> None:
        self._open(self._topic)

    def on_click(self, event: events.Click) -> None:
        if topic := event.style.meta.get("topic"):
            self._open(topic)

    def action_turn(self, step: int) -> None:
        topics = list(self._pages)
        self._open(topics[(topics.index(self._topic) + step) % len(topics)])

    def _open(self, topic: str) -> None:
        self._topic = topic
        self.query_one(HelpTabs).show(self._pages, topic)
        self.query_one("#page", Static).update(self._pages[topic])
        self.query_one(VerticalScroll).scroll_home(animate=False)


def _keys(briefing: Briefing) -> Content:
    def table(rows: tuple[tuple[str, str], ...]) -> list[Content]:
        return [words((f"{k:16}", "bold $text-accent"), reworded.get(k, use)) for k, use in rows]

    reworded = style_for(briefing).key_help
    own: tuple[tuple[str, str], ...] = (
        *_PLAYER,
        *_WRITING,
        _PANES,
        ("F5", "the desk"),
        _SEARCH,
        _LEAVING,
    )
    if briefing.spectator:
        own = (_PANES, _SEARCH, _LEAVING)
    elif briefing.seat == UMPIRE:
        own = (*_UMPIRE, *_WRITING, _PANES, _SEARCH, _LEAVING)
        reworded = {keys: use for keys, use in reworded.items() if keys not in dict(_UMPIRE)}
    lines = "routes and fronts" if briefing.display.draws_fronts else "your orders' routes"
    layers = "* F6, > F7", f"show {briefing.display.phrases.reach}; {lines}"
    picks = (_MAP[0], _FRONT) if briefing.display.draws_fronts else _MAP[:1]
    on_map = (*(() if briefing.spectator else picks), *_MAP[1:], layers)
    return Content("\n").join([*table(own), words(("\nOn the map", "bold")), *table(on_map)])
