"""Seeing, shooting, grenades and blows."""

import pytest

from kriegsspiel_server.model import events
from tests.support.battle import FAIL, open_ground
from tests.support.skirmish import CALM, HIT, WIA, Skirmish, man, skirmish, skirmish_text

QUIET = {"orders": "hold fire"}
HOUSE = """
. . . . . . . . # # # # # .
 . . . . . . . # T T T # . .
. . . . . . . . w T T T D .
 . . . . . . . # T T T # . .
. . . . . . . . # # # # # .
"""


def row(symbols):
    return "\n".join([" ".join(symbols)] * 3)


def seen(game, seat="blue"):
    return [str(each.at) for each in game.contacts(seat) if each.in_sight]


def counted(game, purpose="shot", unit="blue"):
    rolls = (each for each in game.events(events.Rolled) if each.key.purpose == purpose)
    return next(each.factors for each in rolls if each.key.unit == unit)


def test_a_man_sees_what_is_ahead_of_him_and_is_aware_of_the_next_hex():
    def looking(facing, at):
        return seen(skirmish(blue=[man("blue", "9,3", facing=facing)], red=[man("red", at)]))

    assert [looking("east", at) for at in ("15,3", "9,7", "5,3", "8,3")] == [
        ["15,3"],
        ["9,7"],
        [],
        ["8,3"],
    ]


def test_the_ground_that_he_is_shown_is_only_that_ahead():
    game = skirmish(blue=[man("blue", "9,3")], red=[man("red", "1,1")])
    assert (3, 8, 20) in game.view("blue").picture.in_sight


@pytest.mark.parametrize(
    ("ground", "stance", "is_seen"),
    [
        ("......#...", "standing", False),
        ("......D...", "standing", False),
        ("....../...", "standing", True),
        ("......w...", "crouching", True),
        ("......w...", "prone", False),
        (".....w....", "standing", False),
        (".w........", "standing", True),
        ("......-...", "crouching", True),
        ("......-...", "prone", False),
        (".......g..", "standing", True),
        (".......g..", "crouching", False),
        (".......f..", "standing", False),
    ],
)
def test_what_hides_a_man(ground, stance, is_seen):
    game = skirmish(row(ground), blue=[man("blue", "1,2")], red=[man("red", "8,2", stance=stance)])
    assert bool(seen(game)) is is_seen


def test_in_the_dark_a_man_is_seen_near_or_by_a_lamp_or_by_his_own_fire():
    def night(ground="." * 14, at="12,2", **red):
        red = man("red", at, **red or QUIET)
        return skirmish(row(ground), hour="02:00", blue=[man("blue", "1,2", **QUIET)], red=[red])

    assert (seen(night()), seen(night(at="5,2"))) == ([], ["5,2"])
    assert seen(night("." * 12 + "*.")) == ["12,2"]
    assert seen(night(orders="fire at 1,1").play()) == ["12,2"]
    assert seen(night(kind="beast"), "red") == ["1,2"]


def test_range_cover_stance_running_and_the_dark_all_count():
    def shot(terrain=None, hour="12:00", at="8,2", **red):
        red = man("red", at, weapon="none", **red)
        game = skirmish(terrain, hour=hour, blue=[man("blue", "1,2")], red=[red])
        return counted(game.play(dice={("reflex", "blue"): 12, ("initiative", "blue"): 2}))

    assert shot() == {"Cool": 10, "range": -2}
    assert shot(at="3,2")["range"] == 1
    assert shot(stance="prone")["prone"] == -2
    assert shot(row("......w..."), stance="crouching") == {"Cool": 10, "range": -2, "cover": -3}
    assert shot(orders="run to 8,7")["running target"] == -2
    assert shot(hour="02:00", at="4,2")["dark"] == -2


def test_cool_serves_for_shooting_unless_he_has_the_skill():
    source = {"blue": [man("blue", "1,2", skills=0)], "red": [man("red", "8,2", **QUIET)]}
    text = skirmish_text(**source).replace("skills = 0", "skills = { Shooting = 14 }")
    assert counted(Skirmish(text, CALM).play()) == {"skill": 14, "range": -2}


def test_a_pistol_does_not_reach_as_far_as_a_rifle():
    blue = [man("blue", "1,2", weapon="pistol"), man("ames", "1,4")]
    game = skirmish(blue=blue, red=[man("red", "15,3", **QUIET)]).play()
    assert {shot.unit for shot in game.shots()} == {"ames"}


