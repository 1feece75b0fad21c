"""Standard friction and beats, each changing a whole pulse."""

import pytest

from kriegsspiel_server.model.events import Charged, Counted, Fired, Tested
from tests.support.battle import FAIL, PASS, battle, foot, general, guns, horse

FAILS = {("friction", "ours"): FAIL}


def face_to_face(dice=None, *, blue=(), red=(), **ours):
    """Two lines a hex apart, with reserves far to the rear."""
    return battle(
        blue=[
            general("blue", "7,5"),
            foot("ours", "9,5", **{"formation": "line", **ours}),
            foot("reserve", "5,5", 9000),
            *blue,
        ],
        red=[
            general("red", "12,5"),
            foot("theirs", "10,5", formation="line"),
            foot("depot", "14,5", 9000),
            *red,
        ],
        dice=dice,
    )


def test_a_unit_in_combat_tests_once_a_pulse_and_others_and_headquarters_do_not():
    game = face_to_face().play()
    assert sorted(key.unit for key in game.rolls("friction")) == ["ours", "theirs"]


@pytest.mark.parametrize(
    ("formation", "roll", "obeys"),
    [("line", 12, True), ("line", 13, False), ("skirmish", 10, True), ("skirmish", 11, False)],
)
def test_it_passes_at_its_cool_or_less_with_two_more_in_close_order(formation, roll, obeys):
    game = face_to_face({("friction", "ours"): roll}, formation=formation)
    game.write("blue", "Ours: withdraw to 7,4")
    assert (game.play().at("ours") != "9,5") is obeys


def test_distant_gunfire_puts_a_unit_in_combat():
    battery = guns("battery", "13,5", formation="line")
    game = battle(blue=[foot("ours", "9,5")], red=[battery]).play()
    assert [test.unit for test in game.events(Tested, purpose="friction")] == ["ours"]


def test_in_its_first_pulse_of_combat_it_freezes_though_it_may_turn():
    game = face_to_face(FAILS, facing="west")
    game.write("blue", "Ours: charge 10,5")
    game.play()
    assert (game.at("ours"), game["ours"].facing, game.events(Charged)) == ("9,5", 0, [])
    assert len(game.events(Fired, unit="ours")) == 1, "it only returns fire"
    assert "Ours froze as the fight came upon them" in game.news("blue")


def firing_on(**more):
    game = face_to_face(**more).play()
    game.dice.set(FAILS)
    return game


def test_if_it_was_shooting_it_keeps_shooting_instead_of_obeying():
    game = firing_on()
    game.write("blue", "Ours: withdraw")
    assert game.play().at("ours") == "9,5"
    assert game.events(Fired, unit="ours", target="theirs")
    assert "Ours went on firing, deaf to orders." in game.news("blue")


def test_though_the_target_be_gone():
    game = firing_on()
    game.write("umpire", "move theirs to 13,3")
    assert game.play().events(Fired, unit="ours") == [Fired("ours", (10, 5), None, 0)]


def test_or_a_friend_now_in_the_way():
    game = firing_on()
    game.write("umpire", "move theirs to 13,3", "move reserve to 10,5")
    assert game.play().lost("reserve") > 0
    assert "Ours fired into our own men." in game.news("blue")


def test_or_the_weapon_empty():
    game = face_to_face().play(10)
    assert game["ours"].ammunition == 0
    assert "Ours ran out of ammunition." in game.news("blue")
    game.write("blue", "Ours: withdraw")
    volleys = game.play(dice=FAILS).events(Fired, unit="ours")
    assert (game.at("ours"), {volley.hits for volley in volleys}) == ("9,5", {0})


def test_if_it_was_reloading_it_is_still_reloading():
    game = face_to_face(red=[guns("battery", "14,2", formation="line")]).play(2)
    game.write("umpire", "move theirs to 15,7", "move battery to 12,4")
    game.play()
    game.write("blue", "Ours: withdraw")
    assert game.play(dice=FAILS).at("ours") == "9,5"
    assert "Ours went on fumbling to reload" in game.news("blue")


def marching_under_fire():
    blue = [foot("ours", "3,5", orders="march to 20,5")]
    return battle(blue=blue, red=[guns("battery", "9,2", formation="line")]).play()


