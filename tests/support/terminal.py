"""The full-screen client, with real keys and a real server."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

from attrs import evolve
from textual import events

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.terminal.app import Terminal
from kriegsspiel_client.terminal.theme import Look


class Sitter:
    def __init__(self, pilot):
        self.pilot, self.app, self.board = pilot, pilot.app, pilot.app.board
        self.bells = 0
        self.app.bell = self._ring

    def _ring(self):
        self.bells += 1

    @property
    def view(self):
        return self.app.connection.view

    @property
    def line(self):
        return self.board.line.value

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self._picks_answered()

    async def _picks_answered(self):
        if self.board.picking.locked():
            await self.until(lambda: not self.board.picking.locked())
            await self.pilot.pause()

    async def type(self, text):
        """The same key events as `press`, without its wait after each."""
        for character in text:
            self.app.post_message(events.Key(character if character != " " else "space", character))
        await self.pilot.pause()

    async def say(self, line, answer="✓"):
        await self.type(line)
        await self.press("enter")
        await self.sees(answer)

    async def click(self, spot):
        await self.pilot.click(self.board.map, self.board.map.offset_of(spot))
        await self.pilot.pause()
        await self._picks_answered()

    def strips(self):
        return self.app.screen._compositor.render_strips()

    def text(self):
        return "\n".join(strip.text for strip in self.strips())

    def text_of(self, widget):
        """What a widget shows, with its line breaks and border taken out."""
        box = widget.content_region
        rows = self.strips()[box.y : box.bottom]
        return " ".join(" ".join(row.crop(box.x, box.right).text for row in rows).split())

    async def until(self, test):
        try:
            async with asyncio.timeout(20):
                while not test():
                    await self.pilot.pause(0.02)
        except TimeoutError:
            raise AssertionError(f"It did not happen. The screen:\n{self.text()}") from None

    async def sees(self, words):
        await self.until(lambda: words in self.text())


def joined(server, code):
    return Connection(evolve(server.invitation("umpire"), code=code))


@asynccontextmanager
async def sitting(
    server, seat="duval", size=(120, 40), look=Look.DARK, begin=True, code=None, rest=0
):
    """`rest` is how long the keys that play a pulse ignore a second press."""
    async with (
        AsyncExitStack() as patches,
        joined(server, code) if code else server.seat(seat) as connection,
        Terminal(connection, look).run_test(size=size) as pilot,
    ):
        patches.enter_context(patch("kriegsspiel_client.terminal.repeat_guard.REST_SECONDS", rest))
        sitter = Sitter(pilot)
        await sitter.until(lambda: sitter.app.screen is not sitter.board)
        if begin:
            await sitter.press("escape")
        yield sitter


def code_in(answer):
    """The code that an umpire's line has issued."""
    assert answer.ok, answer.text
    return re.findall(r"\b\w{4}-\w{4}-\w{4}\b", answer.text)[-1]
