"""How a leader stands, advances and gives ground on a front."""

from itertools import combinations

import pytest

from kriegsspiel_server.model.events import Charged, Fired
from kriegsspiel_shared.geometry.hexes import distance
from tests.support.battle import battle, foot, general, guns, horse, open_ground

FIELD = open_ground(30, 21)
FAR = [foot("far", "30,1", 30_000)]
LINE = "defend the line from 12,7 to 12,15"


def corps(name, column, rows, orders="hold", *more, men=3000):
    units = [foot(f"{name}{n}", f"{column},{row}", men, leader=name) for n, row in enumerate(rows)]
    at = f"{column},{rows[len(rows) // 2]}"
    return [general(name, at, rating="good", orders=orders), *units, *more]


def field(blue, red=(), **more):
    """Each enemy leads himself, and so stays where he is put."""
    staffs = [general(f"{unit['id']}-staff", unit["at"]) for unit in red]
    led = [unit | {"leader": staff["id"]} for unit, staff in zip(red, staffs, strict=True)]
    blue, red = [general("blue", "8,11"), *blue], [general("red", "30,1"), *FAR, *staffs, *led]
    return battle(FIELD, blue=blue, red=red, **more)


def columns(game, *units):
    return [game[unit].at.col for unit in units]


def rows(game, *units):
    return sorted(game[unit].at.row for unit in units)


def test_a_command_spreads_along_its_front_and_faces_the_enemy():
    game = field(corps("a", 9, (10, 11, 12), LINE)).play(4)
    assert columns(game, "a0", "a1", "a2") == [12, 12, 12]
    assert rows(game, "a0", "a1", "a2") == [8, 11, 14]
    assert {(game[f"a{n}"].formation, game[f"a{n}"].facing) for n in range(3)} == {("line", 0)}


def test_guns_stand_on_the_front_and_horse_behind_an_open_flank():
    more = guns("g", "9,11", leader="a"), horse("h", "8,12", leader="a")
    game = field(corps("a", 9, (10, 11, 12), LINE, *more)).play(5)
    assert (game["g"].at.col, game["g"].formation) == (12, "line")
    assert game["h"].at.col < 12 and abs(game["h"].at.row - 11) >= 3


def test_a_unit_that_is_kept_back_waits_until_it_is_committed():
    game = field(corps("a", 9, (10, 11, 12), f"{LINE}, keeping a2 in reserve")).play(4)
    assert columns(game, "a0", "a1") == [12, 12] and game["a2"].at.col < 11
    game.write("blue", "a: commit a2")
    assert columns(game.play(4), "a0", "a1", "a2") == [12, 12, 12]


def test_the_second_line_takes_the_place_of_a_spent_unit():
    game = field(corps("a", 9, (9, 10, 11, 12), LINE)).play(4)
    first, *_, second = sorted((f"a{n}" for n in range(4)), key=lambda u: -game[u].at.col)
    post = game.at(first)
    assert game[second].at.col < 12
    game.write("umpire", f"set {first} morale shaken")
    game.play(3)
    assert game[first].at.col < 12
    assert game[second].at.col == 12
    assert post in [game.at(f"a{n}") for n in range(4)]


def test_a_refused_flank_is_drawn_back():
    game = field(corps("a", 9, (10, 11, 12), f"{LINE}; refuse the right")).play(4)
    left, _, right = sorted(("a0", "a1", "a2"), key=lambda unit: game[unit].at.row)
    assert game[right].at.col < game[left].at.col == 12


RIDGE = "\n".join(" ".join("1" if col == 12 else "0" for col in range(1, 31)) for _ in range(21))


def on_the_ridge(order, red=()):
    places = [{"name": "Ridge", "at": "12,11", "points": 1}]
    game = field(corps("a", 12, (9, 11, 13)), red, height=RIDGE, places=places)
    game.write("blue", f"a: {order}")
    return game.play(5)


def test_a_defender_is_not_drawn_off_his_ridge_by_an_enemy_in_the_valley():
    valley = [foot(f"r{row}", f"15,{row}", 6000, formation="line") for row in (11, 12)]
    game = on_the_ridge("defend Ridge; engage on contact", valley)
    assert columns(game, "a0", "a1", "a2") == [12, 12, 12]