def test_one_that_was_moving_moves_on_past_a_halt():
    halted, deaf = marching_under_fire(), marching_under_fire()
    for game in (halted, deaf):
        game.write("blue", "Ours: hold")
    assert halted.play().at("ours") == "7,5"
    assert deaf.play(dice=FAILS)["ours"].at.col > 7
    assert "Ours marched on under fire, deaf to orders." in deaf.news("blue")


def test_a_failure_that_changes_nothing_is_not_reported():
    assert "deaf" not in firing_on().play().news("blue")
    assert "deaf" not in marching_under_fire().play(dice=FAILS).news("blue")


def test_one_that_has_failed_returns_fire_only_to_its_front():
    game = face_to_face(FAILS | {("initiative", "blue"): 2}, facing="west").play()
    first_volleys = game.events(Counted)[0].units
    assert first_volleys == ("theirs",)


@pytest.mark.parametrize(
    ("friction", "square", "formed"), [(PASS, FAIL, True), (FAIL, PASS, True), (FAIL, FAIL, False)]
)
def test_one_that_has_failed_tests_separately_to_form_square(friction, square, formed):
    dice = {("friction", "line"): friction, "square": square, ("reflex", "line"): 10}
    riders = horse("riders", "8,5", formation="line", orders="charge 10,5")
    game = battle(blue=[riders], red=[foot("line", "10,5", formation="line")], dice=dice).play()
    assert ("formed square in time" in game.news("red")) is formed
    assert (game.events(Charged)[0].margin < -5) is formed


def counts(game):
    """Of the first side's activation: the second repeats it."""
    found = [(each.count, set(each.units)) for each in game.events(Counted)]
    return found[: len(found) // 2]


@pytest.mark.parametrize(
    ("ours", "theirs", "order"),
    [
        (7, 4, [(17, {"ours"}), (14, {"theirs"})]),
        (8, 4, [(18, {"ours"}), (14, {"ours", "theirs"})]),
        (11, 2, [(21, {"ours"}), (17, {"ours"}), (13, {"ours"}), (12, {"theirs"})]),
        (6, 6, [(16, {"ours", "theirs"})]),
    ],
)
def test_each_full_four_points_of_lead_earns_another_volley(ours, theirs, order):
    game = face_to_face({("reflex", "ours"): ours, ("reflex", "theirs"): theirs}).play()
    assert counts(game) == order
    assert len(game.events(Fired, unit="ours")) == 2 * sum("ours" in units for _, units in order)


def test_the_lead_is_over_the_fastest_enemy():
    dice = {("reflex", "ours"): 8, ("reflex", "theirs"): 4, ("reflex", "third"): 2}
    game = face_to_face(dice, red=[foot("third", "9,4", formation="line", facing="south-west")])
    assert counts(game.play()) == [(18, {"ours"}), (14, {"ours", "theirs"}), (12, {"third"})]


def test_those_on_one_count_act_together_so_two_can_break_each_other():
    game = face_to_face({"morale": FAIL}).play(4)
    assert game["ours"].broken
    assert game["theirs"].broken


def test_one_put_out_of_action_loses_what_it_had_not_yet_done():
    game = face_to_face({"morale": FAIL, ("reflex", "ours"): 8}).play(4)
    assert (game["ours"].broken, game["theirs"].broken) == (False, True)
    assert len(game.events(Fired, unit="theirs")) == len(game.events(Fired, unit="ours")) - 1


def test_a_repeating_unit_earns_no_beats():
    game = firing_on()
    game.play(dice={("reflex", "ours"): 12, ("reflex", "theirs"): 2})
    assert len(game.events(Fired, unit="ours")) == 2


def test_a_unit_reacts_once_in_an_enemy_activation():
    game = face_to_face(blue=[foot("second", "9,4", formation="line")]).play()
    assert len(game.events(Fired, unit="theirs")) == 2


def test_an_ambush_is_worth_four_and_surprise_costs_four():
    terrain = "\n".join(["+" * 12, "." * 5 + "f" + "." * 6])
    red = [general("red", "9,2"), guns("battery", "6,2", formation="line")]
    game = battle(terrain, blue=[foot("div", "1,1", orders="march to 12,1")], red=red).play()
    assert [each.count for each in game.events(Counted) if "battery" in each.units][:3] == [
        21,
        17,
        13,
    ]
