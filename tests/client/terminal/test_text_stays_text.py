"""Markup and escape codes in every name and letter, shown in every widget."""

import re

import pytest

from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.hostile_text import NASTY, SHOWN, nasty_scenario
from tests.support.serving import Server
from tests.support.terminal import sitting


def shows_it(player, widget=None, *, whole=True):
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", player.text())
    assert not any(s.style and "@click" in s.style.meta for strip in player.strips() for s in strip)
    text = player.text_of(widget) if widget else player.text()
    assert (SHOWN if whole else SHOWN[:9]) in text


@pytest.mark.long
async def test_in_every_widget(tmp_path):
    async with (
        Server(tmp_path, nasty_scenario()) as server,
        sitting(server, "blue", size=(250, 60), begin=False) as player,
        server.seat("umpire") as umpire,
    ):
        board = player.board
        shows_it(player, player.app.screen.query_one("VerticalScroll Static"))
        shows_it(player, player.app.screen.query_one("OptionList"))
        await player.press("enter")
        shows_it(player, board.line)
        await player.press("enter")
        await player.sees("is commanded this pulse")
        for widget in (board.status, board.reply, board.legend):
            shows_it(player, widget)
        for widget in (board.map, board.forces, board.desk):
            shows_it(player, widget, whole=False)
        await player.type("N")
        await player.until(lambda: "Tab" in player.text_of(board.hints))
        shows_it(player, board.hints)
        await player.press("escape")
        await player.click(Hex(6, 5))
        shows_it(player, board.notes)
        await player.press("escape", "escape", "ctrl+l")
        shows_it(player, player.app.screen.query_one("Select"))
        await player.press("escape", "f1", "right")
        shows_it(player, player.app.screen.query_one("#page"))
        await player.press("escape")
        await umpire.send(f"tell blue: {NASTY}\n{NASTY}")
        await player.sees("from the umpire")
        shows_it(player, board.dispatches)
        await player.press("f4", "enter")
        shows_it(player, player.app.screen.query_one("Static"))
        await player.press("escape")
        await player.say("concede confirm", "DEFEAT")
        shows_it(player, player.app.screen.query_one("Static"))
        await player.press("escape", "f12")
        await player.until(lambda: type(player.app.screen).__name__.startswith("Debrief"))
        shows_it(player, whole=False)
