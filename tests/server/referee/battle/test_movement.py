"""Marching, crossings and a leader's radius, each in a whole pulse."""

import random

import pytest

from kriegsspiel_server.conduct.battle.plan import plan
from kriegsspiel_server.model.events import Moved
from kriegsspiel_server.model.news import Whim
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.routes import can_enter
from tests.support.battle import PASS, alde, battle, foot, general, guns, horse, open_ground

FAR_OFF = [foot("r", "40,3")]


def lane(symbol):
    return "\n".join([symbol * 40, "~" * 40, "." * 40])


@pytest.mark.parametrize(
    ("make", "symbol", "formation", "metres"),
    [
        (foot, "+", "column", 1500),
        (foot, ".", "column", 1000),
        (foot, ".", "line", 500),
        (foot, "f", "column", 500),
        (foot, "m", "line", 250),
        (horse, "+", "column", 2500),
        (horse, ".", "column", 2000),
        (horse, ".", "line", 1250),
        (horse, "^", "column", 500),
        (guns, "+", "column", 1250),
        (guns, ".", "column", 750),
        (guns, "f", "column", 0),
    ],
)
def test_how_far_each_arm_goes_in_a_pulse(make, symbol, formation, metres):
    orders = f"form {formation}, then march to 30,1"
    mover = make("unit", "1,1", formation=formation, orders=orders)
    game = battle(lane(symbol), blue=[mover], red=FAR_OFF).play()
    assert (game["unit"].at.col - 1) * 250 == metres


@pytest.mark.parametrize(("symbol", "metres"), [("+", 3000), (".", 2500), ("f", 1250)])
def test_how_far_a_general_rides(symbol, metres):
    game = battle(lane(symbol), blue=[general("blue", "1,1")], red=FAR_OFF)
    game.write("blue", "me: move to 30,1")
    assert (game.play()["blue"].at.col - 1) * 250 == metres


def test_part_of_a_step_is_not_lost():
    riders = horse("riders", "1,1", orders="march to 30,1")
    assert battle(lane("f"), blue=[riders], red=FAR_OFF).play(3).at("riders") == "9,1"


RIVER = """
. . . . . . ~ . . . . . . . . . . . . . . . . . . . . . . . . .
 + + + + + + = + + + + + + . . . . . . . . . . . . . . . . . . .
. . . . . . ~ . . . . . . . . . . . . . . . . . . . . . . . . .
 . . . . . . ~ . . . . . . . . . . . . . . . . . . . . . . . . .
. . . . . . ~ . . . . . . . . . . . . . . . . . . . . . . . . .
 . . . . . . = . . . . . . . . . . . . . . . . . . . . . . . . .
"""
CROSSINGS = [{"name": "Old Bridge", "at": "7,2"}, {"name": "Ford", "at": "7,6"}]


def at_the_river(*units):
    return battle(RIVER, places=CROSSINGS, blue=list(units), red=[foot("r", "32,6")])


@pytest.mark.parametrize(("men", "pulses"), [(3000, 1), (3001, 2), (9000, 3)])
def test_a_bridge_passes_three_thousand_men_a_pulse_in_column(men, pulses):
    game = at_the_river(foot("div", "6,2", men, orders="form line, then march to 12,2"))
    assert next(n for n in range(1, 20) if game.play()["div"].at.col >= 7) == pulses


def test_a_line_breaks_into_column_to_cross():
    game = at_the_river(
        foot("div", "6,2", formation="line", orders="form line, then march to 12,2")
    )
    assert [game.play()["div"].formation for _ in range(3)] == ["column", "column", "line"]


def test_units_share_a_bridge_and_the_queue_is_reported():
    game = at_the_river(foot("first", "6,2", 3000), foot("second", "5,2", 3000))
    game.write("blue", "me: march to 12,2")
    assert (game.play().at("first"), game["second"].at.col < 7) == ("7,2", True)
    assert "Second queued to file over Old Bridge." in game.news("blue")
    assert game.play(4).at("first") == "12,2"
    assert distance(game["second"].at, game["first"].at) == 1


def test_via_chooses_the_crossing():
    def crosses_at(order):
        game = at_the_river(foot("div", "5,3", 500))
        readback = game.write("blue", order).text
        game.play(6)
        assert game.at("div") == "10,3"
        paths = (move.path for move in game.events(Moved, unit="div"))
        return readback, [str(spot) for path in paths for spot in path[1:] if spot.col == 7]

    readback, path = crosses_at("me: march to 10,3")
    assert ("over Old Bridge" in readback, path) == (True, ["7,2"])
    readback, path = crosses_at("me: march to 10,3 via Ford")
    assert ("over Ford" in readback, path) == (True, ["7,6"])


