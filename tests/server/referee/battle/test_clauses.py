"""Times, conditions and manners in an order, and the tasks that depend on others, on the map."""

import pytest

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.events import Fired
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import distance
from tests.support.battle import battle, foot, general, guns, hex_, horse, open_ground

FAR = [foot("far", "30,1", 20000)]


def apart(game, one, other):
    return distance(game[one].at, game[other].at)


def way_of(game, unit, pulses):
    return [game.play().at(unit) for _ in range(pulses)]


def test_an_order_for_a_time_waits_for_it():
    game = battle(blue=[foot("lead", "2,5")], red=FAR)
    game.write("blue", "Lead: at 07:30 march to 4,5")
    assert game.play(2).at("lead") == "2,5"
    assert game.play(2).at("lead") == "4,5"


def test_a_step_until_a_time_gives_way_to_the_next():
    game = battle(blue=[foot("lead", "2,5")], red=FAR)
    game.write("blue", "Lead: hold until 07:30, then march to 4,5")
    assert game.play(2).at("lead") == "2,5"
    assert game.play(2).at("lead") == "4,5"


def test_he_who_waits_for_the_guns_marches_only_when_they_fire():
    game = battle(
        blue=[foot("lead", "2,2"), guns("battery", "3,3")], red=[foot("mark", "9,6"), *FAR]
    )
    game.write("blue", "Lead: hold until you hear guns, then march to 2,4")
    assert game.play(3).at("lead") == "2,2"
    game.write("blue", "Battery: bombard 9,6")
    assert game.play(6).at("lead") == "2,4"


def test_a_proviso_replaces_the_order_once_its_condition_is_met():
    def played(order):
        game = battle(blue=[foot("lead", "10,5")], red=[guns("battery", "13,5", 48)])
        game.write("blue", order)
        game.write("red", "Battery: bombard 10,5")
        return game.play(6)

    assert played("Lead: hold; if losses exceed 1%, fall back to 4,5").at("lead") == "4,5"
    assert played("Lead: hold; if losses exceed 90%, fall back to 4,5").at("lead") == "10,5"


def test_a_place_to_be_avoided_is_marched_round():
    def nearest(order):
        game = battle(blue=[foot("lead", "2,5")], red=FAR, places=[{"name": "Mill", "at": "8,5"}])
        game.write("blue", order)
        way = way_of(game, "lead", 8)
        assert way[-1] == "14,5"
        return min(distance(hex_(spot), hex_("8,5")) for spot in way), way

    straight, round_about = (
        nearest(f"Lead: march to 14,5{more}") for more in ("", ", avoiding Mill")
    )
    assert round_about[0] >= 1
    assert round_about[1] != straight[1]


def test_troops_face_as_they_are_told():
    game = battle(blue=[foot("north", "5,2"), foot("other", "5,8")], red=FAR)
    game.write("blue", "Other: hold facing west")
    game.play(2)
    assert game["other"].facing != game["north"].facing


def test_a_distance_and_a_bearing_are_taken_from_where_he_stands():
    game = battle(blue=[foot("lead", "12,5")], red=FAR)
    game.write("blue", "Lead: withdraw 1 km west")
    assert game.play(4).at("lead") == "8,5"


def test_scouts_go_and_look_and_do_not_fight():
    game = battle(blue=[horse("hussars", "2,5")], red=[foot("mark", "22,5")])
    assert not game.contacts("blue")
    game.write("blue", "Hussars: scout towards 22,5 and report")
    game.play(10)
    assert game.contacts("blue")
    assert game.lost("hussars") == game.lost("mark") == 0


def test_he_who_is_to_engage_turns_aside_to_fight():
    def loss(order):
        game = battle(blue=[foot("lead", "2,2")], red=[foot("mark", "9,5", 1000), *FAR])
        game.write("blue", order)
        return game.play(8).lost("mark")

    assert loss("Lead: march to 16,2; engage on contact") > 0
    assert loss("Lead: march to 16,2; avoid combat") == 0


def test_a_screen_stands_between_the_place_and_the_enemy():
    game = battle(blue=[horse("hussars", "2,5")], red=FAR, places=[{"name": "Mill", "at": "6,5"}])
    game.write("blue", "Hussars: screen Mill")
    assert 6 < game.play(4)["hussars"].at.col <= 9


def test_he_who_is_to_join_comes_up():
    game = battle(blue=[general("blue", "2,5"), foot("lead", "9,5")], red=FAR)
    game.write("blue", "Lead: join me")
    assert apart(game.play(6), "lead", "blue") <= 1


