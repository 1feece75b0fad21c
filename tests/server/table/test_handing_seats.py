"""Who has a seat, what he is told of it, and the time that a newcomer gets."""

import pytest

from tests.support.battle import alde

DAY = 86_400


def deadline(game):
    closes = game.view("duval").status.deadline
    return closes and closes[8:16]


@pytest.fixture
def game():
    game = alde()
    game.write("umpire", "invite duval", "deadline 1d")
    return game


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((each, "computer") for each in ("computr", "AI", "the A.I.", "a bot", "cpu", "comp")),
        *((each, "computer") for each in ("cmoputer", "computer hard", "hard")),
        *((each, "referee") for each in ("refree", "ref", "the umpire", "no one")),
        *((each, "player") for each in ("palyer", "his player", "human", "Marchand", "red")),
    ],
)
def test_a_slip_for_a_new_persons_name_voids_no_code(game, typed, meant):
    codes = game.running.file.codes()
    answer = game.say("umpire", f"hand duval to {typed}")
    assert (answer.ok, game.running.file.codes()) == (False, codes)
    assert f"'hand duval to {meant}'" in answer.text


@pytest.mark.parametrize(
    "typed", ["Berthe", "peter", "Renée", "Al", "Mary Porter", "李", "a person called Ai"]
)
def test_a_new_person_gets_a_new_code(game, typed):
    old = game.running.file.codes()["duval"]
    said = game.write("umpire", f"hand duval to {typed}").text
    assert said.startswith(f"{typed.removeprefix('a person called ')} has the seat")
    assert game.running.file.codes()["duval"] != old


def test_every_seat_says_who_plays_it(game):
    def desk(seat):
        return game.view(seat).desk.played_by, game.view(seat).desk.relieved

    assert (desk("duval"), desk("marchand")) == (("person", False), ("referee", False))
    game.write("umpire", "hand duval to The Computer", "absent after 1")
    game.wait_until(DAY)
    assert (desk("duval"), desk("hohenberg")) == (("computer", False), ("computer", True))
    game.write("hohenberg", "unready")
    assert desk("hohenberg") == ("person", False)


@pytest.mark.parametrize(
    ("seat", "line"),
    [("umpire", "hand duval to Anna"), ("umpire", "hand duval to player"), ("duval", "hand over")],
)
def test_someone_who_is_handed_a_seat_late_gets_a_whole_window(game, seat, line):
    game.wait_until(3600).write(seat, line)
    assert deadline(game) == "02T00:00"
    game.wait_until(DAY - 60).write(seat, line)
    assert deadline(game) == "02T23:59"


def test_a_player_cannot_put_the_deadline_off_for_ever(game):
    for now in (DAY - 60, 2 * DAY - 120):
        game.wait_until(now).write("duval", "hand over")
    assert deadline(game) == "02T23:59"


def test_a_time_of_day_moves_to_the_next_and_a_paused_window_is_filled_again(game):
    game.write("umpire", "deadline 20:00 UTC")
    game.wait_until(19 * 3600).write("umpire", "hand duval to Anna")
    assert deadline(game) == "02T20:00"
    game.write("umpire", "deadline 1h")
    game.wait_until(game.now + 3000).write("umpire", "pause", "hand duval to Bea", "resume")
    assert deadline(game) == "01T20:50"


def test_while_a_pulse_is_held_every_view_says_so_and_no_time_runs(game):
    game.write("umpire", "review on")
    game.write("duval", "ready")
    assert "The umpire is looking over the pulse" in game.write("hohenberg", "ready").text
    for line in ("resume", "pause"):
        game.write("umpire", line)
        statuses = [game.view(seat).status for seat in ("duval", "marchand", "umpire")]
        assert {(each.state, each.deadline) for each in statuses} == {("review", None)}
    assert game.view("umpire").console.paused


@pytest.mark.parametrize("line", ["hand marchand to computer", "hand marchand to referee", None])
def test_the_computer_does_not_play_the_game_out_when_the_last_person_leaves(game, line):
    game.write("marchand", "help")
    game.write("umpire", "hand duval to computer", "hand hohenberg to computer")
    assert (
        "the game waits" in game.write("umpire" if line else "marchand", line or "stand down").text
    )
    for seat in game.running.table.computer:
        game.say(seat, "ready", by_computer=True)
    assert game.wait_until(9 * DAY).window == 1
    game.write("umpire", "resume")
    assert game.window == 2
