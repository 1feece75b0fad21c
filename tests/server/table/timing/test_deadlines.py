import asyncio
import time
from types import SimpleNamespace

import pytest

from kriegsspiel_server.table.timing.outages import Outage
from tests.support.battle import alde

NOON = 43_200


def deadline(game):
    closes = game.view("duval").status.deadline
    return closes and closes[11:19]


def timed(line="deadline 5m"):
    game = alde()
    game.now = NOON
    game.write("umpire", line)
    return game


@pytest.mark.parametrize(
    ("typed", "closes"),
    [("90s", "12:01:30"), ("5m", "12:05:00"), ("1h30m", "13:30:00"), ("2 Minutes", "12:02:00")],
)
def test_a_deadline_runs_from_when_it_is_set(typed, closes):
    assert deadline(timed(f"deadline {typed}")) == closes


@pytest.mark.parametrize("typed", ["5", "0s", "-5m", "1.5h", "soon", "999d"])
def test_a_bad_one_is_refused(typed):
    assert not alde().say("umpire", f"deadline {typed}").ok


def test_at_the_deadline_what_is_written_counts_and_the_next_window_gets_the_same_time():
    game = timed()
    game.write("duval", "Marchand: march to Stone Bridge")
    assert game.wait_until(NOON + 299).window == 1
    assert (game.wait_until(NOON + 300).window, game.at("b1")) == (2, "15,10")
    assert deadline(game) == "12:10:00"


def test_a_window_that_closes_early_starts_the_next_ones_time():
    game = timed().wait_until(NOON + 60)
    assert deadline(game.play()) == "12:06:00"


def test_a_pause_stops_the_time():
    game = timed().wait_until(NOON + 60)
    game.write("umpire", "pause", "pause")
    assert (game.wait_until(NOON + 600).window, deadline(game)) == (1, None)
    game.write("umpire", "resume", "resume")
    assert deadline(game) == "12:14:00"


def test_off_ends_it():
    game = timed()
    game.write("umpire", "deadline off")
    assert (game.wait_until(NOON + 600).window, deadline(game)) == (1, None)


def test_one_that_passed_while_no_server_had_the_game_gives_the_window_its_time_again():
    game = timed()
    game.running.make_up_for(Outage(NOON, NOON + 3600), NOON + 3600)
    assert (game.window, deadline(game)) == (1, "13:05:00")


async def test_a_real_server_closes_the_window_by_itself(server):
    async with server.seat("umpire") as umpire:
        await umpire.send("deadline 1s")
        await asyncio.wait_for(umpire.wait_until(lambda view: view.status.window == 2), 20)


async def test_a_restart_does_not_move_it_and_a_wrong_clock_does_not_mislead(server, monkeypatch):
    fast = SimpleNamespace(time=lambda: time.time() + 5000, monotonic=time.monotonic)
    monkeypatch.setattr("kriegsspiel_client.connection.time", fast)
    async with server.seat("umpire") as umpire:
        await umpire.send("deadline 1h")
    await server.stop()
    await server.start()
    async with server.seat("duval") as duval:
        assert duval.view.status.deadline == umpire.view.status.deadline
        assert 3500 < duval.seconds_left() <= 3601
