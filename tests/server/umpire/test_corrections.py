"""A change to a held result reaches every report, digest and belief that came from it."""

import pytest

from kriegsspiel_server.model import events
from kriegsspiel_server.model.news import Befell, Fate, Fought
from tests.support.battle import battle, foot, general, guns, horse, matching, open_ground
from tests.support.campaign import campaign
from tests.support.skirmish import HIT, INC, TORSO, man, skirmish

FAIL = 18
BREAKS = {("morale", "div"): FAIL}


def far_fight(men=4000, dice=None):
    """Ney's division is under fire, several pulses' ride from his commander."""
    blue = [
        general("blue", "1,5"),
        foot("reserve", "2,5", 20000, leader="blue"),
        general("ney", "49,5", leader="blue"),
        foot("div", "50,5", men, leader="ney", formation="line"),
    ]
    red = [general("red", "52,5"), foot("r", "51,5", 9000, formation="line")]
    game = battle(open_ground(60), blue=blue, red=red, dice=dice)
    game.write("blue", "help")
    game.write("red", "help")
    game.write("umpire", "review on")
    return game


def truth(game, unit):
    return game.running.table.truth.world.units[unit]


def afterwards(game, *lines, pulses=4):
    """The enemy is taken away, so that all later news is of the one pulse."""
    game.write("umpire", *lines, "publish", "review off", "move r to 59,1", "move red to 60,1")
    return game.play(pulses)


def happened(game, kind):
    stored = matching(game.running.file.events(), events.Happened)
    return matching((each.incident for each in stored), kind)


def test_left_alone_the_loss_comes_by_courier():
    game = far_fight().play()
    lost = 4000 - truth(game, "div").strength
    assert lost > 100
    assert f"cost Div {lost} men" in game.write("umpire", "review").text.split("On the road")[1]
    assert f"cost Div {lost} men" in afterwards(game).news("blue")


def test_a_cancelled_loss_is_in_no_report_map_or_account():
    game = afterwards(far_fight().play(), "set div strength 4000")
    assert "cost Div" not in game.news("blue") + game.news("umpire")
    assert "men lost" not in game.news("blue")
    assert game.known("blue", "div").strength == 4000
    assert not any(each.lost for each in happened(game, Fought) if each.unit == "div")


@pytest.mark.parametrize("left", [3950, 3000])
def test_a_changed_loss_is_reported_as_changed(left):
    game = afterwards(far_fight().play(), f"set div strength {left}")
    assert f"cost Div {4000 - left:,} men" in game.news("blue")
    assert game.known("blue", "div").strength == left


def routed():
    game = far_fight(2000, BREAKS)
    game.write("umpire", "set div morale shaken")
    assert "Div broke" in game.play().write("umpire", "review").text
    return game


def test_a_cancelled_rout_is_told_to_neither_side():
    game = afterwards(routed(), "set div morale steady", "move div to 50,5")
    for seat in ("blue", "red", "umpire"):
        for words in ("broke", "running", "in flight", "Broken", "giving way", "seen to run"):
            assert words not in game.news(seat).replace("lost or broken", "")
    assert (game.known("blue", "div").state, game.known("blue", "div").at) == ("steady", (50, 5))
    assert Fate.BROKE not in [each.fate for each in happened(game, Befell)]


def test_undo_brings_back_the_pulse_as_it_was():
    game = routed()
    before = game.running.table.held
    game.write("umpire", "set div morale steady", "set div strength 2000", "undo", "undo")
    assert game.running.table.held == before


def test_other_changes_to_the_pulse_are_kept():
    game = far_fight().play()
    (courier,) = [c.id for c in game.view("umpire").console.couriers if c.id.startswith("ney/")]
    game.write("umpire", f"delay {courier} by 3", "set r cool 5", "force div morale 4")
    game.write("umpire", "set div strength 4000")
    (held,) = [c for c in game.view("umpire").console.couriers if c.id == courier] or [None]
    assert held is None or ("held 3 pulses" in held.text and "cost" not in held.text)
    assert (truth(game, "r").cool, truth(game, "div").strength) == (5, 4000)