def test_a_supporter_follows_his_friend():
    game = battle(blue=[foot("lead", "4,5"), foot("second", "2,5")], red=FAR)
    game.write("blue", "Lead: march to 12,5", "Second: support Lead")
    assert game.play(8).at("lead") == "12,5"
    assert apart(game, "lead", "second") <= 2


def test_a_supporter_attacks_whoever_troubles_his_friend():
    game = battle(
        blue=[foot("lead", "8,5"), foot("second", "4,5")], red=[foot("mark", "11,5"), *FAR]
    )
    game.write("blue", "Second: support Lead")
    assert game.play(4).lost("mark") == 0, "one who only threatens does not draw him out"
    assert game["second"].at.col < game["lead"].at.col
    game.write("umpire", "move mark to 9,5")
    assert game.play(4).events(Fired, unit="second", target="mark")


def test_with_nobody_running_there_is_no_pursuit():
    game = battle(blue=[horse("hussars", "4,5")], red=[foot("mark", "10,5")])
    game.write("blue", "Hussars: pursue")
    assert game.play(3).at("hussars") == "4,5"


def test_a_detached_unit_is_left_out_of_its_leaders_orders():
    game = battle(blue=[foot("lead", "4,5"), foot("second", "4,7")], red=FAR)
    game.write("blue", "detach Second")
    game.play().write("blue", "me: march to 12,5")
    game.play(6)
    assert game["lead"].at.col > 9
    assert game.at("second") == "4,7"


def test_one_line_may_order_several():
    game = battle(blue=[foot("lead", "2,4"), foot("second", "2,6")], red=FAR)
    game.write("blue", "Lead and Second: march 500 m east")
    game.play(3)
    assert game["lead"].at.col == game["second"].at.col > 2


def test_a_flank_is_the_friends_own_as_he_faces_the_enemy():
    game = battle(
        open_ground(30, 15),
        blue=[foot("lead", "8,8"), foot("second", "4,8")],
        red=[foot("far", "30,8")],
    )
    game.write("blue", "Second: take position on Lead's right")
    assert game.play(6)["second"].at.row > 8


def test_asking_about_a_unit_gives_its_order_and_costs_nothing():
    game = battle(blue=[foot("lead", "2,5")], red=FAR)
    game.write("blue", "Lead: march to 20,5")
    points = game.play().points("blue")
    assert "march to 20,5" in game.write("blue", "ask about Lead").text
    assert game.points("blue") == points


def test_pursuers_go_after_an_enemy_who_runs():
    game = battle(blue=[horse("hussars", "4,5")], red=[foot("mark", "7,5"), *FAR])
    game.write("umpire", "set mark morale broken")
    game.write("blue", "Hussars: pursue")
    assert game.play(2)["hussars"].at.col > 6


def test_he_who_waits_for_a_friend_goes_once_the_friend_is_there():
    game = battle(blue=[foot("lead", "2,3"), foot("second", "2,6")], red=FAR)
    game.write("blue", "Second: hold until Lead reaches 7,3, then march to 5,7")
    assert game.play(3).at("second") == "2,6"
    game.write("blue", "Lead: march to 7,3")
    assert game.play(6).at("second") == "5,7"


def test_he_who_waits_for_a_place_goes_once_it_is_taken():
    mill = {"name": "Mill", "at": "6,3", "points": 1}
    game = battle(blue=[foot("lead", "2,3"), foot("second", "2,6")], red=FAR, places=[mill])
    game.write("blue", "Second: hold until Mill is ours, then march to 5,7")
    assert game.play(3).at("second") == "2,6"
    game.write("blue", "Lead: attack Mill")
    assert game.play(6).at("second") == "5,7"


def test_he_who_is_to_turn_back_on_meeting_the_enemy_does_so_only_then():
    def ends_at(enemy):
        game = battle(blue=[foot("lead", "2,5")], red=enemy)
        game.write("blue", "Lead: march to 10,5; if you meet the enemy, withdraw to 1,5")
        return game.play(9).at("lead")

    assert ends_at(FAR) == "10,5"
    assert ends_at([foot("mark", "14,5")]) == "1,5"


def test_he_who_is_to_fall_back_if_attacked_stands_until_then():
    game = battle(blue=[foot("lead", "10,5")], red=[guns("battery", "16,5"), *FAR])
    game.write("blue", "Lead: hold; if attacked, withdraw to 4,5")
    assert game.play(2).at("lead") == "10,5"
    game.write("red", "Battery: bombard 10,5")
    assert game.play(8).at("lead") == "4,5"