def test_he_empties_his_magazine_reloads_and_at_last_runs_out():
    game = skirmish(
        blue=[man("blue", "1,2", rounds=1, magazines=1)],
        red=[man("red", "8,2", stance="prone", **QUIET)],
    )
    assert [len(game.play().shots("blue")) for _ in range(9)] == [1, 0, 1, 1, 1, 1, 1, 0, 0]
    assert "Blue has no more ammunition." in game.news("blue")
    assert game.known("blue", "blue").notes[0] == "no ammunition"


def test_a_man_who_covers_a_spot_is_aimed_and_in_ambush():
    game = skirmish(
        row("g" + "." * 9),
        blue=[man("blue", "1,2", stance="prone", orders="cover 8,2")],
        red=[man("red", "10,2", arrives="12:00:05", facing="east", orders="run to 7,2")],
    )
    game.play(2, {("initiative", "blue"): 2})
    assert counted(game)["aimed"] == 2
    assert counted(game, "reflex")["ambush"] == 4
    assert counted(game, "reflex", "red")["surprised"] == -4


def test_holding_fire_until_they_are_near():
    game = skirmish(
        blue=[man("blue", "1,3", orders="hold fire until within 20 m")],
        red=[man("red", "11,3", weapon="none", orders="move to 2,3")],
    )
    assert [bool(game.play().shots()) for _ in range(3)] == [False, False, True]


def test_a_cease_fire_outlasts_other_orders_until_he_is_told_to_fire():
    game = skirmish(blue=[man("blue", "1,3")], red=[man("red", "11,3", **QUIET)])
    game.write("blue", "cease fire")
    game.play().write("blue", "move to 3,3")
    assert game.play(2).shots() == []
    game.write("blue", "fire at E1")
    assert game.play().shots("blue")


def test_he_will_not_fire_through_a_friend_but_will_over_one_who_is_prone():
    def fires(stance):
        blue = [man("blue", "1,3"), man("ames", "4,3", weapon="none", stance=stance)]
        game = skirmish(blue=blue, red=[man("red", "9,3", **QUIET)]).play(dice={"stray": HIT})
        assert game.health("ames") == []
        return bool(game.shots("blue"))

    assert (fires("standing"), fires("prone")) == (False, True)


def test_told_to_fire_at_one_whom_a_friend_masks_he_steps_aside():
    blue = [man("blue", "1,3"), man("ames", "3,3", weapon="none")]
    game = skirmish(blue=blue, red=[man("red", "9,3", **QUIET)])
    game.write("blue", "fire at E1")
    game.play(2, {"stray": HIT})
    assert (bool(game.shots("blue")), game.at("blue") != "1,3") == (True, True)
    assert game.health("ames") == []


def test_a_miss_hits_whoever_is_beyond_it_until_it_meets_a_wall():
    def beyond(ground):
        blue = [man("blue", "1,2"), man("ames", "10,2", weapon="none", facing="east")]
        game = skirmish(row(ground), blue=blue, red=[man("red", "5,2", **QUIET)])
        return game.play(dice={"stray": HIT})["ames"].down

    assert (beyond("." * 10), beyond(".......#..")) == (True, False)


def test_fire_at_a_window_pins_the_man_behind_it_though_he_is_not_seen():
    game = skirmish(
        HOUSE,
        blue=[man("blue", "1,3", "gunner", orders="fire at 10,3")],
        red=[man("red", "10,3", stance="prone")],
    )
    game.play(dice={"shot": HIT}).play()
    assert (game.health("red"), counted(game, "friction", "red")["suppressed"]) == ([], -4)


def test_a_pinned_man_who_fails_drops_instead_of_firing_on():
    blue = [man("blue", "1,1", "gunner"), man("ames", "1,5", "gunner")]
    game = skirmish(blue=blue, red=[man("red", "9,3")]).play()
    assert game.play(dice={("friction", "red"): FAIL}).stance("red") == "prone"


def test_a_grenade_goes_in_at_a_window_and_walls_stop_its_blast():
    game = skirmish(
        HOUSE,
        blue=[man("blue", "5,3", orders="throw a grenade at 10,3"), man("ames", "8,1", **QUIET)],
        red=[man("red", "11,3", **QUIET), man("bert", "14,3", **QUIET)],
    ).play(dice={"blast": HIT})
    hit = game.events(events.Wounded, harm="frag")
    assert ([each.unit for each in hit], game["blue"].body.grenades) == (["red"], 0)
    assert game.say("blue", "throw a grenade at 10,3").text == "Blue has no grenade."


