"""The line on which everything is written, with its history and its completions."""

import asyncio

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.terminal.reading import Reading
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.messages import Picked
from kriegsspiel_shared.text import harmless

_WAIT_SECONDS = 2
_PAUSE_SECONDS = 0.04


class _UnreadWords(Highlighter):
    def __init__(self, reading: Reading) -> None:
        self._reading = reading

    def highlight(self, text: Text) -> None:
        for span in self._reading.unread_in(text.plain):
            text.stylize("bold reverse" if span.weighty else "underline", span.start, span.end)


class OrderLine(Input):
    BINDINGS = [
        Binding("enter", "submit", "Send"),
        Binding("tab", "complete", "Complete / Map"),
        Binding("up", "recall(-1)", show=False),
        Binding("down", "recall(1)", show=False),
    ]

    class Offered(Message):
        """The completions have changed."""

        def __init__(self, options: tuple[str, ...], chosen: int | None) -> None:
            super().__init__()
            self.options, self.chosen = options, chosen

    def __init__(self, connection: Connection, reading: Reading) -> None:
        super().__init__(select_on_focus=False, compact=True, highlighter=_UnreadWords(reading))
        self._connection, self._reading = connection, reading
        self._words = ""
        self._explained: str | None = None
        """A line of which the reply says enough, so that it needs no preview."""
        self._pause: Timer | None = None
        self._history: list[str] = []
        self._recalled, self._draft = 0, ""
        # The line that the options were offered for, and the one that Tab last made of it.
        self._asked: str | None = None
        self._made: str | None = None
        self._stem, self._chosen = "", -1
        self._options: tuple[str, ...] = ()

    def validate_value(self, value: str) -> str:
        return harmless(value).replace("\n", " ")

    def write(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(self.value)

    @property
    def words(self) -> str:
        """What he first typed, if the line began as a proposal."""
        return self._words if self._recalled == len(self._history) else ""

    def put(self, line: str, words: str, *, explained: bool = False) -> None:
        self.take()
        self.write(line)
        self._words, self._explained = words, self.value if explained else None

    def replace(self, text: str, start: int, end: int) -> None:
        if abs(end - start) >= len(self.value):
            self._words = ""
        super().replace(text, start, end)

    def clear(self) -> None:
        self.value = self._words = ""
        self._explained = None

    def take(self) -> str:
        """Empty the line into its history."""
        line = self.value
        self.clear()
        if self._recalled < len(self._history):
            self.remember(self._draft)
        self.remember(line)
        return line

    def replace_line(self, text: str) -> None:
        """What it overwrites goes into the history."""
        if not text.startswith(self.value.rstrip()):
            self.take()
        self.write(text)

    async def pick(self, spot: Hex, start: Hex | None = None, named: str = "") -> Picked | None:
        """What he types while the server answers is kept. After any other change, it asks again."""
        asked, cursor = self.value, self.cursor_position
        picked = await self._connection.pick(asked, spot, cursor, start, named)
        if picked is None:
            return None
        typed = self.value[cursor : cursor + len(self.value) - len(asked)]
        if self.value != asked[:cursor] + typed + asked[cursor:]:
            return await self.pick(spot, start, named)
        cursor = len(picked.line) if picked.cursor is None else picked.cursor
        self.value = picked.line[:cursor] + typed + picked.line[cursor:]
        self.cursor_position = cursor + len(typed)
        self._explained = self.value if picked.whole else None
        return picked

    def remember(self, line: str) -> None:
        if line.strip() and self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled = len(self._history)

    def action_recall(self, step: int) -> None:
        if self._recalled == len(self._history):
            self._draft = self.value
        self._recalled = max(0, min(len(self._history), self._recalled + step))
        self.write([*self._history, self._draft][self._recalled])

    async def on_key(self, event: events.Key) -> None:
        if self.value == self._reading.line and self._reading.takes(event.key):
            event.prevent_default()
            event.stop()
            self.refresh()
        elif event.character == "?" and not self.value:
            event.prevent_default()
            event.stop()
            await self.run_action("app.help")

    def on_paste(self, event: events.Paste) -> None:
        """A paste of several lines is kept whole; Textual would keep only the first."""
        event.text = " ".join(event.text.splitlines())

    def preview(self) -> None:
        wanted = self.screen.focused is self and self.value != self._explained
        self._reading.follow(self.value if wanted else "")

    def on_input_changed(self) -> None:
        if self.value != self._reading.line:
            self.preview()
        if self.value != self._made:
            self._made = None
            if self._pause:
                self._pause.stop()
            self._pause = self.set_timer(_PAUSE_SECONDS, self._fetch_aside)

    def _fetch_aside(self) -> None:
        self.run_worker(self._fetch(), group="completion")

    async def _fetch(self) -> None:
        line = self.value
        reply = await self._connection.complete(line) if line else None
        if line == self.value:
            self._asked, self._chosen = line, -1
            self._stem = line[: reply.start] if reply else line
            self._options = reply.options if reply else ()
            self.post_message(self.Offered(self._options, None))

    async def action_complete(self) -> None:
        """Tab takes the first option, and again the next. On an empty line it moves on."""
        if self.value not in (self._asked, self._made):
            # No other key is read meanwhile, not even Ctrl+Q.
            try:
                await asyncio.wait_for(self._fetch(), _WAIT_SECONDS)
            except TimeoutError:
                return
        if not self._options:
            await self.run_action("app.next_pane(1)")
            return
        self._chosen = (self._chosen + 1) % len(self._options)
        made = self.validate_value(self._stem + self._options[self._chosen])
        # With only one option there is nothing to go round, so what may follow it is offered.
        self._made = made if len(self._options) > 1 else None
        self.write(made)
        self.post_message(self.Offered(self._options, self._chosen))