def test_the_edge_of_a_wood_is_on_the_side_that_is_named():
    terrain = "\n".join(
        "." * 5 + ("fff" if 2 < row < 8 else "...") + "." * 22 for row in range(1, 10)
    )
    game = battle(
        terrain, blue=[foot("lead", "3,5")], red=FAR, places=[{"name": "Copse", "at": "7,5"}]
    )
    game.write("blue", "Lead: march to the south edge of Copse")
    assert game.play(6)["lead"].at.row == 7


RIVER = "\n".join("." * 9 + ("=" if row == 5 else "~") + "." * 20 for row in range(1, 10))
FORD = [{"name": "Ford", "at": "10,5"}]


def test_a_wait_is_counted_from_when_it_begins():
    game = battle(blue=[foot("lead", "2,5")], red=FAR)
    game.write("blue", "Lead: march to 6,5, then wait for 40 minutes, then march to 8,5")
    assert way_of(game, "lead", 4) == ["6,5", "6,5", "6,5", "8,5"]


def test_he_marches_to_the_sound_of_the_guns_once_there_is_one():
    blue = [general("blue", "2,5"), foot("lead", "2,5"), general("foy", "22,5")]
    game = battle(
        open_ground(40),
        blue=[*blue, guns("battery", "22,5", leader="foy")],
        red=[foot("mark", "39,5", 9000)],
    )
    game.write("blue", "Lead: march to the sound of the guns")
    assert game.play(2).at("lead") == "2,5"
    game.write("umpire", "move mark to 26,5", "set battery formation line")
    assert game.play(3)["lead"].at.col > 4


def test_he_who_is_to_cross_and_hold_holds_the_far_bank():
    game = battle(RIVER, blue=[foot("lead", "7,5", 2000)], red=FAR, places=FORD)
    game.write("blue", "me: cross the Ford, then form line, then hold")
    assert (game.play(4).at("lead"), game["lead"].formation) == ("11,5", "line")


@pytest.mark.parametrize(
    ("condition", "not_yet", "now"),
    [
        ("you meet enemy cavalry", "move mark to 8,2", "move riders to 7,7"),
        ("you are outnumbered", "move riders to 8,2", "move mark to 7,7"),
        ("the enemy crosses the river", "move mark to 12,5", "move mark to 9,4"),
        ("the enemy reaches the Ford", "move mark to 13,5", "move mark to 10,5"),
        ("the enemy runs", "move mark to 8,2", "set mark morale broken"),
        ("you are repulsed", "move mark to 12,5", "set lead morale shaken"),
        ("you are relieved", "move mark to 12,5", "move other to 5,6"),
        ("Second is attacked", "move mark to 12,5", "move mark to 5,1"),
        ("Second loses half his men", "set second strength 2500", "set second strength 1500"),
        ("you lose 25% or 12:00", "set lead strength 3200", "set lead strength 2900"),
        ("Second crosses the river", "move second to 9,5", "move second to 11,5"),
    ],
)
def test_each_condition_is_met_when_it_should_be_and_no_sooner(condition, not_yet, now):
    blue = [general("blue", "7,4"), foot("lead", "5,5"), foot("second", "5,2")]
    blue += [general("foy", "1,9"), foot("other", "1,9", leader="foy")]
    red = [*FAR, general("mack", "28,9"), foot("mark", "28,9", 9000, leader="mack")]
    red += [general("kray", "28,8"), horse("riders", "28,8", 500, leader="kray")]
    game = battle(RIVER, blue=blue, red=red, places=FORD)
    game.write("blue", f"Lead: hold; if {condition}, form square")
    for override, met in ((not_yet, False), (now, True)):
        unit, _, spot = override.removeprefix("move ").partition(" to ")
        leader = {"mark": "mack", "riders": "kray", "other": "foy"}.get(unit)
        game.write("umpire", override, *[f"move {leader} to {spot}"] * bool(leader))
        assert ("acted on the order" in game.play().news("blue")) == met


def test_a_place_is_clear_only_once_it_is_seen_to_be():
    mill = [{"name": "Mill", "at": "12,5"}]
    game = battle(blue=[foot("lead", "2,5")], red=FAR, places=mill)
    game.write("blue", "me: hold; if Mill is clear, march to Mill")
    assert game.play(2).at("lead") == "2,5"
    game.write("blue", "me: march to 9,5; if Mill is clear, march to Mill")
    assert game.play(4).at("lead") == "12,5"


