import pytest

from tests.support.battle import alde


@pytest.fixture
def game():
    game = alde()
    game.write("umpire", "deadline 1d")
    game.write("marchand", "help")
    return game


def deadline_passes(game, times=1, *, present=("duval", "hohenberg", "marchand")):
    for _ in range(times):
        window = game.window
        for seat in present:
            game.write(seat, "write Leclerc: Here." if seat != "hohenberg" else "bid 0")
        assert game.wait_until(game.now + 86_400).window == window + 1
    return game.running.table


def test_standing_orders_carry_on_and_at_the_third_deadline_the_referee_takes_the_seat(game):
    game.write("marchand", "me: march to Stone Bridge")
    start = game.at("b1")
    assert "marchand" in deadline_passes(game, 3, present=("duval", "hohenberg")).played()
    assert game.at("b1") != start
    assert "marchand" not in deadline_passes(game, present=("duval", "hohenberg")).played()
    assert "Marchand's player has let 3 deadlines go by" in game.news("umpire")
    assert "the referee runs the seat" in game.write("umpire", "queue").text
    assert "go by" not in game.news("duval") + game.news("hohenberg")
    game.write("duval", "ready")
    assert "has been played" in game.write("hohenberg", "ready").text


def test_one_line_starts_the_count_again(game):
    deadline_passes(game, 2, present=("duval", "hohenberg"))
    deadline_passes(game)
    assert "marchand" in deadline_passes(game, 2, present=("duval", "hohenberg")).played()


def test_windows_that_the_umpire_closes_do_not_count(game):
    assert game.play(5).running.table.session.silent == {}


@pytest.mark.parametrize(("line", "relieved"), [("absent after 1", True), ("absent never", False)])
def test_the_umpire_sets_the_number(game, line, relieved):
    game.write("umpire", line)
    table = deadline_passes(game, 1 if relieved else 6, present=("duval", "hohenberg"))
    assert ("marchand" in table.played()) != relieved


def test_he_who_returns_has_his_seat_and_is_told_what_he_missed(game):
    game.write("duval", "write Marchand: Where are you?", "Marchand: march to Stone Bridge")
    deadline_passes(game, 4, present=("duval", "hohenberg"))
    game.running.sit_down("marchand", game.now)
    digest = game.digest("marchand")
    assert digest.startswith("The referee gives you back your seat. You have missed 4 windows,")
    assert "Read first those from Duval." in digest
    assert "march to Stone Bridge" in digest and "since 07:00." in digest
    assert "marchand" in game.running.table.still_writing()
    assert "Marchand's player is back." in game.news("umpire")


def test_the_computer_stands_in_for_a_commander_and_may_not_concede_for_him(game):
    assert deadline_passes(game, 3, present=("duval", "marchand")).computer == ("hohenberg",)
    assert not game.say("hohenberg", "concede confirm", by_computer=True).ok
    for line in ("Lindner: hold", "ready"):
        assert game.say("hohenberg", line, by_computer=True).ok
    assert not game.say("hohenberg", "gibberish").ok
    assert game.running.table.computer == ("hohenberg",)
    game.write("hohenberg", "first")
    assert game.running.table.computer == () and not game.view("hohenberg").desk.ready
    assert "'cancel all' clears" in game.digest("hohenberg")


def test_while_everyone_is_away_the_stand_ins_wait_for_each_deadline(game):
    window = deadline_passes(game, 3, present=()).session.window
    for seat in ("duval", "hohenberg"):
        assert game.say(seat, "ready", by_computer=True).ok
    assert game.window == window
    assert game.wait_until(game.now + 86_400).window == window + 1


def test_a_seat_that_the_umpire_has_handed_to_the_computer_stays_with_it(game):
    deadline_passes(game, 3, present=("duval", "marchand"))
    game.write("umpire", "hand hohenberg to computer")
    assert game.say("hohenberg", "ready").code == "computer-seat"


def test_after_a_rewind_the_digest_tells_nothing_of_the_line_that_was_left(game):
    game.play(2)
    deadline_passes(game, 1, present=("duval", "hohenberg"))
    game.write("umpire", "rewind 1")
    game.running.sit_down("marchand", game.now)
    assert "since 07:00" in game.digest("marchand")
