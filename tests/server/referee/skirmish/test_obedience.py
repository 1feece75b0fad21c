"""With his wits about him, a man does what was read back, and comes to the end of it."""

import pytest

from kriegsspiel_shared.geometry.hexes import DIRECTIONS
from tests.support.battle import open_ground
from tests.support.skirmish import HIT, man, skirmish

WALL = "\n".join([". . . . . . . - . . . . . . . . . . . ."] * 7)
HOUSE = "\n".join(
    f". . . . . . . . . . . . . . {'D' if row == 3 else '#'} . . . . ." for row in range(1, 8)
)
UNARMED = {"weapon": "none", "grenades": 0}


def alone(terrain=None, *blue, **more):
    """Red is behind a wall, far to the east."""
    rows = (terrain or open_ground(20, 7)).splitlines()
    walled = "\n".join(f"{row} # # ." for row in rows)
    at = f"{len(rows[0].split()) + 3},1"
    return skirmish(walled, blue=list(blue), red=[man("red", at)], **more)


def test_he_goes_on_to_the_next_step_when_his_mark_falls_out_of_sight():
    red = [man("red", "9,3", **UNARMED)]
    game = skirmish(WALL, blue=[man("blue", "2,3")], red=red)
    game.write("blue", "fire at E1, then run to 2,6")
    assert game.play(2, dice={"shot": HIT})["red"].down
    assert game.at("blue") == "2,6"


def test_an_older_casualty_does_not_keep_him_from_the_next_step():
    red = [man("red", "12,3", **UNARMED), man("bert", "5,5")]
    game = skirmish(blue=[man("blue", "2,3")], red=red)
    game.write("umpire", "set bert health KIA")
    game.write("blue", "fire at the enemy, then run to 2,6")
    assert game.play(2, dice={"shot": HIT}).at("blue") == "2,6"


def test_a_follower_who_loses_his_man_in_the_dark_runs_to_where_he_last_was():
    blue = [man("blue", "2,3", orders="run to 58,3"), man("ames", "1,3")]
    game = alone(open_ground(60, 5), *blue, hour="23:00")
    game.write("blue", "Ames: follow me")
    assert (game.play(14).at("blue"), game.at("ames")) == ("58,3", "56,3")


def test_he_fires_through_a_door_that_his_leader_believes_shut():
    blue = [man("blue", "1,7", facing="west"), man("ames", "11,3")]
    game = skirmish(HOUSE, blue=blue, red=[man("red", "16,3", **UNARMED)])
    game.write("red", "open the door")
    assert game.play(2).shots("ames")


def test_he_takes_cover_by_a_wall_along_which_he_is_watched():
    terrain = "\n".join(
        " ".join("-" if row == 3 and 3 <= column <= 6 else "." for column in range(1, 21))
        for row in range(1, 6)
    )
    game = skirmish(terrain, blue=[man("blue", "5,4")], red=[man("red", "15,3", **UNARMED)])
    game.write("blue", "hold fire, take cover")
    assert game.play(3)["blue"].duty.done
    assert game.stance("blue") != "standing"


def test_he_dives_behind_a_wall_and_not_onto_it():
    game = alone(WALL, man("blue", "5,3"))
    game.write("blue", "dive to 8,3")
    assert (game.play(2).at("blue"), game.stance("blue")) == ("7,3", "prone")


@pytest.mark.parametrize("verb", ["face", "cover"])
@pytest.mark.parametrize(("at", "point"), [("1,3", "west"), ("9,1", "north-west")])
def test_he_faces_a_point_of_the_compass_at_the_edge_of_the_map(verb, at, point):
    game = alone(None, man("blue", at))
    game.write("blue", f"{verb} {point}")
    assert DIRECTIONS[game.play(2)["blue"].facing] == point


def carrying(**more):
    blue = [man("blue", "2,3"), man("ames", "3,3")]
    game = skirmish(blue=blue, red=[man("red", "19,3", **UNARMED)], **more)
    game.write("umpire", "set ames health INC")
    game.write("blue", "hold fire, carry Ames")
    assert game.play()["blue"].man.carrying
    return game


