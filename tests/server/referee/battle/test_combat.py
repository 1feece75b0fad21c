"""Fire, charges, morale and rallying, with given dice."""

import pytest

from kriegsspiel_server.model.events import Charged, Fired, Tested
from kriegsspiel_shared.geometry.hexes import distance
from tests.support.battle import FAIL, PASS, battle, foot, general, guns, horse

RESERVES = [general("red", "12,5"), foot("depot", "15,8", 20_000)]


def against(blue, *red, dice=None, terrain=None):
    return battle(terrain, blue=blue, red=[*RESERVES, *red], dice=dice)


def line(id="theirs", at="10,5", strength=4000, **more):
    return foot(id, at, strength, formation="line", **more)


def first_volley(game, unit):
    return next((volley.hits for volley in game.play().events(Fired, unit=unit)), 0)


@pytest.mark.parametrize(("col", "hits"), [(9, 48), (7, 22), (5, 10), (4, 0)])
def test_guns_hit_harder_with_canister_and_not_at_all_beyond_their_utmost(col, hits):
    battery = guns("battery", f"{col},5", formation="line")
    game = against([battery], line(), dice={("reflex", "battery"): 9})
    assert first_volley(game, "battery") == hits


def test_muskets_reach_only_the_next_hex():
    assert first_volley(against([line("ours", "9,5")], line()), "ours") == 52
    assert first_volley(against([line("ours", "8,5")], line()), "ours") == 0


def test_a_column_fires_less_than_a_line():
    column = foot("ours", "9,5", orders="form column")
    assert first_volley(against([column], line()), "ours") == 23


def test_fire_on_a_flank_hurts_more_and_calls_for_a_test():
    game = against([line("ours", "9,5")], line(facing="east"))
    assert first_volley(game, "ours") == 78
    assert game.events(Tested, unit="theirs", purpose="morale")[0].target == 10


def test_officers_deploy_and_face_a_threat_without_being_told():
    game = against([foot("ours", "6,5", facing="west")], line()).play()
    assert (game["ours"].formation, game["ours"].facing) == ("line", 0)


def test_officers_form_square_when_cavalry_is_within_a_charge():
    game = against([line("ours", "7,5")], horse("riders", "10,5")).play()
    assert game["ours"].formation == "square"
    game.write("umpire", "move riders to 14,5")
    assert game.play()["ours"].formation == "line"


def test_a_failed_test_shakes_a_unit_and_a_second_breaks_it_and_it_runs():
    game = against([line("ours", "9,5")], line(), dice={("morale", "theirs"): FAIL})
    assert not game.play().events(Tested, purpose="morale"), "too few have fallen yet"
    assert game.play()["theirs"].morale == "shaken"
    assert (game.play()["theirs"].morale, game["theirs"].at.col >= 13) == ("broken", True)
    assert "Theirs broke at 10,5 under the enemy's fire." in game.news("red")
    assert "Ours fired on the enemy infantry (Theirs) at 10,5, and broke them." in game.news("blue")


def test_a_fleeing_friend_calls_for_a_test():
    game = against([line("ours", "9,5")], line(), line("next", "11,5"), dice={"morale": FAIL})
    assert game.play(2, {("morale", "ours"): PASS})["next"].morale == "steady"
    assert (game.play()["theirs"].morale, game["next"].morale) == ("broken", "shaken")


def test_a_broken_unit_rallies_by_steps_in_command_phases_only():
    game = against([line("ours", "2,5")], line(), dice={"rally": PASS, "red die": [6, 1]})
    game.write("umpire", "set theirs morale broken")
    assert [game.play()["theirs"].morale for _ in range(3)] == ["broken", "shaken", "steady"]


def test_one_that_has_lost_too_many_runs_off_the_field():
    game = against([line("ours", "2,5")], line(), dice={"rally": PASS, "red die": 1})
    game.write("umpire", "set theirs morale broken", "set theirs strength 2000")
    assert not game.play(7)["theirs"].present


def test_broken_troops_are_pursued_and_taken():
    game = against([horse("riders", "8,5", formation="line", orders="charge 10,5")], line())
    game.write("umpire", "set theirs morale broken")
    assert game.play().lost("theirs") == 1000
    assert "took 1,000 prisoners" in game.news("blue")


def test_broken_troops_with_no_way_out_surrender():
    terrain = "\n".join(["." * 10 + "~" + "." * 9] + ["~" * 11 + "." * 9] * 8)
    game = battle(terrain, blue=[line("ours", "9,1")], red=[*RESERVES, line(at="10,1")])
    game.write("umpire", "set theirs morale broken")
    assert (game.play()["theirs"].present, game.lost("theirs")) == (False, 4000)


def test_a_bayonet_charge_that_goes_home_takes_the_ground():
    game = against([line("ours", "9,5", orders="charge 10,5")], line(), dice={"charge": 9})
    game.play()
    assert (game.at("ours"), game["theirs"].morale, game["theirs"].at.col) == ("10,5", "shaken", 11)