def test_he_can_stand_behind_the_crest():
    game = on_the_ridge(f"{LINE}, behind the crest".replace("12,7", "12,6"))
    assert sorted(columns(game, "a0", "a1", "a2"))[:2] == [11, 11]


def test_guns_that_stand_alone_join_the_foot_when_horse_come_near():
    battery = guns("g", "12,9", leader="a", formation="line")
    game = field(corps("a", 12, (8, 11, 14), LINE, battery), [horse("h", "24,9")]).play(2)
    assert game.at("g") == "12,9"
    game.write("umpire", "move h-staff to 16,9", "move h to 16,9")
    assert game.play(3).at("g") in [game.at(f"a{n}") for n in range(3)]


def test_he_attacks_to_regain_his_own_ground():
    intruder = [foot("r", "12,11", 800, formation="line")]
    game = field(corps("a", 10, (9, 11, 13), LINE), intruder).play(3)
    assert game.lost("r") > 0
    assert max(columns(game, "a0", "a1", "a2")) <= 14
    assert columns(game.play(4), "a0", "a1", "a2") == [12, 12, 12]


def test_an_attack_deploys_and_goes_forward_abreast():
    red = [foot(f"r{row}", f"20,{row}", formation="line") for row in (8, 11, 14)]
    game = field(corps("a", 9, (10, 11, 12), "attack the line from 20,7 to 20,15"), red)
    for _ in range(8):
        if game.play().events(Fired):
            break
    assert game.events(Fired)
    assert max(columns(game, "a0", "a1", "a2")) - min(columns(game, "a0", "a1", "a2")) <= 1
    assert rows(game, "a0", "a1", "a2")[2] - rows(game, "a0", "a1", "a2")[0] >= 5
    assert {game[f"a{n}"].formation for n in range(3)} == {"line"}


def test_foot_whose_lane_is_clear_do_not_go_after_horse():
    places = [{"name": "Mill", "at": "16,11", "points": 1}]
    red = [horse("h", "16,15", formation="line")]
    game = field(corps("a", 12, (10, 12), "attack Mill"), red, places=places).play(6)
    assert game.world.holders["Mill"] == "blue"
    assert all(distance(game[unit].at, game["h"].at) > 1 for unit in ("a0", "a1"))


def test_one_who_pins_fires_his_guns_and_does_not_close():
    blue = corps("a", 12, (10, 11, 12), "pin 18,11", guns("g", "12,11", leader="a"))
    game = field(blue, [foot("r", "18,11", 9000, formation="line")]).play(7)
    assert game.events(Fired, unit="g") and not game.events(Charged)
    assert min(distance(game[f"a{n}"].at, game["r"].at) for n in range(3)) in (2, 3)


def test_on_the_march_horse_keep_with_the_foot():
    blue = corps("a", 4, (11,), "march to 24,18", horse("h", "4,12", leader="a"))
    game = field(blue).play(2)
    assert game["a0"].at.col >= 8 and distance(game["h"].at, game["a0"].at) <= 3


def test_a_reserve_follows_its_friend_a_kilometre_behind():
    blue = [
        *corps("a", 9, (11,), "march to 18,11"),
        *corps("b", 5, (14,), "stay in reserve behind a"),
    ]
    game = field(blue).play(7)
    assert game["a"].at.col == 18
    assert 13 <= game["b0"].at.col <= 15 and abs(game["b0"].at.row - 11) <= 2


@pytest.mark.parametrize("order", [LINE, "hold"])
def test_one_who_is_relieved_gives_up_his_front_and_goes_into_reserve(order):
    game = field([*corps("a", 12, (7, 11, 15), order), *corps("b", 8, (10, 11, 12))]).play(2)
    game.write("blue", "b: relieve a")
    game.play(9)
    assert {game.at(f"b{n}") for n in range(3)} == {"12,8", "12,11", "12,14"}
    assert max(columns(game, "a0", "a1", "a2")) < 11


