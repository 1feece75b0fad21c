"""A key that is struck twice acts once, and nothing that is typed is lost."""

import asyncio

import pytest

from kriegsspiel_client.terminal.repeat_guard import REST_SECONDS
from kriegsspiel_server.table.timing.timetable import Timetable
from tests.support.serving import FakeClock, Server
from tests.support.terminal import sitting

LONG_REST = 1000 * REST_SECONDS
"""So that no slow machine can come between two presses."""


async def settled(sitter):
    await sitter.pilot.pause()
    await sitter.app.connection.complete("")
    await sitter.pilot.pause()


async def test_ready_struck_twice_plays_one_pulse(tmp_path):
    async with (
        Server(tmp_path, computer=("hohenberg",)) as server,
        sitting(server, rest=LONG_REST) as duval,
    ):
        await duval.press("ctrl+r")
        await duval.sees("It is 07:20")
        await duval.press("ctrl+r")
        await settled(duval)
        assert (duval.view.status.window, duval.view.desk.ready) == (2, False)


async def test_ready_meant_for_the_last_window_does_not_count_in_this_one(server):
    async with sitting(server, rest=LONG_REST) as duval, server.seat("umpire") as umpire:
        await umpire.send("resolve")
        await duval.sees("It is 07:20")
        await duval.press("ctrl+r")
        await settled(duval)
        assert not duval.view.desk.ready


async def test_the_key_works_again_after_its_rest(server):
    async with sitting(server, rest=0.05) as duval:
        for ready in (True, False):
            await duval.press("ctrl+r")
            await duval.until(lambda ready=ready: duval.view.desk.ready == ready)
            await asyncio.sleep(0.1)


async def test_a_pulse_that_has_only_just_been_held_is_not_published(server):
    async with sitting(server, "umpire", rest=LONG_REST) as umpire:
        await umpire.say("review on")
        await umpire.say("resolve", "HELD")
        await umpire.press("ctrl+g")
        await settled(umpire)
        assert umpire.view.status.state == "review"


async def test_ending_asks_first_and_a_second_enter_says_no(server):
    async with sitting(server, "umpire") as umpire:
        await umpire.say("end red", "End the game?")
        await umpire.press("enter")
        await settled(umpire)
        assert umpire.view.status.result is None
        await umpire.press("up", "enter", "y")
        await umpire.sees("F12")
        async with server.seat("umpire") as other:
            await other.send("rewind 1")
        await umpire.sees("The game has been turned back")
        assert umpire.app.screen is umpire.board


@pytest.mark.long
async def test_a_letter_that_is_taken_back_is_a_draft_again_and_is_printed_on_leaving(server):
    async with sitting(server, "hohenberg") as player:
        await player.say("write Lindner: Hold the mill.")
        await player.press("ctrl+r")
        async with server.seat("umpire") as umpire:
            await umpire.send("resolve")
        await player.sees("It is 07:20")
        await player.say("write Weiss: Come at once.")
        await player.say("cancel 1", "Your draft is kept")
        await player.type("Weiss: att")
        assert player.app.unsent_text() == ["To weiss: Come at once.", "Weiss: att"]
        await player.press("ctrl+l")
        await player.sees("To Weiß")
        assert "Come at once." in player.text()


@pytest.mark.long
async def test_a_line_that_is_overwritten_can_be_brought_back(server):
    async with sitting(server) as duval:
        await duval.say("Marchand: hold")
        await duval.type("Leclerc: march to South")
        await duval.press("ctrl+z")
        assert duval.line == "cancel 1"
        await duval.press("up")
        assert duval.line == "Leclerc: march to South"


async def test_the_screen_says_when_the_umpire_is_at_work(server):
    async with sitting(server) as duval, server.seat("umpire") as umpire:
        for line in ("review on", "deadline 5m", "resolve"):
            await umpire.send(line)
        await duval.sees("The umpire is at work")
        await duval.until(lambda: " left" not in duval.text_of(duval.board.status))
        assert not duval.app.check_action("ready", ())


async def test_a_relieved_player_is_told_who_has_his_seat_and_takes_it_back(tmp_path):
    clock = FakeClock("2027-01-04T07:00Z")
    async with (
        Server(tmp_path, clock=clock, timetable=Timetable(60), absent_after=1) as server,
        sitting(server) as duval,
    ):
        await server.run_until(clock.now + 61)
        await duval.sees("The computer plays your seat")
        await duval.sees("The computer's desk")
        assert "✓ Ready" not in duval.text()
        await duval.press("ctrl+r")
        await duval.sees("gives you back")
        assert (duval.view.desk.played_by, duval.view.desk.ready) == ("person", False)