def test_one_that_does_not_costs_the_charger_more():
    game = against([line("ours", "9,5", orders="charge 10,5")], line()).play()
    assert (game.at("ours"), game.events(Charged)[0].margin) == ("9,5", 0)
    assert game.lost("ours") > game.lost("theirs")


def charging_guns(dice=None):
    riders = horse("riders", "7,5", formation="line", orders="charge 10,5")
    return against([riders], guns("battery", "10,5", formation="line"), dice=dice).play()


def test_cavalry_takes_guns_that_stand_alone():
    game = charging_guns()
    assert (game["battery"].present, game.at("riders")) == (False, "10,5")


def test_cavalry_may_be_carried_away_beyond_its_leaders_radius():
    game = charging_guns({"rein in": FAIL})
    assert game.at("riders") == "12,5"
    assert "could not be reined in" in game.news("blue")


def test_a_charge_reaches_750_metres():
    riders = horse("riders", "6,5", formation="line", orders="charge 10,5")
    assert not against([riders], guns("battery", "10,5")).play().events(Charged)


def test_under_attack_cavalry_will_not_charge_a_square_and_says_so():
    riders = horse("riders", "8,5", formation="line", orders="attack 10,5")
    game = against([riders], foot("square", "10,5", formation="square")).play(2)
    assert not game.events(Charged)
    assert "Riders stood off" in game.news("blue")


def test_troops_tire_in_a_long_fight_and_recover_at_rest():
    game = against([line("ours", "9,5")], line()).play(7)
    assert "tired" in game.known("blue", "ours").notes
    game.write("umpire", "move theirs to 16,5")
    assert "tired" not in game.play(2).known("blue", "ours").notes


def test_a_general_rides_clear_of_the_enemy():
    red = [general("red", "12,5"), general("rear", "20,8"), foot("depot", "20,8", leader="rear")]
    game = battle(blue=[line("ours", "9,5", orders="march to 11,5")], red=red).play(2)
    assert distance(game["red"].at, game["ours"].at) > 1
    assert "had to ride clear" in game.news("red")


def test_a_leader_who_is_a_body_of_troops_outlives_them():
    game = battle(blue=[foot("blue", "5,5", 100), foot("div", "6,5")], red=[foot("r", "29,5")])
    game.write("blue", "me: march to 9,5")
    assert game.play()["blue"].at.col >= 8
    game.write("umpire", "set blue strength 0")
    game.write("blue", "me: march to 13,5")
    assert (game.play(2).at("div"), game["blue"].kind) == ("13,5", "hq")


def test_only_as_many_fire_from_a_bridge_as_could_pass_over_it():
    def hits(strength):
        terrain = ". . ~ . .\n. . = . .\n. . ~ . ."
        game = battle(terrain, blue=[foot("van", "3,2", strength)], red=[foot("mark", "4,2", 9000)])
        game.play(dice={("reflex", "van"): 12, ("reflex", "mark"): 2})
        return game.events(Fired, unit="van")[0].hits

    most = battle(blue=[foot("b", "1,1")], red=[foot("r", "9,9")]).game.theatre.rules.march
    assert hits(most.crossing_men * 3) == hits(most.crossing_men) > hits(most.crossing_men // 2)


def morale_target(*more, enemy, command=False):
    """What Ney's division must roll when it is first tested, with Red acting second."""
    blue = [general("blue", "4,5"), general("ney", "7,5"), line("ours", "9,5", 500, leader="ney")]
    game = against([*blue, *more], enemy, dice={("initiative", "blue"): 12})
    game.write("blue", "attend ney" if command else "help")
    return game.play().events(Tested, unit="ours", purpose="morale")[0].target


def test_a_command_a_friend_behind_and_a_distant_enemy_each_steady_troops():
    muskets, battery = line(strength=2000), guns("battery", "12,5", formation="line")
    plain = morale_target(enemy=muskets)
    assert plain == 12
    assert morale_target(enemy=muskets, command=True) == plain + 2
    assert morale_target(foot("next", "8,5", leader="ney"), enemy=muskets) == plain + 1
    assert morale_target(enemy=battery) == plain + 2


def test_a_unit_sent_at_enemy_troops_is_recalled_by_its_leaders_next_order():
    blue = [general("blue", "2,5"), general("ney", "3,5"), horse("riders", "4,5", leader="ney")]
    game = against(blue, line(at="9,5"))
    game.write("blue", "riders: attack the enemy at 9,5")
    assert game.play()["riders"].duty is not None
    game.write("blue", "ney: withdraw to 1,5")
    assert game.play()["riders"].duty is None


def test_a_leader_of_horse_is_uneasy_no_further_off_than_a_leader_of_foot():
    def rolls(at):
        blue = [general("blue", "1,1"), general("murat", at), horse("riders", at, leader="murat")]
        return against(blue, line()).play().rolls("temper", "murat")

    assert rolls("2,5")
    assert not rolls("1,5")
