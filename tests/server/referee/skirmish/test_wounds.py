"""Being hit, being tended, being carried, and what comes of it."""

import pytest

from tests.support.battle import FAIL, PASS, open_ground
from tests.support.skirmish import ARM, HEAD, HIT, INC, KIA, LEG, MISS, TORSO, WIA, man, skirmish

FAR = [man("red", "80,1")]


def shot(location, kind, dice=None, **ames):
    """Ames is hit once, and the enemy is then taken away."""
    game = skirmish(
        open_ground(80, 7),
        blue=[
            man("blue", "1,5", "medic", weapon="none"),
            man("ames", "4,1", weapon="none", **ames),
        ],
        red=[man("red", "8,1", rounds=1, magazines=0)],
    )
    game.play(dice={"shot": HIT, "wound's place": location, "wound's kind": kind} | (dice or {}))
    game.write("umpire", "move red to 80,1")
    return game


def wounded(health, *others, **more):
    game = skirmish(open_ground(80, 7), blue=[*others, man("ames", "4,3")], red=FAR, **more)
    game.write("umpire", f"set ames health {health}")
    return game


@pytest.mark.parametrize(
    ("kind", "state", "note"),
    [
        (WIA, "steady", "wounded (torso)"),
        (INC[TORSO], "down", "down (torso)"),
        (KIA, "down", "dying (torso)"),
    ],
)
def test_the_three_kinds_as_his_leader_sees_them(kind, state, note):
    ames = shot(TORSO, kind).known("blue", "ames")
    assert (ames.state, ames.notes[:2]) == (state, (note, "needs first aid"))


def test_armour_stops_a_hit_only_where_it_covers_and_on_its_rating():
    def stopped(location, roll, armour):
        return not shot(location, KIA, {"armour": roll}, armour=[armour]).health("ames")

    assert [stopped(TORSO, roll, "vest") for roll in (4, 5)] == [True, False]
    assert [stopped(HEAD, roll, "helmet") for roll in (1, 2)] == [True, False]
    assert not stopped(ARM, 1, "vest")


def test_a_tough_one_may_stay_awake_and_go_on_calling_out():
    def awake(kind, tough, roll):
        return shot(TORSO, kind, {"staying awake": roll}, tough=tough)["ames"].man.awake

    assert awake(INC[TORSO], True, PASS)
    assert not any(
        (awake(INC[TORSO], True, FAIL), awake(INC[TORSO], False, PASS), awake(KIA, True, PASS))
    )


def test_a_wound_in_the_leg_stops_him_running():
    def column(location):
        game = shot(location, WIA)
        game.write("umpire", "move ames to 4,1")
        game.write("blue", "Ames: run to 20,1")
        return game.play()["ames"].at.col

    assert (column(ARM), column(LEG)) == (9, 6)


def test_untreated_a_dying_man_is_dead_in_minutes():
    game = wounded("KIA", man("blue", "1,3"), dice={"wound's clock": 1})
    assert game.play(23).health("ames") == [("torso", "KIA")]
    assert game.play().health("ames") == [("torso", "dead")]
    assert game.digest("blue") == "Ames is dead."


def test_first_aid_takes_two_pulses_beside_him_and_may_fail():
    game = wounded("KIA", man("blue", "1,3", "medic"))
    game.write("blue", "give first aid to Ames")
    game.play(2, {"care": MISS})
    assert "Blue cannot stop the bleeding, and tries again." in game.story()
    game.play(2, {"care": 9})
    assert game["ames"].man.wounds[0].care == "first aid"
    assert game["ames"].man.wounds[0].due - game.world.clock > 3600
    assert game["blue"].duty.done


def test_a_physician_gives_first_aid_and_then_his_own_care():
    game = wounded("KIA", man("blue", "3,3", "physician"))
    assert [game.play(n)["ames"].man.wounds[0].care for n in (2, 5, 1)] == [
        "first aid",
        "first aid",
        "physician",
    ]


def test_the_wounded_can_be_carried_at_a_walk():
    game = wounded("INC", man("blue", "3,3"))
    game.write("blue", "carry Ames to 9,3")
    assert (game.play(2).at("ames"), game["blue"].man.carrying) == ("5,3", "ames")
    assert (game.play(3).at("ames"), game["blue"].man.carrying) == ("9,3", None)


def test_those_who_are_carried_count_towards_a_goal_while_they_live():
    def winners(health):
        game = wounded(health, man("blue", "3,3"), goal='{ at = "9,3", men = 2, metres = 5 }')
        game.write("blue", "carry Ames to 9,3")
        return game.play(4).world.verdict

    assert (winners("KIA").winners, winners("KIA").reason, winners("dead")) == (
        ("blue",),
        "goal",
        None,
    )


def test_if_time_runs_out_the_side_with_no_goal_has_won():
    game = wounded("well", man("blue", "3,3"), goal='{ at = "9,3" }', top='ends = "12:00:10"')
    assert game.play(2).view("blue").status.result.text == "red wins: time has run out."


def under_fire():
    blue = [man("blue", "1,1", facing="west", orders="face west"), man("ames", "4,3")]
    return skirmish(open_ground(80, 7), blue=blue, red=[man("red", "12,3")]).play()


def test_with_his_blood_up_he_does_not_notice_a_light_wound_until_it_passes():
    game, twin = under_fire(), under_fire()
    game.play(dice={("shot", "red"): [HIT, MISS], "wound's kind": WIA})
    assert game.health("ames") == [("torso", "WIA")]
    assert game.view("blue") == twin.play().view("blue")
    game.write("umpire", "move red to 80,1")
    assert game.play(4).known("blue", "ames").person.wound is None
    assert "Ames feels only now a wound in the torso." in game.play().story()


def test_with_his_blood_up_he_may_miss_an_order_and_it_is_repeated():
    game = under_fire()
    game.write("blue", "Ames: run to 4,7")
    game.play(dice={"hearing": [4, 5]})
    assert (game.at("ames"), game.story()[-1]) == ("4,3", "Ames has your order now.")
    assert game.play().at("ames") == "4,7"


def test_with_his_blood_up_he_reloads_and_bandages_worse():
    game = under_fire()
    game.write("umpire", "set ames ammunition 0")
    assert game.play(3, {"reloading": 13})["ames"].ammunition == 0
    assert game.play(dice={"reloading": 12})["ames"].ammunition > 0
    game.write("umpire", "move red to 80,1", "set ames health WIA")
    assert "adrenaline -2" in game.play(2).write("umpire", "why Ames").text


def test_with_his_blood_up_his_reports_lose_detail():
    game = under_fire()
    game.write("umpire", "add gunner at 14,6 under red called Gunner")
    assert [each.label for each in game.contacts("blue")] == ["a rifleman", "someone"]


def test_a_long_run_brings_it_on_too():
    game = wounded("well", man("blue", "1,7", orders="run to 30,7"))
    assert [bool(game.play(n)["blue"].body.adrenaline) for n in (3, 1)] == [False, True]


@pytest.mark.parametrize(
    ("winner", "told"),
    [("blue", "lived, and was fit again in 14 days."), ("red", "died 2 minutes after the fight.")],
)
def test_the_epilogue_brings_help_sooner_to_those_whose_side_keeps_the_field(winner, told):
    game = wounded("KIA", man("blue", "1,3"), dice={"wound's clock": 1})
    game.write("umpire", f"end {winner}")
    assert game.view("red").status.result.epilogue == (f"Ames, hit in the torso, {told}",)