def test_guns_that_were_taken_can_be_given_back():
    blue = [general("blue", "8,5"), foot("main", "5,5", 9000), guns("battery", "10,5")]
    red = [general("red", "12,5"), horse("h", "11,5", 3000)]
    game = battle(blue=blue, red=red, dice={("limber up", "battery"): FAIL})
    game.write("blue", "help")
    game.write("red", "H: charge 10,5")
    game.write("umpire", "review on")
    assert truth(game.play(), "battery").gone
    game.write("umpire", "set battery strength 600", "publish")
    assert game["battery"].present
    assert game.known("blue", "battery").strength == 600
    for seat in ("blue", "red"):
        assert "took them" not in game.news(seat)
        assert "Lost" not in game.news(seat)


def test_cancelling_the_rout_that_ended_the_battle_takes_it_up_again():
    red = [general("red", "12,5"), foot("r", "11,5", 20000, formation="line")]
    blue = [general("blue", "9,5"), foot("div", "10,5", 2000)]
    game = battle(blue=blue, red=red, dice=BREAKS)
    game.write("umpire", "set div morale shaken", "review on")
    assert game.play().running.table.truth.world.beaten
    game.write("umpire", "set div morale shaken", "publish")
    assert not game.world.beaten
    assert "beaten" not in game.news("blue") + game.news("red")


def test_a_place_is_not_taken_by_troops_who_are_moved_back():
    places = [{"name": "Mill", "at": "5,5", "points": 1}]
    blue = [general("blue", "3,5"), foot("div", "3,5")]
    game = battle(blue=blue, red=[foot("r", "29,1")], places=places)
    game.write("blue", "Div: march to Mill")
    game.write("umpire", "review on")
    assert game.play().running.table.truth.world.holders == {"Mill": "blue"}
    game.write("umpire", "move div to 3,5", "publish")
    assert not game.world.holders
    assert "Mill" not in game.news("blue")


def test_a_rewording_that_a_correction_has_outdated_is_not_dropped_in_silence():
    game = far_fight().play()
    told = game.view("umpire").console.held.told
    line = next(each for each in told if each.seat == "red" and "cost R" in each.text)
    game.write("umpire", f"strike {line.id}", "set r strength 8999")
    assert "no longer told in that form" in game.say("umpire", "publish").text
    game.write("umpire", "publish anyway")


def test_on_campaign_the_losses_of_every_pulse_of_the_window_are_cancelled():
    blue = [general("blue", "9,5"), foot("div", "10,5", 9000), foot("far", "2,5", 30000)]
    red = [general("red", "12,5"), foot("r", "11,5", 9000), foot("r2", "50,5", 30000)]
    game = campaign(blue=blue, red=red)
    game.write("red", "R: attack 10,5")
    game.write("umpire", "review on")
    while len((held := game.play().running.table.held).earlier) < 2:
        game.write("umpire", "publish", "set div strength 9000", "set div morale steady")
    told = (each.incident for each in matching(held.happened, events.Happened))
    assert sum(each.lost > 0 for each in matching(told, Fought, unit="div")) > 1
    earlier = game.news("blue")
    game.write("umpire", "set div strength 9000", "publish")
    assert game.news("blue").count("cost Div") == earlier.count("cost Div")
    assert game.known("blue", "div").strength == 9000


def shot_down():
    dice = {("shot", "red"): HIT, "wound's kind": INC[TORSO]}
    game = skirmish(
        blue=[man("blue", "3,4"), man("ames", "5,4")], red=[man("red", "9,4")], dice=dice
    )
    game.write("blue", "help")
    game.write("red", "me: fire at 5,4")
    game.write("umpire", "review on")
    assert truth(game.play(), "ames").down
    return game


def test_a_man_who_is_made_well_was_never_hit():
    game = shot_down()
    game.write("umpire", "set ames health well", "publish")
    for seat in ("blue", "red", "umpire"):
        for words in ("is hit", "is down", "wound"):
            assert words not in game.news(seat)
    assert "down" not in [each.state for each in game.contacts("red")]


def test_a_man_whose_wound_is_made_light_keeps_going():
    game = shot_down()
    game.write("umpire", "set ames health WIA", "publish")
    assert "but keeps going" in game.news("blue")
    assert "down" not in game.news("blue") + game.news("red")


def test_a_rally_at_the_turns_end_can_be_cancelled():
    game = battle(blue=[general("blue", "3,5"), foot("div", "3,5")], red=[foot("r", "29,1")])
    game.write("umpire", "set div morale shaken", "review on")
    assert truth(game.play(dice={"red die": 1, "rally": 3}), "div").morale == "steady"
    game.write("umpire", "set div morale shaken", "publish")
    assert game["div"].morale == "shaken"
    assert "steady again" not in game.news("blue")
