"""All his letters, sent and received. The server searches them, and gives a page at a time."""

import asyncio

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.presentation import wording
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.overlays.notes import Notes
from kriegsspiel_client.terminal.overlays.overlay import Overlay, Page
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.text import counted, shortened
from kriegsspiel_shared.view import Paper

_PAUSE_SECONDS = 0.15
_EXCERPT = 180
_KEYS = "Type to search, Tab chooses the writer, ↑↓ Enter reads, Esc closes"


class Correspondence(Overlay):
    """The keys stay with the words that are sought, and work the list from there."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("tab", "writer(1)", priority=True),
        Binding("shift+tab", "writer(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("up", "move(-1)", priority=True),
        Binding("pagedown", "move(8)", priority=True),
        Binding("pageup", "move(-8)", priority=True),
        Binding("enter", "read", priority=True),
    ]

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self._writers, self._writer = [""], ""
        self._papers: list[Paper] = []
        self._total, self._fetching = 0, False
        self._sought = Input(placeholder="Words to search for", compact=True)
        self._heading = Static(markup=False)
        self._list = Listing[Paper]()
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        with self.frame("Letters, sent and received", _KEYS):
            yield from (self._sought, self._heading, self._list)

    def on_mount(self) -> None:
        self._search()

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        event.stop()
        self._search(pause=_PAUSE_SECONDS)

    def action_writer(self, step: int) -> None:
        now = self._writers.index(self._writer) if self._writer in self._writers else 0
        self._writer = self._writers[(now + step) % len(self._writers)]
        self._search()

    def action_move(self, step: int) -> None:
        if self._papers:
            wanted = (self._list.highlighted or 0) + step
            self._list.highlighted = max(0, min(wanted, len(self._papers) - 1))

    @on(OptionList.OptionHighlighted)
    def _reach_further_back(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index == len(self._papers) - 1 < self._total - 1 and not self._fetching:
            self._search(skip=len(self._papers))

    @on(OptionList.OptionSelected)
    def action_read(self) -> None:
        if not (paper := self._list.current):
            return
        briefing, view = self._connection.briefing, self._connection.view
        if (
            paper.letter
            and not briefing.spectator
            and (line := wording.offered(view, paper.letter))
        ):
            notes = Notes(briefing, [paper.letter], line)
            self.app.push_screen(notes, self._close_with)
        else:
            text = words(paper.text, (f"\n\n{paper.fate}" if paper.fate else "", "italic"))
            self.app.push_screen(Page(wording.paper_heading(briefing, view, paper), text))

    def _close_with(self, line: str | None) -> None:
        if line:
            self.dismiss(line)

    def _search(self, skip: int = 0, pause: float = 0) -> None:
        async def fetch() -> None:
            await asyncio.sleep(pause)
            found = await self._connection.search(self._sought.value, self._writer, skip)
            self._fetching = False
            if found is None:
                self._heading.update(words("The server did not answer. Try again in a moment."))
                return
            self._writers = ["", *(["me"] if self._connection.view.me else []), *found.writers]
            self._papers, self._total = [*self._papers[:skip], *found.papers], found.total
            self._draw(max(0, skip - 1))

        self._fetching = True
        self.run_worker(fetch, exclusive=True)  # type: ignore[arg-type]

    def _draw(self, highlighted: int) -> None:
        whose = {"": "Every writer", "me": "Sent by you"}.get(self._writer, f"From {self._writer}")
        count = f": {counted(self._total, 'paper')}, the latest first"
        self._heading.update(words((whose, "bold $text-accent"), (count, "$quiet")))
        rows = [(paper, self._row(paper)) for paper in self._papers]
        self._list.fill(rows or [(None, words(("Nothing is found.", "$quiet")))])
        self._list.highlighted = highlighted if rows else None

    def _row(self, paper: Paper) -> Content:
        heading = wording.paper_heading(self._connection.briefing, self._connection.view, paper)
        return words(
            (f"{heading}: ", "bold $text-secondary" if paper.letter else "bold"),
            shortened(" ".join(paper.text.split()), _EXCERPT),
            (f" — {paper.fate}" if paper.fate else "", "italic $quiet"),
        )