def test_troops_sent_to_a_bridge_halt_before_it():
    game = at_the_river(foot("div", "2,2", orders="march to Old Bridge"))
    assert game.play(3).at("div") == "6,2"


def test_water_with_no_crossing_stops_a_march_and_both_ends_say_so():
    game = battle("..~..." + "." * 20, blue=[foot("div", "1,1")], red=[foot("r", "26,1")])
    assert "no way" in game.write("blue", "Div: march to 5,1").text
    assert game.play(2).at("div") == "2,1"
    assert "could find no way forward" in game.news("blue")


def test_a_friend_in_a_defile_does_not_block_it_for_good():
    units = [foot("mover", "1,1", orders="march to 6,1")]
    units += [foot(f"idle{col}", f"{col},1") for col in (2, 3, 4)]
    game = battle(lane("f"), blue=[general("blue", "3,1"), *units], red=FAR_OFF)
    assert game.play(3).at("mover") == "6,1"


def test_nor_do_two_who_meet_head_on_in_one():
    units = [foot("east", "2,1", orders="march to 6,1"), foot("west", "5,1", orders="march to 1,1")]
    game = battle(lane("."), blue=[general("blue", "3,1"), *units], red=FAR_OFF).play(2)
    assert (game.at("east"), game.at("west")) == ("6,1", "1,1")


def test_a_march_stops_on_meeting_the_unexpected():
    terrain = "\n".join(["+" * 20, "." * 5 + "f" + "." * 14])
    marching = foot("div", "1,1", orders="march to 19,1")
    assert battle(terrain, blue=[marching], red=[foot("r", "20,2")]).play().at("div") == "7,1"
    game = battle(terrain, blue=[marching], red=[general("red", "10,2"), foot("r", "6,2")]).play()
    assert (game.at("div"), game["div"].formation) == ("5,1", "line")
    assert "Div ran into the enemy, and halted at 5,1." in game.news("blue")


def test_a_known_enemy_is_marched_round():
    game = battle(blue=[foot("div", "6,5", orders="march to 14,5")], red=[foot("r", "10,5")])
    assert game.play(6).at("div") == "14,5"
    assert game.lost("div") == 0


@pytest.mark.parametrize(("rating", "radius"), [("good", 5), ("average", 4), ("poor", 3)])
def test_units_stay_inside_their_leaders_radius(rating, radius):
    units = [general("blue", "1,1", rating=rating), foot("anchor", "1,1")]
    units.append(horse("riders", "2,1", orders="march to 30,1"))
    game = battle(lane("."), blue=units, red=FAR_OFF).play(4)
    assert (game["blue"].at.col, game["riders"].at.col) == (1 + radius, 1 + 2 * radius)
    assert "could go no further" in game.news("blue")


def test_a_leader_waits_for_his_marching_units():
    game = battle(lane("."), blue=[guns("slow", "1,1"), horse("fast", "2,1")], red=FAR_OFF)
    game.write("blue", "me: march to 35,1")
    for pulse in range(1, 5):
        game.play()
        assert game["slow"].at.col == 1 + 3 * pulse
        assert all(distance(game[u].at, game["blue"].at) <= 4 for u in ("slow", "fast"))


TOWN = "\n".join(["T" + "." * 39, "~" * 40, "." * 40])


def test_a_garrison_may_be_left_outside_it_but_a_unit_in_the_open_may_not():
    def after_the_march(terrain):
        game = battle(terrain, blue=[foot("stay", "1,1"), foot("go", "2,1")], red=FAR_OFF)
        game.write("blue", "Stay: hold", "me: march to 20,1")
        return game.play(6)

    game = after_the_march(TOWN)
    assert (game.at("stay"), game["stay"].troops.garrison, game.at("go")) == ("1,1", True, "20,1")
    game = after_the_march(lane("."))
    assert (game.at("stay"), game.at("blue")) == ("1,1", "5,1")
    assert "cannot be left behind" in game.news("blue")


def test_outside_the_radius_a_unit_moves_only_to_rejoin():
    units = [general("blue", "1,1"), foot("stray", "13,1", orders="march to 30,1")]
    game = battle(lane("."), blue=units, red=FAR_OFF)
    assert game.play().at("stray") == "9,1"


