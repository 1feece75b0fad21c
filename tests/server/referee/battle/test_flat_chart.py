"""The flat chart: each unit needs a point to do anything in a pulse."""

import pytest

from kriegsspiel_server.model import events
from tests.support.battle import battle, foot, general, guns, open_ground


def army(*red, **ney):
    blue = [general("blue", "3,5"), general("ney", "4,3", **ney), general("soult", "4,7")]
    blue += [foot("n1", "4,2", leader="ney"), foot("n2", "4,3", leader="ney")]
    blue += [foot("s1", "4,7", leader="soult"), guns("s2", "4,7", leader="soult", formation="line")]
    red = [general("red", "59,5"), foot("r", "59,5", 50_000), *red]
    return battle(
        open_ground(60), top='[rules]\npool = "flat"', blue=blue, red=red, dice={"pool": 4}
    )


def test_average_on_a_four_is_28_and_each_unit_that_acts_takes_one_a_pulse():
    game = army()
    assert game.points("blue") == 28
    answer = game.write("blue", "Ney: march to 30,3")
    assert (answer.cost, "It takes 2 points a pulse" in answer.text) == (2, True)
    assert [game.play().points("blue") for _ in range(3)] == [26, 24, 22]


def test_those_who_hold_cost_nothing():
    game = army(orders="march to 30,3")
    assert game.write("blue", "Ney: hold").cost == 0
    assert game.play(2).points("blue") == 28


def test_a_unit_with_no_point_stands_and_its_commander_is_told():
    game = army(orders="march to 30,3")
    game.write("umpire", "set blue pool 1")
    game.write("blue", "s1: march to 6,7")
    game.play()
    assert (game.at("s1"), game.at("n1"), game.at("n2")) == ("6,7", "4,2", "4,3")
    assert "No points for N1 and N2." in game.digest("blue")


def test_attention_has_first_call_on_the_points():
    game = army(orders="march to 30,3")
    game.write("umpire", "impose soult: march to 30,7")
    game.write("blue", "attend Soult")
    game.write("umpire", "set blue pool 2")
    assert (game.play().at("n1"), game.at("s1") != "4,7") == ("4,2", True)


def test_a_unit_may_always_defend_itself_and_no_more():
    def firing(points):
        game = army(
            general("mack", "8,5"),
            foot("m1", "5,2", leader="mack"),
            foot("m2", "8,7", leader="mack"),
        )
        game.write("umpire", f"set blue pool {points}")
        return {each.unit for each in game.play().events(events.Fired)} & {"n1", "s2"}

    assert (firing(0), firing(9)) == ({"n1"}, {"n1", "s2"})


def test_the_pool_goes_by_what_he_believes_and_so_tells_him_nothing():
    game, twin = (army(orders="march to 50,3").play(4) for _ in range(2))
    twin.write("umpire", "move n1 to 50,1", "move n2 to 50,2", "move ney to 50,2", "remove n1")
    game.write("umpire", "move n1 to 40,1", "move n2 to 40,2", "move ney to 40,2")
    dice = {"courier": 2}
    assert game.play(2, dice).view("blue") == twin.play(2, dice).view("blue")


def test_those_who_stand_in_a_hazard_are_paid_first():
    blue = [general("blue", "3,2", orders="march to 20,2"), foot("a", "4,1"), foot("b", "3,3")]
    ground = "\n".join([". " * 30, ". " * 30, ". . ! " + ". " * 27])
    game = battle(ground, top='[rules]\npool = "flat"', blue=blue, red=[foot("r", "30,2")])
    game.write("umpire", "set blue pool 1")
    assert (game.play().at("a"), game.at("b") != "3,3") == ("4,1", True)


@pytest.mark.parametrize("line", ["ney: at 12:00 hold", "me: hold"])
def test_a_hold_for_later_or_for_another_stops_nobody(line):
    game, undisturbed = army(orders="march to 30,3"), army(orders="march to 30,3")
    game.write("blue", line)
    assert game.play(3).at("n2") == undisturbed.play(3).at("n2") != "4,3"


def test_a_hold_by_courier_stops_nobody_before_it_comes():
    def after_a_pulse(*lines):
        game = army(orders="march to 30,3")
        game.write("umpire", "move blue to 45,9")
        for line in lines:
            game.write("blue", line)
        return game.play(2).at("n2")

    assert after_a_pulse("ney: hold") == after_a_pulse() != "4,3"


def test_a_march_for_later_costs_nothing_until_then():
    game = army()
    game.write("blue", "ney: at 08:00 march to 30,3")
    assert game.play(2).points("blue") == 28
    assert game.play(3).at("n2") != "4,3"
