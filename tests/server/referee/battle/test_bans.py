"""What an order forbids is not done, on the map."""

import pytest

from kriegsspiel_server.model import events
from tests.support.battle import battle, foot, general, guns, horse

FAR = foot("far", "30,1", 20000)
MILL = {"name": "Mill", "at": "10,5", "points": 1}
RIVER = "\n".join("." * 9 + ("=" if row == 5 else "~") + "." * 20 for row in range(1, 10))
RASH, TIMID = {("temper", "ney"): 12}, {("temper", "ney"): 2}


def corps(*red, terrain=None, at="4,5", arm=foot):
    blue = [general("blue", "2,5"), general("ney", at), arm("div", at, leader="ney")]
    return battle(terrain, blue=blue, red=[FAR, *red], places=[] if terrain else [MILL])


def mill_held(**more):
    return corps(general("mack", "11,5"), foot("mark", "10,5", 1000, leader="mack"), **more)


@pytest.mark.parametrize(
    "ban", ["do not attack Mill", "do not attack", "don't attack any infantry", "avoid combat"]
)
def test_a_ban_stops_an_attack_that_is_under_way(ban):
    def loss(*second):
        game = mill_held()
        game.write("blue", "Ney: attack Mill")
        game.play().write("blue", "attend Ney", *second)
        return game.play(6).lost("mark")

    assert loss() > 0
    assert loss(f"Ney: {ban}") == 0


def test_a_ban_on_one_place_leaves_another_to_be_attacked():
    game = mill_held()
    game.write("blue", "Ney: attack Mill", "Ney: do not attack 20,1")
    assert game.play(6).lost("mark") > 0


def test_no_temper_makes_him_attack_what_is_forbidden():
    def loss(order):
        game = mill_held(at="7,5")
        game.write("blue", order)
        return game.play(6, RASH).lost("mark")

    assert loss("Ney: hold") > 0
    assert loss("Ney: hold; do not attack Mill") == 0


def test_an_attack_waits_until_its_ban_runs_out():
    game = mill_held(at="7,5")
    game.write("blue", "Ney: attack Mill, but do not attack before 08:00")
    assert (game.play(3).at("div"), game.lost("mark")) == ("7,5", 0)
    assert game.play(3).lost("mark") > 0


def test_of_two_lines_in_one_window_the_later_wins():
    def loss(*lines):
        game = mill_held()
        game.write("blue", *lines)
        return game.play(6).lost("mark")

    assert loss("Ney: attack Mill", "Ney: do not attack Mill") == 0
    assert loss("Ney: do not attack Mill", "Ney: attack Mill") > 0


def test_one_who_may_not_retreat_halts_where_he_would_have_fallen_back():
    def ends(order):
        game = mill_held(at="7,5")
        game.write("blue", order)
        return game.play(3, TIMID).at("div")

    assert ends("Ney: hold") != "7,5"
    assert ends("Ney: hold at all costs") == "7,5"


def test_one_who_may_not_halt_presses_on_and_at_the_worst_stands():
    def column(roll, *lines):
        game = mill_held(at="7,5")
        game.write("blue", "Ney: attack Mill" + "".join(lines))
        game.play(1, {("temper", "ney"): 2})
        return int(game.play(1, {("temper", "ney"): roll}).at("div").split(",")[0])

    assert column(4) < column(7) == column(4, "; do not halt")
    assert column(2) < column(4) == column(2, "; do not halt")


def test_a_proviso_is_the_exception_to_a_ban():
    game = mill_held(at="7,5")
    game.write("blue", "Ney: hold; do not retreat; if you meet the enemy, withdraw to 3,5")
    assert game.play(5).at("div") == "3,5"


def test_troops_who_may_not_charge_only_fire():
    def charges(order):
        game = mill_held(at="8,5")
        game.write("blue", order)
        game.play(4)
        assert game.lost("mark") > 0
        return len(game.events(events.Charged))

    assert charges("Ney: attack Mill") > 0
    assert charges("Ney: attack Mill, but do not charge") == charges("Ney: fire on Mill") == 0


def test_guns_that_hold_their_fire_open_it_when_the_enemy_is_where_they_were_told():
    blue = [guns("battery", "4,5", formation="line")]
    game = battle(blue=blue, red=[foot("mark", "9,5"), FAR], places=[{"name": "Oak", "at": "5,3"}])
    game.write("blue", "Battery: do not fire until the enemy reaches Oak")
    assert game.play(2).lost("mark") == 0
    game.write("umpire", "move mark to 5,3", "move red to 6,2")
    assert game.play(2).lost("mark") > 0


def test_cease_fire_ends_a_bombardment_and_leave_to_fire_lifts_the_ban():
    game = battle(blue=[guns("battery", "4,5", formation="line")], red=[foot("mark", "8,5"), FAR])
    game.write("blue", "Battery: bombard 8,5")
    lost = game.play().lost("mark")
    game.write("blue", "Battery: cease fire")
    assert game.play(2).lost("mark") == lost > 0
    game.write("blue", "Battery: you may fire")
    assert game.play().lost("mark") > lost


def test_a_march_waits_on_the_bank_until_it_may_cross_and_says_why():
    game = corps(terrain=RIVER)
    game.write("blue", "Ney: march to 14,5; do not cross the river before 08:20", "attend Ney")
    assert game.play(4).at("div") == "9,5"
    assert "being forbidden to go further" in game.news("blue")
    assert game.play(5).at("div") == "14,5"


def test_a_march_stops_at_its_limit():
    game = corps()
    game.write("blue", "Ney: march to 20,5, but do not go beyond Mill")
    assert game.play(6).at("div") == "10,5"


def test_a_pursuit_is_called_off():
    def ends(*lines):
        game = corps(foot("mark", "8,5"), arm=horse)
        game.write("umpire", "set mark morale broken")
        game.write("blue", "Ney: pursue", *lines)
        return game.play(2).at("div")

    assert ends() != ends("Ney: do not pursue") == "4,5"


@pytest.mark.parametrize(("manner", "kept_to"), [("avoiding the woods", "."), ("by road", "+")])
def test_a_march_keeps_to_the_ground_that_it_is_told_to(manner, kept_to):
    def ground(more):
        roads, wood = [".+++++++++++", *[".+.........+"] * 3], ["." * 12, *["......f....."] * 3]
        rows = roads if kept_to == "+" else wood
        game = battle(
            "\n".join(rows), blue=[foot("div", "2,4")], red=[foot("r", "1,1", arrives="20:00")]
        )
        game.write("blue", f"me: march to 12,4{more}")
        path = [s for e in game.play(8).events(events.Moved, unit="div") for s in e.path]
        assert game.at("div") == "12,4"
        return {game.game.setup.theatre.ground.symbol(spot) for spot in path}

    assert ground("") != {kept_to} == ground(f", {manner}")