def test_outside_the_radius_a_unit_cannot_be_rallied():
    def rallies(at):
        units = [general("blue", "1,1"), foot("main", "1,1", 9000), foot("mob", at)]
        game = battle(lane("."), blue=units, red=FAR_OFF, dice={"red die": 1, "rally": PASS})
        game.write("umpire", "set mob morale broken")
        return not game.play()["mob"].broken

    assert rallies("3,1")
    assert not rallies("20,1")


def test_a_garrison_gets_its_orders_by_courier_and_then_rejoins():
    units = [general("blue", "12,1"), foot("post", "1,1", garrison=True)]
    game = battle(TOWN, blue=units, red=FAR_OFF)
    assert game.play().at("post") == "1,1"
    game.write("blue", "Post: march to 12,1")
    assert [game.play().at("post") for _ in range(2)] == ["1,1", "5,1"]


def test_troops_arrive_on_time_beside_any_who_hold_their_hex():
    late = foot("late", "3,5", arrives="07:40")
    game = battle(open_ground(), blue=[foot("early", "3,5"), late], red=[foot("r", "8,5")])
    assert game.known("blue", "late").state == "expected"
    assert len(game.play().contacts("red")) == 1
    assert len(game.play().contacts("red")) == 2
    assert distance(game["late"].at, game["early"].at) == 1
    assert "Late came onto the field" in game.news("blue")


def test_an_order_waits_for_a_leader_who_has_yet_to_arrive():
    game = alde()
    assert "not due until 09:00" in game.write("hohenberg", "Lindner: march to Gallows Hill").text
    assert game.play(7).at("r5") == "28,10"
    assert game.play(2).at("r5") == "22,9"


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.long
def test_a_corps_marching_anywhere_on_the_alde_arrives_and_never_breaks_the_rules(seed):
    dice, game = random.Random(seed), alde({"red die": 6})
    game.write("umpire", *(f"set r{n} strength 0" for n in (1, 3, 4)), "move r2 to 30,1")
    game.write("umpire", "move r7 to 29,1", "move weiss to 30,1", "move palffy to 30,1")
    ground, kinds = game.game.setup.theatre.ground, game.game.setup.theatre.rules.kinds
    spots = [Hex(col, row) for col in range(1, 24) for row in range(5, 21)]
    spots = [s for s in spots if can_enter(ground, kinds["artillery"].marching, s)]
    goals = {leader: dice.choice(spots) for leader in ("marchand", "leclerc", "aubry")}
    for leader, goal in goals.items():
        game.write("duval", f"{leader}: march to {goal} via {dice.choice(spots)}")
    for _ in range(45):
        blue = [unit for unit in game.play().world.units.values() if unit.side == "blue"]
        bodies = [unit.at for unit in blue if kinds[unit.kind].fills_hex]
        assert len(set(bodies)) == len(bodies)
        assert all(u.leads or distance(u.at, game[u.leader].at) <= 4 for u in blue)
        if all(game[leader].duty.done for leader in goals):
            break
    assert all(game[leader].duty.done for leader in goals)
    assert all(distance(u.at, goals[u.leader]) <= 3 for u in blue if not u.leads)


CUL_DE_SAC = """
. . . . . . . . . . . . . . . . . . . . . . . .
 . . . . . f . . . . . . . . . . . . . . . . . .
. . . . . . f . . . . . . . . . . . . . . . . .
 . . . . f f . . . . . . . . . . . . . . . . . .
. . . . . f f . . . . . . . . . . . . . . . . .
 . . . . . f . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . . . . . .
"""


def test_a_leader_goes_back_for_guns_that_must_go_round_a_wood():
    blue = [general("blue", "9,7"), general("ney", "9,4")]
    blue += [foot("div", "13,4", leader="ney"), guns("battery", "6,3", leader="ney")]
    game = battle(CUL_DE_SAC, blue=blue, red=[foot("r", "24,1", arrives="20:00")])
    game.write("blue", "Ney: march to 20,4")
    game.play(14)
    assert game["ney"].duty.done
    assert game["battery"].at.col >= 18


def test_one_who_pins_from_afar_stays_among_his_troops():
    blue = [general("blue", "1,7"), general("ney", "4,7")]
    blue += [foot(f"div{row}", f"5,{row}", leader="ney") for row in (5, 7, 9)]
    red = [general("red", "15,7"), foot("outpost", "13,7", 9000)]
    game = battle(open_ground(30, 13), blue=blue, red=red)
    game.write("blue", "Ney: pin the line from 22,4 to 22,10")
    intents = plan(game.play(6).game.outlook("ney"), Whim.CARRY_ON)
    post, *goals = (each.aim.goal for each in intents)
    assert max(distance(post, goal) for goal in goals) <= 4
