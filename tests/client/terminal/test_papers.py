"""The player's papers, through real keys."""

import asyncio
import re

import pytest

from tests.support.terminal import sitting

pytestmark = pytest.mark.long


async def test_old_letters_are_searched_and_filtered_by_writer(server):
    async with server.seat("umpire") as umpire, server.seat("marchand") as marchand:
        await marchand.send("write Duval: The ford is deep.")
        await asyncio.gather(*(umpire.send(f"tell duval: Note {n}.") for n in range(205)))
    async with sitting(server, size=(80, 24)) as duval:
        await duval.say("write Leclerc: Mind the ford.")
        await duval.press("ctrl+s")
        await duval.sees("Every writer: 207 papers")
        await duval.press(*["pagedown"] * 5)
        await duval.until(lambda: len(duval.app.screen._papers) == 80)
        await duval.type("ford")
        await duval.sees("Every writer: 2 papers")
        await duval.press("tab")
        await duval.sees("Sent by you: 1 paper,")
        assert "your letter to Leclerc: Mind the ford." in duval.text()
        await duval.press("tab")
        await duval.sees("From Marchand: 1 paper,")
        await duval.press("enter")
        await duval.sees("The ford is deep.")
        await duval.press("escape", "escape")
        assert duval.app.screen is duval.board and duval.line == ""


async def test_the_desk_and_the_forces_say_how_things_stand(server):
    async with sitting(server, "marchand", size=(180, 50)) as him, server.seat("umpire") as umpire:
        await him.say("me: hold")
        await him.say("me: defend Westheim", "replaced by 2")
        await him.say("ask umpire: Is it wet?", "With the umpire: Is it wet?")
        await umpire.send("dismiss 1")
        await him.until(lambda: "will not answer 'Is it wet?'" in him.text_of(him.board.reply))
        await him.press("ctrl+r")
        await him.sees("not taken: Duval")
        await umpire.send("deadline 30h")
        await him.until(lambda: re.search(r"to \w{3} \d+ \w{3}, \d\d:\d\d", him.text()))
        await umpire.send("plant 3000 cavalry at 12,9 for marchand")
        await him.sees("Known enemy")
        assert re.search(r"Cool \d+", him.text_of(him.board.forces))
        await him.press("f3", "end", "enter")
        assert him.board.map.cursor == him.view.picture.contacts[-1].at

        async with server.seat("duval") as duval:
            await duval.send("Marchand: attack Aldenau")
            await umpire.send("resolve")
        await him.until(lambda: "Try comply" in him.text_of(him.board.dispatches))
        await him.press("f4")
        kinds = [getattr(each, "kind", None) for each in him.board.dispatches.items if each]
        for _ in range(kinds.index("order")):
            await him.press("down")
        await him.press("enter", "enter", "enter")
        await him.until(lambda: him.view.desk.written and not him.view.desk.to_comply_with)
        await him.until(lambda: "Try comply" not in him.text_of(him.board.dispatches))
