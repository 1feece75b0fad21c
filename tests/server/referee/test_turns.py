"""The red die, the initiative and the end, each changing a whole pulse."""

import pytest

from kriegsspiel_server.model.events import PlayOrdered, Tied
from tests.support.battle import alde, battle, foot, general


def race(**dice):
    """Two divisions, each one step from the mill."""
    return battle(
        places=[{"name": "Mill", "at": "10,5", "points": 1}],
        blue=[
            foot("b", "9,5", formation="line", orders="march to Mill"),
            *(general(f"aide{n}", "9,5") for n in range(3)),
        ],
        red=[foot("r", "11,5", formation="line", orders="march to Mill")],
        dice={"initiative": 7, ("initiative", "red"): 8} | dice,
    )


def test_the_red_die_ends_a_turn_when_it_shows_the_coming_pulse_or_less():
    game = alde({"red die": [3, 4, 4, 2]})
    places = []
    for _ in range(4):
        status = game.play().view("duval").status
        places.append((status.turn, status.pulse))
    assert places == [(1, 2), (1, 3), (2, 1), (3, 1)]
    assert status.clock == "1809-05-03T08:20:00"


def test_no_turn_has_more_than_five_pulses():
    world = alde({"red die": 6}).play(5).world
    assert (world.turn, world.pulse) == (2, 1)


def test_points_last_the_turn_and_what_is_left_is_lost_at_its_end():
    game = alde({"pool": 6, "red die": [6, 1]})
    game.write("duval", "Marchand: hold")
    assert game.play(dice={"pool": 1}).points("duval") == 5
    assert game.play().points("duval") == 3


def test_the_side_that_wins_the_initiative_gets_there_first():
    assert race().play().world.holders == {"Mill": "red"}


def test_a_bid_is_added_to_the_roll():
    game = race()
    game.write("blue", "bid 2")
    assert game.play().world.holders == {"Mill": "blue"}


def test_the_winner_may_choose_to_go_last():
    game = race()
    game.write("red", "last")
    assert game.play().world.holders == {"Mill": "blue"}
    assert "Order of play: blue, then red." in game.news("umpire")
    assert "You act first." in game.news("blue")
    assert "You act last." in game.news("red")


def test_a_bid_is_spent_though_it_loses_and_the_enemy_never_learns_it():
    games = [race(**{"initiative": 2}) for _ in range(2)]
    for game, bid in zip(games, (0, 3), strict=True):
        game.write("blue", f"bid {bid}")
        game.play(dice={("initiative", "red"): 12})
    assert [game.points("blue") for game in games] == [6, 3]
    assert games[0].view("red") == games[1].view("red")


def test_a_tie_adds_a_pool_roll_and_the_bid_counts_in_both_rolls_and_is_spent_once():
    game = race(tie=1)
    game.write("blue", "bid 2")
    game.play(dice={("initiative", "blue"): [6, 7], ("initiative", "red"): 8})
    assert [tie.ends_turn for tie in game.events(Tied)] == [False]
    assert game.events(PlayOrdered)[0].sides == ("blue", "red")
    assert game.points("blue") == 6 - 2 + 3
    assert "The initiative is tied" in game.news("red")


def test_a_second_tie_ends_the_turn_and_the_next_starts_with_no_window_and_no_bids():
    game = race()
    game.write("blue", "bid 2")
    game.play(dice={("initiative", "blue"): [6, 6, 7], ("initiative", "red"): 8, "pool": 1})
    assert [tie.ends_turn for tie in game.events(Tied)] == [False, True]
    assert game.events(PlayOrdered)[0].sides == ("red", "blue")
    assert (game.world.turn, game.world.pulses, game.window) == (2, 1, 2)
    assert game.points("blue") == 3


def test_after_a_double_tie_what_the_new_pool_cannot_pay_goes_by_courier():
    game = alde({"pool": 6})
    game.write("umpire", "move duval to 1,16")
    game.write("duval", "Leclerc: march to South Ford", "Marchand: march to Stone Bridge")
    game.play(dice={"initiative": 7, ("initiative", "duval"): [7, 7, 12], "pool": 1})
    assert game.at("b4") != "8,14"
    assert game.at("b1") == "9,10"
    assert game.points("duval") == 1
    assert game.play(2).at("b1") != "9,10"


def test_everyone_is_told_the_least_number_of_turns_and_no_game_ends_before_it():
    game = race(**{"least turns": [4, 6], "red die": 1, "end": 2})
    assert game.game.setup.least_turns == 6
    assert game.play(5).world.verdict is None
    assert game.play().view("blue").status.result.turns == 6


@pytest.mark.parametrize(("rolls", "over"), [([6, 6], True), ([6, 7], False), ([7, 6], False)])
def test_it_ends_only_when_every_commander_rolls_the_turn_or_less(rolls, over):
    game = race(**{"least turns": 6, "red die": 1, "end": rolls}).play(6)
    assert (game.view("blue").status.state == "over") is over


def test_a_closing_time_replaces_the_dice():
    game = battle(top='ends = "08:00"', blue=[foot("b", "2,5")], red=[foot("r", "29,5")])
    assert game.play(2).world.verdict is None
    result = game.play().view("red").status.result
    assert (result.pulses, result.winners, result.reason) == (3, (), "draw")


def test_an_initiative_that_is_forced_to_tie_for_ever_does_not_hang_the_game():
    game = battle(top='ends = "20:00"', blue=[foot("b", "1,1")], red=[foot("r", "29,5")])
    assert game.play(dice={"initiative": 7}).world.pulses == 1