def test_one_who_is_slower_than_the_thrower_may_dive_from_it():
    game = skirmish(blue=[man("blue", "3,3", orders="throw at 8,3")], red=[man("red", "8,3")])
    game.play(dice={("reflex", "blue"): 9})
    assert counted(game, "blast", "red") == {"hit on": 11, "prone": -2}


def test_a_bad_throw_scatters_and_may_hit_his_own():
    blue = [man("blue", "3,3", orders="throw at 7,3")]
    game = skirmish(blue=blue, red=[man("red", "20,1", facing="east")])
    assert game.play(dice={"throw": FAIL, "scatter": 4, "blast": HIT})["blue"].down


def test_a_charge_runs_in_and_strikes():
    game = skirmish(blue=[man("blue", "3,3")], red=[man("red", "8,3", **QUIET)])
    game.write("blue", "charge E1")
    game.play(dice={("blow", "blue"): HIT})
    assert [(each.unit, each.harm) for each in game.events(events.Wounded)] == [("red", "blade")]
    assert game["blue"].duty.done


def test_a_man_opens_a_door_as_he_goes_and_can_shut_it_but_a_beast_cannot():
    game = skirmish(
        row("...D......"),
        blue=[man("blue", "6,2", orders="hold fire, run to 3,2, then shut the door at 4,2")],
        red=[man("red", "10,2", "beast", arrives="12:00:10", orders="run to 1,2")],
    )
    assert game.play().game.theatre.ground.symbol(game["blue"].at._replace(col=4)) in "/D"
    assert (game.play(4)["blue"].at.col, game["red"].at.col > 4) == (3, True)


def test_men_who_are_sent_to_one_hex_spread_out_about_it():
    blue = [man("blue", "1,3"), man("ames", "1,4"), man("cole", "1,5")]
    game = skirmish(open_ground(80, 7), blue=blue, red=[man("red", "80,1")])
    game.write("blue", "all: run to 5,4")
    game.play(2)
    assert len({game.at(each) for each in ("blue", "ames", "cole")} | {"5,4"}) == 3


@pytest.mark.parametrize(("order", "column"), [("crawl", 2), ("move", 3), ("run", 6)])
def test_how_far_he_goes_in_a_pulse(order, column):
    game = skirmish(open_ground(80, 3), blue=[man("blue", "1,3")], red=[man("red", "80,1")])
    game.write("blue", f"{order} to 15,3")
    assert game.play().at("blue") == f"{column},3"


def test_one_who_walks_stops_to_fire_and_one_who_runs_does_not():
    def goes(order):
        game = skirmish(blue=[man("blue", "1,3")], red=[man("red", "15,7", **QUIET)])
        game.write("blue", f"{order} to 15,3")
        return game.play()["blue"].at.col > 1, bool(game.shots())

    assert (goes("move"), goes("run")) == ((False, True), (True, False))


def test_taking_cover_puts_a_wall_between_him_and_the_threat():
    game = skirmish(
        row("....-........."), blue=[man("blue", "2,2")], red=[man("red", "13,2", **QUIET)]
    )
    game.write("blue", "take cover")
    assert (game.play().at("blue"), game.stance("blue")) == ("4,2", "crouching")


def test_sent_to_a_window_he_stops_behind_it():
    game = skirmish(
        HOUSE,
        blue=[man("blue", "12,3", orders="run to the window")],
        red=[man("red", "1,1", **QUIET)],
    )
    assert (game.play().at("blue"), game["blue"].duty.done) == ("10,3", True)


def test_an_enemy_who_crawls_is_not_said_to_dash():
    red = [man("red", "9,3", orders="hold fire, crawl to 3,3")]
    game = skirmish(blue=[man("blue", "1,3")], red=red).play(dice={("reflex", "red"): 12})
    assert "E1 crawls on." in " ".join(game.story())


def test_one_who_is_hit_by_a_stray_is_under_fire():
    red = [man("red", "12,3", facing="east", orders="face east")]
    game = skirmish(blue=[man("blue", "1,3", orders="fire at 6,3")], red=red)
    game.write("umpire", "set blue ammunition 1", "set blue magazines 0")
    game.play(dice={"stray": HIT, "wound's kind": WIA})
    assert game.health("red") and game.rolls("friction", "red")
