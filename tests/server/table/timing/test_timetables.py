from datetime import UTC, datetime

import pytest

from kriegsspiel_server.table.timing.outages import Outage
from tests.support.battle import alde, foot
from tests.support.campaign import campaign
from tests.support.serving import moment

HOUR = 3600


def timed(line, now, game=None):
    game = game or alde()
    game.now = moment(now)
    game.write("umpire", "absent never", f"deadline {line}")
    return game


def closes(game):
    return game.running.table.session.closes_ms / 1000


def deadlines(game, count):
    """Each in UTC, as they come when nobody is ready."""
    found = []
    for _ in range(count):
        found.append(f"{datetime.fromtimestamp(closes(game), UTC):%a %d %H:%M}")
        window = game.wait_until(closes(game) - 1).window
        assert game.wait_until(closes(game)).window == window + 1
    return found


@pytest.mark.parametrize(
    ("line", "now", "expected"),
    [
        # Berlin's clocks go forward on 28 March 2027, and back on 31 October.
        ("20:00 Europe/Berlin", "2027-03-26T20:00Z", ["Sat 27 19:00", "Sun 28 18:00"]),
        ("8pm in europe/berlin", "2027-10-29T20:00Z", ["Sat 30 18:00", "Sun 31 19:00"]),
        ("2:30 Europe/Berlin", "2027-03-27T02:00Z", ["Sun 28 01:30", "Mon 29 00:30"]),
        ("02:30 Europe/Berlin", "2027-10-30T01:00Z", ["Sun 31 00:30", "Mon 01 01:30"]),
        ("08:00 and 20:00 UTC", "2027-01-04T07:00Z", ["Mon 04 20:00", "Tue 05 08:00"]),
        ("20:00 UTC except Sat, Sun", "2027-01-07T21:00Z", ["Fri 08 20:00", "Mon 11 20:00"]),
        ("20:00 UTC except 2027-01-05", "2027-01-04T01:00Z", ["Mon 04 20:00", "Wed 06 20:00"]),
        ("9am Pacific/Auckland but not mondays", "2027-01-02T21:00Z", ["Mon 04 20:00"]),
        ("8pm London on weekdays", "2027-01-07T21:00Z", ["Fri 08 20:00", "Mon 11 20:00"]),
        ("20.00 New York, not on weekends", "2027-01-09T12:00Z", ["Tue 12 01:00"]),
        ("Mon and Thu 20:00 CET", "2027-01-05T12:00Z", ["Thu 07 19:00", "Mon 11 19:00"]),
        ("20:00 UTC except Fri-Tue", "2027-01-07T21:00Z", ["Wed 13 20:00"]),
        ("noon UTC except 2027-01-05 to 2027-01-20", "2027-01-04T21:00Z", ["Thu 21 12:00"]),
        ("24h except weekends, UTC", "2027-01-08T18:00Z", ["Mon 11 18:00", "Tue 12 18:00"]),
        ("2d except Sun UTC", "2027-01-10T18:00Z", ["Wed 13 00:00"]),
    ],
)
def test_deadlines_keep_to_the_calendar(line, now, expected):
    assert deadlines(timed(line, now), len(expected)) == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("20:00", "time zone"),
        ("24h except Sun", "time zone"),
        ("20:00 Europe/Berln", "Europe/Berlin"),
        ("20:00 EST", "Name a city"),
        ("20:00 UTC+2", "neither a time zone"),
        ("25:00 UTC", "no time of day"),
        ("2000 UTC", "Write a deadline"),
        ("20:00 UTC except", "no day off"),
        ("20:00 UTC except Caturday", "'caturday'"),
        ("20:00 UTC except 2027-02-30", "'2027-02-30'"),
        ("20:00 UTC except mon tue wed thu fri weekends", "no day on which"),
        ("real time x0", "from x1"),
    ],
)
def test_a_bad_timetable_is_refused_with_its_cause(line, said):
    answer = alde().say("umpire", f"deadline {line}")
    assert not answer.ok and said in answer.text


@pytest.mark.parametrize(("ready_at", "day"), [("07:00", "04"), ("19:30", "05")])
def test_a_window_that_closes_early_leaves_at_least_half_a_day_for_the_next(ready_at, day):
    game = timed("20:00 UTC", "2027-01-04T01:00Z")
    game.now = moment(f"2027-01-04T{ready_at}Z")
    for seat in ("duval", "hohenberg"):
        game.write(seat, "ready")
    assert (game.window, closes(game)) == (2, moment(f"2027-01-{day}T20:00Z"))


def test_after_a_pause_the_deadline_is_at_its_usual_hour():
    game = timed("20:00 UTC", "2027-01-04T01:00Z")
    game.write("umpire", "pause")
    game.now = moment("2027-01-09T03:17Z")
    game.write("umpire", "resume")
    assert closes(game) == moment("2027-01-09T20:00Z")


@pytest.mark.parametrize(
    ("down", "up", "day"),
    [
        ("04T12:00", "04T12:02", "04"),
        ("04T19:57", "04T19:59", "04"),
        ("04T02:00", "04T08:00", "04"),
        ("04T02:00", "04T19:00", "05"),
        ("04T19:59", "04T20:01", "05"),
        ("04T12:00", "19T12:00", "20"),
    ],
)
def test_an_outage_is_made_up_for_once_if_it_has_cost_the_time_to_write(down, up, day):
    game = timed("20:00 UTC", "2027-01-04T01:00Z")
    outage = Outage(*(moment(f"2027-01-{each}Z") for each in (down, up)))
    for later in (0, 11 * HOUR):
        game.running.make_up_for(outage, outage.ended + later)
        assert (game.window, closes(game)) == (1, moment(f"2027-01-{day}T20:00Z"))


def test_in_real_time_the_games_clock_keeps_pace_with_the_walls_and_ready_hurries_nothing():
    game = timed("real time x2", "2027-01-04T00:00Z", campaign(blue=[foot("line", "5,5")]))
    game.write("blue", "ready")
    assert "at the deadline" in game.write("red", "ready").text
    first = closes(game)
    assert (game.window, first) == (1, game.now + 3 * HOUR)
    for _ in range(7):
        game.wait_until(closes(game) + 5)
        assert (closes(game) - first) * 2 == game.world.clock