def test_one_who_delays_stands_until_he_is_pressed_and_then_goes_back_a_bound():
    blue = corps("a", 16, (10, 12), "delay, falling back to 6,11")
    game = field(blue, [foot("r", "21,11", 9000)]).play(2)
    assert columns(game, "a0", "a1") == [16, 16]
    game.write("umpire", "move r to 18,11")
    assert all(12 <= column <= 14 for column in columns(game.play(3), "a0", "a1"))


def test_a_withdrawal_keeps_clear_of_an_enemy_who_is_behind():
    red = [foot(f"r{row}", f"10,{row}", 6000, formation="line") for row in (10, 11, 12)]
    game = battle(FIELD, blue=[general("blue", "16,11"), *corps("a", 14, (11,))], red=red)
    game.write("blue", "a: withdraw")
    game.play(3)
    assert game.at("a0") != "14,11"
    assert min(distance(game["a0"].at, game[f"r{row}"].at) for row in (10, 11, 12)) >= 4


def test_a_general_who_follows_a_friend_does_not_ride_into_the_firing_line():
    game = field(corps("a", 14, (11,)), [foot("r", "15,11", formation="line")])
    game.write("blue", "me: follow a")
    assert 10 <= game.play(3)["blue"].at.col <= 12


@pytest.mark.parametrize(
    "order",
    [
        LINE,
        "attack the line from 20,1 to 20,21 in two lines",
        "pin the enemy at 15,11",
        "delay",
        "relieve b",
        "stay in reserve behind b",
    ],
)
def test_a_leader_whose_troops_have_all_broken_keeps_his_order_and_nothing_fails(order):
    blue = [*corps("a", 12, (10, 12)), *corps("b", 10, (15,))]
    game = field([*blue, foot("depot", "2,2", 30_000)], [foot("r", "15,11")])
    game.write("blue", f"a: {order}")
    game.play()
    game.write("umpire", "set a0 morale broken", "set a1 morale broken")
    assert game.play(2)["a"].duty.tasks


def intervals(game, *units):
    return [distance(game[a].at, game[b].at) for a, b in combinations(units, 2)]


def test_a_reserve_stands_with_room_between_its_units():
    reserve = corps("b", 6, (10, 11, 12), "stay in reserve behind a")
    game = field([*corps("a", 12, (8, 11, 14), LINE), *reserve]).play(4)
    assert min(intervals(game, "b0", "b1", "b2")) >= 2
    assert max(columns(game, "b0", "b1", "b2")) == 9


@pytest.mark.parametrize(("enemy", "least"), [("22,11", 3), ("29,20", 1)])
def test_at_the_end_of_a_march_he_deploys_if_the_enemy_is_near(enemy, least):
    game = field(corps("a", 9, (10, 11, 12), "march to 13,11"), [foot("r", enemy)]).play(5)
    assert min(intervals(game, "a0", "a1", "a2")) == least


def test_a_second_command_goes_round_and_does_not_press_in_beside_the_first():
    first = corps("a", 15, (11,), "attack 16,11")
    second = corps("b", 12, (11,), "attack 16,11")
    fort = [foot("r", "16,11", 9000, formation="line")]
    game = field([*first, *second], fort).play(3)
    assert intervals(game, "a0", "b0", "r") == [2, 1, 1]


def test_one_who_pins_stands_off_from_the_foot_and_not_from_the_guns_before_them():
    red = [foot(f"r{row}", f"20,{row}", formation="line") for row in (7, 11, 15)]
    red.append(guns("g", "19,9", formation="line"))
    game = field(corps("a", 12, (10, 11, 12), "pin the line from 20,7 to 20,15"), red).play(5)
    assert max(columns(game, "a0", "a1", "a2")) == 18


def test_a_reserve_at_the_edge_of_the_map_forms_up_on_it():
    reserve = corps("b", 6, (2, 3, 4), "stay in reserve behind a")
    game = field([*corps("a", 3, (1,)), *reserve]).play(4)
    assert max(columns(game, "b0", "b1", "b2")) <= 3