def test_a_leader_is_told_to_send_his_units_to_different_places():
    blue = [general("blue", "1,5"), general("ney", "4,5")]
    blue += [foot("lead", "4,4", leader="ney"), foot("second", "4,6", leader="ney")]
    game = battle(blue=blue, red=FAR)
    assert game.write("blue", "Ney: send Lead to 6,3 and send Second to 6,7").cost == 1
    assert (game.play(2).at("lead"), game.at("second")) == ("6,3", "6,7")


@pytest.mark.parametrize("arm", ["cavalry", "infantry", "guns"])
@pytest.mark.parametrize(
    ("attacker", "foe", "order"),
    [
        ("cavalry", horse("foe", "13,5", 500), "charge 10,5"),
        ("infantry", foot("foe", "12,5"), "attack 10,5"),
        ("guns", guns("foe", "13,5"), "bombard 10,5"),
    ],
)
def test_an_attack_by_one_arm_is_told_from_that_of_another(arm, attacker, foe, order):
    game = battle(blue=[foot("lead", "10,5")], red=[foe, *FAR])
    game.write("blue", f"Lead: hold; form square if attacked by {arm}")
    game.write("red", f"Foe: {order}")
    news = game.play(4).news("blue")
    assert (f"attacked by {arm}, form square" in news) == (arm == attacker)


def test_cavalry_that_is_only_seen_is_no_attack():
    game = battle(blue=[foot("lead", "10,5")], red=[horse("foe", "13,5", 500), *FAR])
    game.write("blue", "Lead: hold; form square if attacked by cavalry")
    game.write("red", "Foe: hold; do not charge")
    assert "acted on" not in game.play(3).news("blue")


@pytest.mark.parametrize("when", ["report on arrival", "if 07:15, report"])
def test_a_report_under_a_condition_comes_once_and_the_march_goes_on(when):
    blue = [general("blue", "1,5"), general("ney", "4,5"), foot("lead", "4,5", leader="ney")]
    game = battle(blue=blue, red=FAR)
    game.write("blue", f"Ney: march to 12,5; {when}")
    assert game.play(10).news("blue").count("acted on") == 1
    assert game.at("lead") == "12,5"


def test_a_report_does_not_replace_what_he_was_to_do_in_that_case():
    game = battle(blue=[foot("lead", "2,5")], red=FAR)
    game.write("blue", "Lead: hold; if attacked, withdraw")
    with pytest.raises(RefusalError, match="has an order for that case"):
        parse(game.play().game.outlook("blue"), "Lead: if attacked, report")


def test_guns_that_deploy_go_on_to_bombard_and_cease_fire_when_told():
    game = battle(blue=[guns("battery", "5,5")], red=[foot("mark", "9,5", 20000)])
    game.write("blue", "Battery: deploy at 6,5, then bombard 9,5 until 09:00, then cease fire")
    left = game.play(10)["mark"].strength
    assert game.at("battery") == "6,5"
    assert left < 20000
    assert game.play(3)["mark"].strength == left


@pytest.mark.parametrize(("metres", "ends_at"), [(500, "10,5"), (1500, "10,7")])
def test_a_condition_may_say_how_near_the_enemy_is(metres, ends_at):
    game = battle(blue=[foot("lead", "10,5")], red=[foot("mark", "14,5")])
    game.write("blue", f"Lead: hold; if the enemy is within {metres} m, march to 10,7")
    assert game.play(4).at("lead") == ends_at


def test_ground_is_avoided_in_the_case_for_which_that_was_ordered():
    game = battle(blue=[foot("lead", "2,5")], red=FAR)
    game.write("blue", "Lead: hold; if 07:20, march to 8,5, avoiding 5,5")
    way = way_of(game, "lead", 12)
    assert way[-1] == "8,5"
    assert "5,5" not in way


def test_to_attack_again_is_to_attack_what_he_was_last_told_to():
    game = battle(blue=[foot("lead", "2,5")], red=FAR)
    game.write("blue", "Lead: attack 20,5")
    again = parse(game.play().game.outlook("blue"), "Lead: attack again")
    assert again.order.tasks[0].target.at == hex_("20,5")


@pytest.mark.parametrize(("goal", "late"), [("4,5", 0), ("25,5", 1)])
def test_one_who_is_not_there_by_the_time_set_says_so_once(goal, late):
    game = battle(blue=[foot("lead", "2,5")], red=FAR)
    assert game.write("blue", f"Lead: march to {goal} by 07:20").order.endswith("; by 07:20")
    assert game.play(2).news("blue").count("could not be there by the time") == late
