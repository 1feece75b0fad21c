"""Reinforcements keep clear of an enemy who stands where they were to come on."""

from kriegsspiel_shared.geometry.hexes import distance
from tests.support.battle import battle, foot, general, guns, open_ground

COLUMN = ("relief", "battery", "lindner")


def held(rows, top="", at="30,5"):
    late = {"arrives": "07:20"}
    red = [
        general("red", "1,1"),
        foot("pickets", "1,1"),
        general("lindner", at, seat=True, **late),
        foot("relief", at, leader="lindner", **late),
        guns("battery", at, leader="lindner", **late),
    ]
    column = int(at.split(",")[0]) - 1
    blue = [general("blue", f"{column - 1},5"), *(foot(f"b{n}", f"{column},{n}") for n in rows)]
    return battle(open_ground(30, 11), top=top, blue=blue, red=red)


def gap(game, *enemies):
    return min(distance(game[unit].at, game[enemy].at) for unit in COLUMN for enemy in enemies)


def test_a_command_comes_on_together_at_the_nearest_free_stretch_and_says_so():
    game = held([4, 5]).play()
    assert all(game[unit].present for unit in COLUMN)
    assert gap(game, "b4", "b5") == 3
    assert game["lindner"].at.col == 30
    assert distance(game["lindner"].at, game["relief"].at) <= 1
    assert "come round by another way" in game.digest("lindner")
    assert "another way" not in game.news("red") + game.news("blue")


def test_with_the_whole_edge_held_it_waits_and_only_its_own_leader_knows():
    game = held([5], "[rules]\nmarch.entry_metres = 2000")
    assert not game.play(2)["relief"].present
    assert game.news("lindner").count("had to wait") == 2  # Once in his log, and in one digest.
    assert "had to wait" not in game.news("red") + game.news("blue")
    game.write("umpire", "move b5 to 15,5", "move blue to 14,5")
    assert game.play().at("relief") == "30,5"


def test_those_who_appear_in_the_midst_of_the_map_keep_clear_too():
    assert gap(held([5], at="15,5").play(), "b5") == 3


def test_broken_troops_bar_nobody_and_nor_does_anyone_if_the_rules_say_so():
    game = held([5, 1, 11])
    game.write("umpire", "set b5 morale broken", "set b1 strength 9000", "move blue to 29,5")
    assert game.play().at("lindner") == "30,5"
    assert held([5], "[rules]\nmarch.entry_metres = 0").play().at("relief") == "30,5"
