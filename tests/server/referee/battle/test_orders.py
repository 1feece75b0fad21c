"""Each order, carried out on the map; and an order's life."""

from kriegsspiel_server.model.events import Fired
from tests.support.battle import FAIL, PASS, battle, foot, general, guns, horse, open_ground

FIELD = """
. . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
 . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
 . . . . . . . . . . . . T . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . T . . . . . . . . . . . . . . . . .
 . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
"""
PLACES = [{"name": "Dorf", "at": "13,5", "points": 1}, {"name": "Oak", "at": "9,1"}]
RED = [general("red", "29,5"), foot("depot", "29,5", 20_000)]
DEFENDER = [foot("theirs", "Dorf", 1500, garrison=True, formation="line")]


def corps(*red, dice=None):
    """Ney is always within a command of his chief, whose pool is deep."""
    blue = [
        general("blue", "6,4", rating="good"),
        general("ney", "5,5"),
        foot("first", "5,5", leader="ney"),
        foot("second", "5,4", leader="ney"),
        guns("battery", "4,5", leader="ney"),
        *(general(f"aide{n}", "6,4") for n in range(5)),
    ]
    return battle(FIELD, places=PLACES, blue=blue, red=[*RED, *red], dice=dice)


def order(game, unit="ney"):
    return game.known("umpire", unit).order


def test_attack_goes_in_with_fire_and_the_bayonet_and_takes_the_place():
    game = corps(*DEFENDER)
    game.write("blue", "Ney: attack Dorf", "attend Ney")
    assert game.play(6).world.holders == {"Dorf": "blue"}
    assert game.events(Fired, unit="battery", target="theirs")
    assert "I have taken Dorf." in game.news("blue")


def test_a_shaken_unit_draws_out_of_an_attack_and_goes_in_again_once_it_is_steady():
    blue = [foot("ours", "9,5", formation="line", orders="attack 10,5")]
    game = battle(blue=blue, red=[foot("theirs", "10,5", formation="line")], dice={"red die": 1})
    game.write("umpire", "set ours morale shaken")
    assert game.play(2).at("ours") != "9,5"
    assert "Ours drew out of the attack" in game.news("blue")
    assert game.play(2, {"rally": PASS}).events(Fired, unit="ours")


def test_defend_takes_the_best_cover_and_retakes_the_place_if_it_is_lost():
    game = corps(foot("raiders", "28,5", 500))
    game.write("blue", "Ney: defend Dorf", "attend Ney")
    game.play(4)
    assert {game.at("first"), game.at("second")} == {"13,5", "13,4"}
    game.write("umpire", "move first to 11,6", "move second to 11,4", "move raiders to Dorf")
    game.write("umpire", "move red to 16,5", "move depot to 20,5")
    assert game.world.holders == {"Dorf": "red"}
    assert game.play(2).world.holders == {"Dorf": "blue"}


def test_hold_stops_a_march():
    game = corps()
    game.write("blue", "Ney: march to 25,5")
    here = game.play().at("first")
    game.write("blue", "Ney: hold")
    assert game.play(2).at("first") == here


def test_withdraw_falls_back_toward_its_own_edge_and_breaks_off_a_fight():
    game = battle(blue=[foot("ours", "9,5", formation="line")], red=[foot("theirs", "10,5")])
    game.write("blue", "me: withdraw")
    assert not game.play().events(Fired)
    assert game.play(2).at("ours") == "5,5"


def test_bombard_brings_the_guns_in_range_and_searches_a_town_that_they_cannot_see_into():
    game = corps(*DEFENDER)
    game.write("blue", "Battery: bombard Dorf")
    game.play(3)
    assert (game.at("battery"), game.at("first")) == ("10,5", "5,5")
    assert game.lost("theirs") > 0
    assert not game.contacts("blue")


def test_then_goes_from_one_step_to_the_next():
    game = corps()
    game.write("blue", "Ney: march to Oak, then march to Dorf, then form square", "attend Ney")
    game.play(10)
    assert game.news("blue").index("reached Oak") < game.news("blue").index("reached Dorf")
    assert (game["first"].formation, game["second"].formation) == ("square", "square")
    assert game.world.holders == {"Dorf": "blue"}


def test_a_bombardment_with_something_to_follow_lasts_an_hour():
    game = corps(*DEFENDER)
    game.write("blue", "Ney: bombard Dorf, then attack Dorf", "attend Ney")
    firing = [bool(game.play().events(Fired)) for _ in range(5) if order(game) != "attack Dorf"]
    assert order(game) == "attack Dorf"
    assert sum(firing) == 3


def test_an_attack_on_troops_follows_them_and_ends_when_they_break():
    blue = [horse("riders", "6,5", 3000), general("blue", "6,5")]
    red = [general("red", "12,5"), foot("depot", "15,8", 9000), horse("theirs", "10,5", 800)]
    game = battle(open_ground(), blue=blue, red=red, dice={("morale", "theirs"): FAIL})
    game.write("blue", "Riders: attack the cavalry")
    game.write("umpire", "move theirs to 11,3")
    assert game.play(3).lost("theirs") > 0
    assert order(game, "riders") == "attack the cavalry at 10,5 (done)"


def test_lines_in_one_window_combine_where_they_can_and_otherwise_the_later_wins():
    game = corps()
    answer = game.write("blue", "Ney: form line", "Ney: march to Oak", "Ney: march to 25,5")
    assert "It replaces line 2." in answer.text
    assert (game.play().at("first"), game["first"].formation) == ("6,5", "line")
    assert order(game) == "march to 25,5 (in line)"


def test_a_later_order_replaces_the_standing_one_but_a_formation_only_amends_it():
    game = corps()
    game.write("blue", "Ney: march to 25,5")
    game.play().write("blue", "Ney: form line")
    assert order(game.play()) == "march to 25,5 (in line)"
    assert "It replaces: march to 25,5 (in line)." in game.write("blue", "Ney: march to Oak").text
    assert order(game.play()) == "march to Oak (done)"


def test_of_two_letters_that_cross_the_one_written_later_prevails():
    game = corps()
    game.write("blue", "Ney, by courier: march to Oak")
    game.play().write("blue", "Ney: march to 25,5", "attend Ney")
    assert order(game.play(2)) == "march to 25,5"
    assert "Your order of 07:00 came after a later one" in game.news("blue")


def test_a_units_own_order_stands_until_it_is_done():
    game = corps()
    game.write("blue", "First: form line, then march to 11,5")
    answer = game.play().write("blue", "Ney: march to Oak")
    assert "First will not follow" in answer.text
    assert order(game.play(), "first") == "march to 11,5 (in line)"


def test_but_one_with_no_end_gives_way_to_its_leaders_next_order():
    game = corps()
    game.write("blue", "First: hold")
    game.play().write("blue", "Ney: march to 25,5")
    assert game.play().at("first") != "5,5"
