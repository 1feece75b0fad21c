"""How the order line is read, shown just above it, and the choice among proposed readings."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.presentation.choices import Choice, left_out
from kriegsspiel_client.presentation.fronts import Line
from kriegsspiel_client.presentation.wording import in_a_line
from kriegsspiel_client.terminal.repeat_guard import RepeatGuard
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.proposals import Proposal, Span
from kriegsspiel_shared.protocol.answer_codes import Code

_PAUSE_SECONDS = 0.15
_MID_WORD_SECONDS = 0.8
_OUR_OWN = ("quit", "exit", "debrief")
_KEYS = "Enter or a digit sends · ↑↓ move · Tab edits · Esc goes back"


class Reading(OptionList, can_focus=False):
    """It floats over the board, so that the map keeps its size. The order line gives it keys."""

    class Changed(Message):
        pass

    @dataclass
    class Drawn(Message):
        """The fronts that a line draws."""

        line: str
        fronts: tuple[Line, ...]

    @dataclass
    class Chosen(Message):
        choice: Choice
        to_edit: bool

    def __init__(self, connection: Connection) -> None:
        super().__init__(markup=False)
        self._connection = connection
        self.choices: Sequence[Choice] = ()
        self.line = ""
        """What is being read, or chosen for."""
        self._read, self._proposals = "", tuple[Proposal, ...]()
        self._asking = asyncio.Lock()
        self._repeat_guard = RepeatGuard()
        self.display = False

    def unread_in(self, line: str) -> tuple[Span, ...]:
        current = line == self._read and self._proposals
        return self._proposals[(self.highlighted or 1) - 1].spans if current else ()

    def follow(self, line: str) -> None:
        """Closes any choice, and previews the line once he pauses."""
        self.line = line
        if self.choices or not line:
            self.show()
        if line:
            self.run_worker(self._preview(line))

    async def _preview(self, line: str) -> None:
        def wanted() -> bool:
            return line == self.line and not self.choices

        await asyncio.sleep(_PAUSE_SECONDS)
        async with self._asking:
            asks = wanted() and line.strip().lower() not in _OUR_OWN
            found = await self._connection.preview(line) if asks else None
        if not wanted():
            return
        self.post_message(self.Drawn(line, found.drawn if found else ()))
        if found and found.proposals:
            self.show(words(("Not exact. Enter lets you choose:", "$quiet")), found.proposals, line)
        elif found and found.text and found.code == Code.ACCEPTED:
            self.show(words(("= ", "bold $text-success"), found.text))
        else:
            if not line.endswith(" "):
                self.show()
                await asyncio.sleep(_MID_WORD_SECONDS)
            if wanted():
                self.show(words((in_a_line(found.text) if found else "", "$quiet")))
                self.add_class("-fault")

    def show(
        self, heading: Content | None = None, proposals: Sequence[Proposal] = (), line: str = ""
    ) -> None:
        """The heading is row 0, so each proposal's row is its number."""
        self.choices, self._read, self._proposals = (), line, tuple(proposals)
        if heading:
            rows = (Option(_row(*each)) for each in enumerate(proposals, start=1))
            self.set_options([Option(heading, disabled=True), *rows])
        self.display = bool(heading)
        self.set_classes("-proposing" if proposals else "")
        self.border_subtitle = None
        self.post_message(self.Changed())

    def offer(self, heading: Content, choices: Sequence[Choice], line: str) -> None:
        self.show(heading, [choice.proposal for choice in choices], line)
        self.choices, self.line, self.highlighted = choices, line, 1
        self.add_class("-choosing")
        self.border_subtitle = words(_KEYS)
        self._repeat_guard.start()

    def takes(self, key: str) -> bool:
        """Whether the key was one of an open choice's."""
        if not self.choices:
            return False
        now, count = self.highlighted or 1, len(self.choices)
        if key in ("up", "down"):
            self.highlighted = (now if key == "down" else now - 2) % count + 1
        elif key == "tab":
            self._choose(now, to_edit=True)
        elif key == "enter" or key in map(str, range(1, count + 1)):
            self._choose(now if key == "enter" else int(key))
        else:
            self.follow(self.line)
            return key == "escape"
        return True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.choices:
            self._choose(event.option_index)
        else:
            self.post_message(self.Changed())

    def _choose(self, number: int, *, to_edit: bool = False) -> None:
        if to_edit or self._repeat_guard.allows_a_press():
            self.post_message(self.Chosen(self.choices[number - 1], to_edit=to_edit))
            self.follow("")
        else:
            self.border_subtitle = words("Too quick: read it, and press again · Esc goes back")


def _row(number: int, proposal: Proposal) -> Content:
    unread = [
        (text, "bold reverse $text-warning" if weighty else "$quiet")
        for text, weighty in left_out(proposal)
    ]
    orders = "\n  ".join(proposal.lines)
    return words((f"{number} ", "bold $text-accent"), orders, "\n  " if unread else "", *unread)