@pytest.mark.parametrize("order", ["fire at E1", "fire at 9,3", "cover east, fire at will"])
def test_told_to_fire_he_first_puts_down_the_man_whom_he_carries(order):
    game = carrying()
    game.write("blue", order)
    assert game.play(2).shots("blue")


def test_told_to_crawl_with_a_man_he_drags_him():
    game = carrying()
    game.write("blue", "crawl to 6,3")
    assert (game.play().stance("blue"), game.at("blue"), game.at("ames")) == ("prone", "3,3", "3,3")


def test_he_gets_down_when_told_to_though_he_is_reloading():
    game = alone(None, man("blue", "2,3", "gunner", rounds=0)).play()
    game.write("blue", "go prone")
    assert game.play()["blue"].body.reloading
    assert game.stance("blue") == "prone"


def test_an_order_to_reload_that_cannot_be_obeyed_leaves_the_rest():
    game = alone(None, man("blue", "2,3", rounds=2, magazines=0, orders="move to 6,3"))
    game.write("blue", "reload")
    assert game.play(2).at("blue") == "6,3"


def test_turning_on_the_way_does_not_end_the_watch_that_is_to_follow():
    game = alone(None, man("blue", "2,3", orders="move to 6,3, then cover south-west")).play()
    game.write("blue", "face west")
    assert DIRECTIONS[game.play(2)["blue"].facing] == "south-west"


def test_an_amendment_does_not_make_him_forget_where_his_mark_has_got_to():
    red = [man("red", "19,1", orders="move to 1,1", **UNARMED)]
    game = skirmish(blue=[man("blue", "2,7", "gunner")], red=red)
    game.write("blue", "fire at E1, then crouch")
    game.play(4).write("blue", "fire at will")
    assert game.play(2, dice={"shot": HIT})["red"].down
    assert game.play().stance("blue") == "crouching"


def test_he_keeps_to_the_cover_that_he_first_chose():
    """Each step turns him to another enemy, from whom other cover would be better."""
    terrain = """
. . . . . . f . f w / . . .
 . . . . . . . . . - . . . .
. . . . f w # . . . . . . ^
 w / . . . # . . . . . . . .
# - . g . . / ~ # / f . . g
 . . . . / g . . . . . . . .
. . ~ . . . . . - . . ~ g g
"""
    red = [man(*each, "civilian", orders="face east") for each in (("red", "8,3"), ("bert", "4,6"))]
    game = skirmish(terrain, blue=[man("blue", "11,6")], red=red, hour="23:00")
    game.write("blue", "hold fire, run to 7,5, then take cover")
    assert game.play(6)["blue"].duty.done


def test_he_is_not_in_position_at_a_wall_that_he_cannot_reach():
    game = alone("\n".join([". . . . ~ ~ . - ."] * 3), man("blue", "1,2"))
    game.write("blue", "run to 8,2")
    assert "Blue can find no way there." in game.play(2).news("blue")


def test_he_does_not_go_on_carrying_a_man_whom_the_umpire_has_removed():
    game = carrying()
    game.write("umpire", "remove ames")
    assert game.play()["blue"].man.carrying is None


def test_the_read_back_has_him_stop_behind_the_wall():
    game = alone(WALL, man("blue", "5,3"))
    assert "The way is 10 m." in game.write("blue", "run to 8,3").text
    assert "no way" not in game.write("blue", "run to 8,3").text


def test_the_read_back_warns_that_he_will_not_stay_prone_behind_a_wall():
    game = alone(WALL, man("blue", "7,3", orders="cover 12,3")).play()
    assert "will rise again" in game.write("blue", "go prone").text
    assert "will rise again" in game.write("blue", "go prone, then cover east").text
    assert "will rise again" not in game.write("blue", "go prone, then cover west").text
    assert "will rise again" not in game.write("blue", "go prone and hold").text
    assert game.play(2).stance("blue") == "prone"


def test_he_does_not_forget_an_enemy_who_bars_the_short_way():
    game = skirmish(
        """
        . . . . . . . . . .
         . # # # # # # # # .
        . # # # # # # # # .
         . # # # # # # # # .
        . . . . . . . . . .
        """,
        blue=[man("blue", "4,5", orders="hold fire, run to 10,5")],
        red=[man("red", "8,5", "civilian")],
    )
    assert game.play(8).at("blue") == "10,5"
