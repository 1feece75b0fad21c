"""An order that cannot be carried out as written must never look like one that is going well."""

from kriegsspiel_server.model.events import Moved
from tests.support.battle import FAIL, alde, battle, foot, general, guns, horse, open_ground

FOREST = "\n".join(["." * 30] * 2 + ["." * 8 + "f" * 9 + "." * 13] * 9 + ["." * 30] * 2)
WALLED = "\n".join(["." * 9 + "#" + "." * 20] * 5)
RED = [foot("r", "30,1")]


def corps(terrain, *units, at="3,3", places=()):
    own = [{"leader": "ney", **each} for each in units]
    blue = [general("blue", at), general("ney", at), *own]
    return battle(terrain, places=list(places), blue=blue, red=RED)


def reports(game):
    return [letter.text for letter in game.view("blue").letters]


def test_a_corps_whose_guns_cannot_enter_a_wood_goes_as_near_as_it_can_and_then_goes_on():
    game = corps(FOREST, foot("div", "3,3"), guns("battery", "3,3"))
    game.write("blue", "Ney: march to 13,7, then march to 3,12")
    assert game.play(16).at("div") == "3,12"


def test_the_read_back_names_the_place_that_cannot_be_reached_and_the_report_does_not_claim_it():
    game = corps(WALLED, foot("div", "3,3"), places=[{"name": "Dorf", "at": "14,3"}])
    assert "to reach Dorf" in game.write("blue", "Ney: march to 5,3, then attack Dorf").text
    told = " ".join(reports(game.play(5)))
    assert "I have come as near to Dorf as the ground allows." in told
    assert "taken Dorf" not in told


def test_a_hold_up_is_foreseen_in_the_read_back_and_told_in_every_report():
    game = corps(open_ground(), foot("stay", "3,3"), foot("go", "4,3"))
    assert "will stop short" in game.write("blue", "Stay: hold", "Ney: march to 20,3").text
    assert all("cannot be left behind" in text for text in reports(game.play(18))[-2:])


def test_two_units_sent_too_far_apart_are_warned_of_and_both_reported():
    game = corps(open_ground(), horse("east", "15,3"), horse("west", "14,3"), at="15,3")
    assert "stop short" not in game.write("blue", "East: march to 21,3").text
    assert "East and West must both stay" in game.write("blue", "West: march to 2,3").text
    assert "West could go no further" in " ".join(reports(game.play(5)))


def test_guns_sent_to_bombard_a_far_place_are_said_to_have_to_move():
    assert "must move up first, with no escort" in alde().write("duval", "b3: bombard Aldenau").text


def test_troops_on_a_bridge_who_are_sent_to_it_step_back_off_it():
    game = alde()
    game.write("umpire", "move b1 to Mill Bridge", "move marchand to Mill Bridge")
    game.write("umpire", "move b2 to 13,4", "move b3 to 13,4", "move duval to 12,4")
    game.write("duval", "Marchand: march to Mill Bridge")
    assert game.play().at("b1") == "14,4"


def test_a_formation_is_taken_even_when_no_step_can_be_made_in_it():
    game = battle(blue=[foot("div", "3,3")], red=RED)
    game.write("blue", "Div: form square", "me: march to 9,3")
    assert (game.play()["div"].formation, game.at("div")) == ("square", "3,3")
    assert game.play().at("div") == "4,3"


def test_a_wing_commander_rides_with_his_corps_and_passes_its_news_on():
    blue = [general("blue", "2,3"), general("wing", "3,3"), general("ney", "3,3", leader="wing")]
    blue.append(foot("div", "3,3", leader="ney"))
    game = battle(
        open_ground(40), places=[{"name": "Dorf", "at": "19,3"}], blue=blue, red=[foot("r", "40,9")]
    )
    game.write("blue", "Wing: march to Dorf")
    for _ in range(8):
        assert game.play()["wing"].at.col <= game["div"].at.col
    assert (game.at("wing"), game["wing"].duty.done) == ("19,3", True)
    assert "Ney reached Dorf." in " ".join(reports(game))


def test_a_routed_garrison_does_not_say_that_it_holds_its_ground():
    terrain = "\n".join(["." * 19 + "T" + "." * 10] * 3)
    blue = [
        general("blue", "1,1"),
        foot("main", "1,1", 9000),
        foot("post", "20,2", 900, garrison=True),
    ]
    game = battle(terrain, blue=blue, red=[foot("r", "21,2")], dice={("morale", "post"): FAIL})
    routed = [text for text in reports(game.play(5)) if "Post broke" in text]
    assert routed[0].endswith("We are in no state to fight.")


def test_a_whim_to_fall_back_does_not_start_a_queue_at_a_bridge():
    game = alde({"temper": 2})
    game.write("umpire", "move b4 to 16,16", "move b5 to 17,15", "move leclerc to 16,16")
    assert not game.play().events(Moved, unit="b4")
    assert "queued" not in game.news("leclerc")


def test_a_seat_given_back_does_not_report_old_events_as_news():
    game = alde()
    game.write("marchand", "me: march to Stone Bridge")
    game.play(3).write("marchand", "stand down")
    game.write("duval", "attend Marchand", "me: move to 12,10")
    assert "Marchand" in {letter.sender_name for letter in game.play(2).view("duval").letters}
    assert "reached Stone Bridge" not in game.news("duval")
