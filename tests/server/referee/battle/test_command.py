"""The pool, commands, couriers and leaders left to themselves, each changing a whole pulse."""

import pytest

from kriegsspiel_server.model.events import Commanded
from kriegsspiel_shared.geometry.hexes import distance
from tests.support.battle import alde, battle, foot, general, hex_, open_ground

FAR_OFF = [foot("r", "60,1")]


def corps_at(col, *, rating="average", more=(), red=FAR_OFF, dice=None, terrain=None, **leader):
    """The commander at 1,5, and Ney with one division further east."""
    blue = [
        general("blue", "1,5", rating=rating),
        general("ney", f"{col},5", **leader),
        foot("div", f"{col},5", leader="ney"),
        *more,
    ]
    return battle(terrain or open_ground(60), blue=blue, red=red, dice=dice)


@pytest.mark.parametrize(
    ("rating", "die", "points"), [("average", 4, 13), ("good", 1, 10), ("poor", 6, 12)]
)
def test_the_pool_is_the_multiplier_times_the_leaders_directly_under_him(rating, die, points):
    leaders = [general(f"aide{n}", "2,2") for n in range(5)]
    leaders += [general("late", "2,2", arrives="12:00"), general("junior", "2,2", leader="ney")]
    assert corps_at(3, rating=rating, more=leaders, dice={"pool": die}).points("blue") == points


@pytest.mark.parametrize(("die", "points"), [(1, 5), (3, 6), (6, 7)])
def test_a_rating_may_be_rolled(die, points):
    assert alde({"rating": die, "pool": 6}).points("hohenberg") == points


@pytest.mark.parametrize(("col", "cost"), [(7, 1), (8, 2), (13, 2)])
def test_a_command_is_paid_by_distance_and_obeyed_in_the_same_pulse(col, cost):
    game = corps_at(col)
    assert game.write("blue", "Ney: march to 40,5").cost == cost
    assert game.play().at("div") == f"{col + 4},5"
    assert game.points("blue") == 2 - cost


def test_beyond_twice_the_radius_an_order_goes_by_courier_and_needs_a_pulse_of_staff_work():
    game = corps_at(14)
    answer = game.write("blue", "Ney: march to 40,5")
    assert answer.text.startswith("By courier")
    assert "about 07:40" in answer.text
    assert (answer.cost, game.points("blue")) == (0, 2)
    assert [game.play().at("div") for _ in range(3)] == ["14,5", "14,5", "18,5"]


def test_an_order_by_courier_to_one_unit_needs_no_staff_work():
    game = corps_at(14)
    game.write("blue", "Div: march to 17,5")
    assert [game.play().at("div") for _ in range(2)] == ["14,5", "17,5"]


def test_a_courier_takes_longer_over_a_longer_way_and_may_be_late():
    def starts(col, courier):
        game = corps_at(col, dice={"courier": courier})
        game.write("blue", "Ney: march to 50,5")
        return next(n for n in range(1, 9) if game.play().at("div") != f"{col},5")

    assert (starts(14, 7), starts(30, 7), starts(14, 3)) == (3, 4, 4)


def test_with_no_points_left_an_order_goes_by_courier():
    game = corps_at(3)
    assert "you lack the 1 point" in game.write("blue", "bid 2", "Ney: march to 40,5").text
    assert game.play().at("div") == "3,5"


def test_one_price_covers_a_leader_and_all_his_units_ordered_one_by_one():
    game = corps_at(8, more=[foot("other", "8,4", leader="ney")])
    costs = [game.write("blue", line).cost for line in ("Div: move to 9,7", "Other: move to 9,3")]
    assert costs == [2, 0]
    assert (game.play().at("div"), game.at("other"), game.points("blue")) == ("9,7", "9,3", 0)


WOOD = "\n".join(". . . f " + ". " * 56 for _ in range(9))


def test_the_price_is_set_by_belief_and_a_command_that_cannot_reach_is_paid_all_the_same():
    game = corps_at(7, terrain=WOOD)
    game.write("umpire", "move ney to 20,5", "move div to 20,5")
    assert game.write("blue", "Ney: march to 40,5").cost == 1
    game.play()
    assert game.events(Commanded) == [Commanded("blue", "ney", 1, reached=False)]
    assert (game.points("blue"), game.at("div")) == (1, "20,5")
    assert "did not find him" in game.news("blue")
    assert game.play(3).at("div") != "20,5"


def test_a_command_brings_back_the_leaders_report_in_the_same_pulse():
    def picture(*lines):
        game = corps_at(7, terrain=WOOD, red=[foot("r", "11,5")])
        game.write("blue", "help", *lines)
        return [contact.at for contact in game.play().contacts("blue")]

    assert picture() == []
    assert picture("attend Ney") == [(11, 5)]


def near_enemy(**more):
    return corps_at(7, red=[foot("r", "14,5")], orders="march to 7,1", **more)


