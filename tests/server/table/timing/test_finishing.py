"""The end of the evening, and games that are adjourned."""

import pytest

from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.timing.outages import Outage
from kriegsspiel_server.table.timing.timetable import Timetable
from tests.support.battle import Battle
from tests.support.serving import FakeClock, Server

HOUR, WEEK = 3600, 7 * 86_400


def evening(timetable=None):
    """It is midnight, and the game is to finish at two."""
    return Battle(read_source("alde"), timetable=timetable, finish_ms=2 * HOUR * 1000)


def deadline(game):
    closes = game.view("duval").status.deadline
    return closes and closes[11:16]


def test_the_umpire_lifts_it_or_moves_it():
    game = evening()
    assert "finishes at 02:00" in game.write("umpire", "deadline").text
    game.write("umpire", "finish off")
    assert (deadline(game), game.wait_until(3 * HOUR).window) == (None, 1)
    game.write("umpire", "finish by 05:30 Europe/Berlin")
    assert deadline(game) == "04:30"
    game.write("umpire", "finish in 30m")
    assert game.wait_until(3.5 * HOUR).view("duval").status.state == "over"


def test_moving_it_leaves_the_windows_own_deadline_alone():
    game = evening(Timetable(600)).wait_until(300)
    game.write("umpire", "finish in 5h")
    assert deadline(game) == "00:10"


@pytest.mark.parametrize("line", ["resume", "resolve"])
@pytest.mark.parametrize("timetable", [None, Timetable(600), Timetable(3 * HOUR)])
def test_a_game_that_was_paused_over_its_finish_does_not_end(line, timetable):
    game = evening(timetable)
    game.write("umpire", "pause")
    game.wait_until(2 * HOUR + 60).write("umpire", line)
    assert "no longer applies" in game.news("umpire")
    assert not game.wait_until(game.now + 60).play().running.table.over


def test_a_pulse_held_at_the_finish_ends_the_game_that_evening_and_not_next_week():
    for later, over in ((120, True), (WEEK, False)):
        game = evening()
        game.write("umpire", "review on")
        game.wait_until(2 * HOUR).wait_until(2 * HOUR + later).write("umpire", "publish")
        assert game.running.table.over == over


@pytest.mark.parametrize("timetable", [None, Timetable(240)])
async def test_an_adjourned_game_waits_for_its_players(tmp_path, timetable):
    clock = FakeClock("2027-01-04T20:00Z")
    finish = round((clock.now + 2 * HOUR) * 1000)
    async with Server(tmp_path, clock=clock, timetable=timetable, finish_ms=finish) as server:
        await server.stop()
        clock.now += WEEK
        await server.start()
        await server.run_until(clock.now + HOUR)
        async with server.seat("duval") as duval:
            status = duval.view.status
            assert (status.window, status.state, status.deadline) == (1, "writing", None)
            async with server.seat("hohenberg") as hohenberg:
                assert bool(hohenberg.view.status.deadline) == bool(timetable)
                await duval.send("ready")
                await hohenberg.send("ready")
                assert (hohenberg.view.status.window, hohenberg.view.status.result) == (2, None)


@pytest.mark.parametrize("line", ["resume", "deadline 4m", "resolve"])
def test_short_windows_wait_after_a_long_outage_unless_the_umpire_goes_on(line):
    game = Battle(read_source("alde"), timetable=Timetable(240))
    game.running.make_up_for(Outage(0, 12 * HOUR), 12 * HOUR)
    assert (game.wait_until(13 * HOUR).window, deadline(game)) == (1, None)
    game.write("umpire", line)
    assert deadline(game) == "13:04"


def test_a_restart_before_the_finish_keeps_it():
    game = evening(Timetable(240))
    game.running.make_up_for(Outage(0, 600), 600)
    assert deadline(game) == "00:14"
    assert game.running.table.session.finish_ms == 2 * HOUR * 1000