@pytest.mark.parametrize(
    ("roll", "ends", "excuse"),
    [
        (3, "5,5", "I have fallen back"),
        (5, "7,5", "I have halted"),
        (11, "11,5", "attack"),
    ],
)
def test_a_leader_left_to_himself_falls_back_holds_or_attacks_and_says_why(roll, ends, excuse):
    game = corps_at(7, red=[foot("r", "14,5")], orders="march to 10,9", dice={"temper": roll})
    if roll == 5:
        assert distance(game.play()["div"].at, hex_("14,5")) >= 7
    else:
        assert game.play().at("div") == ends
    assert excuse in game.play(dice={"temper": 7}).news("blue")


@pytest.mark.parametrize("roll", [6, 10])
def test_on_six_to_ten_he_carries_on(roll):
    assert near_enemy(dice={"temper": roll}).play().at("div") == "7,1"


@pytest.mark.parametrize(("temper", "roll"), [("rash", 9), ("bold", 10)])
def test_his_temper_modifies_the_roll(temper, roll):
    assert near_enemy(temper=temper, dice={"temper": roll}).play().at("div") == "11,5"


def test_half_his_units_broken_is_minus_two():
    game = near_enemy(more=[foot("other", "6,4", 500, leader="ney")], dice={"temper": 5})
    game.write("umpire", "set other morale broken")
    assert game.play().at("div") == "5,5"


def test_one_who_holds_may_still_move_away_from_the_enemy():
    game = corps_at(7, red=[foot("r", "14,5")], orders="march to 3,5", dice={"temper": 4})
    assert game.play().at("div") == "3,5"


def test_afterwards_his_standing_order_resumes():
    game = corps_at(7, red=[foot("r", "13,5")], dice={"temper": [2, 7]})
    assert [game.play().at("div") for _ in range(2)] == ["5,5", "7,5"]


def test_with_no_known_enemy_within_two_pulses_march_he_always_carries_on():
    game = corps_at(7, red=[foot("r", "16,5")], orders="march to 7,1", dice={"temper": 2})
    assert game.play().at("div") == "7,1"


def test_a_commanded_leader_does_as_he_is_told_and_the_command_lasts_one_pulse():
    game = corps_at(7, red=[foot("r", "14,5")], dice={"temper": 2})
    game.write("blue", "Ney: march to 9,5")
    assert [game.play().at("div") for _ in range(2)] == ["9,5", "7,5"]


def test_attend_commands_him_pulse_after_pulse_while_points_last():
    game = corps_at(6, red=[foot("r", "12,5")], dice={"temper": 2})
    game.write("blue", "attend Ney")
    seen = [(game.play().at("div"), game.points("blue")) for _ in range(3)]
    assert seen == [("6,5", 1), ("6,5", 0), ("4,5", 0)]


def test_leave_stops_it():
    game = corps_at(6)
    game.write("blue", "attend Ney")
    game.play().write("blue", "leave Ney")
    assert game.play().points("blue") == 1


def test_orders_and_the_bid_are_paid_first_and_attend_takes_what_remains():
    game = corps_at(6, more=[general("soult", "2,2")], dice={"pool": 1})
    game.write("blue", "attend Soult", "bid 1", "Ney: hold")
    assert [command.leader for command in game.play().events(Commanded)] == ["ney"]


def test_a_leader_with_leaders_under_him_passes_an_order_on_from_his_own_pool():
    junior = [general("junior", "8,2", leader="ney"), foot("wing", "8,2", leader="junior")]
    game = corps_at(6, more=junior)
    game.write("blue", "Ney: march to 40,2")
    assert game.play().at("wing") == "12,2"
    assert [(each.by, each.leader) for each in game.events(Commanded)] == [
        ("blue", "ney"),
        ("ney", "junior"),
    ]


def test_a_leader_played_by_a_person_never_rolls_and_orders_his_units_free():
    game = near_enemy(seat=True, dice={"temper": 2})
    assert game.write("ney", "Div: march to 9,5").cost == 0
    assert game.play().at("div") == "9,5"
    assert not game.rolls("temper")


def test_an_order_to_him_is_a_letter_at_the_usual_price_and_moves_nothing():
    game = corps_at(7, seat=True)
    game.write("ney", "ready")
    assert game.write("blue", "Ney: march to 40,5").cost == 1
    assert game.play(3).at("div") == "7,5"
    assert [letter.text for letter in game.view("ney").letters] == ["Ney: march to 40,5"]


def test_he_reports_only_what_he_writes_though_a_command_brings_back_where_he_is():
    game = corps_at(7, seat=True, terrain=WOOD, red=[foot("r", "16,5")])
    game.write("ney", "me: march to 11,5")
    game.write("blue", "attend Ney")
    game.play(2)
    assert game.known("blue", "ney").at == (11, 5)
    assert (game.contacts("blue"), game.view("blue").letters) == ((), ())
    assert game.contacts("ney")
