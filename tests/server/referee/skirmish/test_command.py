"""Points, voices and radios, players who are one figure, and pulses that run on."""

from tests.support.battle import open_ground
from tests.support.skirmish import CALM, HIT, Skirmish, man, skirmish, skirmish_text

WIDE = open_ground(90, 7)
FAR = [man("red", "90,1")]


def squad(*others, blue=None, **more):
    return skirmish(WIDE, blue=[man("blue", "1,3", **blue or {}), *others], red=FAR, **more)


def test_the_pool_is_filled_by_the_number_of_men_and_a_point_changes_one_mans_order():
    game = squad(man("ames", "2,3"), man("cole", "3,3"), reserves=False, dice={"pool": 1})
    lines = ("Ames: crouch", "Ames: face north", "me: crouch", "Cole: crouch")
    assert (game.points("blue"), [game.write("blue", x).cost for x in lines]) == (2, [1, 0, 0, 1])
    assert game.play().points("blue") == 0
    assert game.say("blue", "Ames: stand up").code == "no-points"
    assert game.say("blue", "me: stand up").ok


def test_an_order_to_several_that_the_pool_cannot_pay_changes_nothing():
    game = squad(man("ames", "2,3"), man("cole", "3,3"))
    game.write("umpire", "set blue pool 1")
    assert game.say("blue", "Ames and Cole: crouch").code == "no-points"
    assert (game.points("blue"), game.view("blue").desk.written) == (1, ())


def test_a_man_out_of_earshot_goes_on_with_his_last_order_and_is_not_heard_from():
    game = squad(man("ames", "2,3", orders="run to 40,3"), blue={"facing": "west"}).play(2)
    game.write("blue", "Ames: halt")
    assert "Ames does not answer, so you will keep calling." in game.play().story()
    assert (game.at("ames"), str(game.known("blue", "ames").at)) == ("17,3", "7,3")


def test_the_read_back_warns_when_he_is_known_to_be_out_of_earshot():
    game = squad(man("ames", "7,3"), man("cole", "8,3"))
    assert "earshot" not in game.write("blue", "Ames: crouch").text
    assert "Cole is out of earshot" in game.write("blue", "Cole: crouch").text
    assert (game.play().stance("ames"), game.stance("cole")) == ("crouching", "standing")
    game.write("blue", "move to 3,3")
    assert game.play(2).stance("cole") == "crouching"


def test_a_radio_carries_to_all_who_are_near_another_and_can_fail():
    def heard(roll):
        game = squad(man("ames", "25,3", radio=True), man("cole", "26,3"), blue={"radio": True})
        game.play(dice={("radio", "ames"): roll}).write("blue", "Cole: crouch")
        return game.play().stance("cole") == "crouching"

    assert (heard(5), heard(4)) == (True, False)


def test_he_knows_what_is_seen_by_those_who_can_call_out_to_him_and_no_more():
    def known(radio, **more):
        blue = [man("blue", "1,3", facing="west", radio=radio), man("ames", "25,3", radio=True)]
        return len(skirmish(WIDE, blue=blue, red=[man("red", "35,3")], **more).contacts("blue"))

    assert (known(True), known(False), known(False, top='[rules]\nfog = "side"')) == (1, 0, 1)


def test_he_hears_firing_that_he_cannot_see():
    blue = [man("blue", "1,3", facing="west", orders="face west"), man("ames", "25,3")]
    game = skirmish(WIDE, blue=blue, red=[man("red", "35,3")]).play(dice={"shot": HIT})
    assert game.digest("blue") == "Someone unseen is firing, to the east."
    assert game.known("blue", "ames").state == "steady"


def test_a_player_may_be_one_figure_who_obeys_only_if_he_complies():
    game = squad(man("ames", "2,3", seat=True))
    game.write("ames", "help")
    assert "until he complies" in game.write("blue", "Ames: run to 6,3").text
    assert game.play().at("ames") == "2,3"
    assert "Blue orders you: run to 6,3 (" in game.digest("ames")
    assert game.write("ames", "comply").cost == 0
    assert game.play().at("ames") == "6,3"
    assert game.say("ames", "Blue: crouch").code == "not-yours"


def test_when_nobody_plays_him_he_obeys_like_any_other():
    game = squad(man("ames", "2,3", seat=True))
    game.write("blue", "Ames: run to 6,3")
    assert game.play().at("ames") == "6,3"


def test_a_player_who_leads_a_team_alone_orders_it_from_his_own_pool():
    game = squad(
        man("ames", "2,3", seat=True, commands="Gun Team"), man("cole", "3,3", leader="ames")
    )
    game.write("ames", "help")
    assert game.write("blue", "Gun Team: crouch").cost == 2
    assert game.play().stance("cole") == "standing"
    assert game.write("ames", "comply").cost == 1
    assert (game.play().stance("ames"), game.stance("cole")) == ("crouching", "crouching")


def test_players_in_earshot_talk_at_once_and_others_when_they_meet():
    game = squad(man("ames", "9,3", seat=True), top="[rules]\ncouncil = false")
    game.write("blue", "write Ames: Too far.", "move to 4,3")
    assert game.view("ames").letters == ()
    game.play().write("blue", "write Ames: Near enough.")
    assert [each.text for each in game.view("ames").letters] == ["Too far.", "Near enough."]


def test_a_player_whose_man_falls_goes_on_as_another():
    game = squad(man("ames", "2,3"), man("cole", "3,3", cool=12))
    game.write("umpire", "set blue health INC")
    assert "Blue is out of the fight, and you go on as Cole." in game.news("blue")
    assert game.view("blue").picture.figure == "cole"
    assert [game.write("blue", x).cost for x in ("me: run to 6,3", "Ames: crouch")] == [0, 1]
    assert (game.play().at("cole"), game.stance("ames")) == ("6,3", "crouching")
    assert game.say("blue", "Blue: crouch").text == "Blue is down, and can do nothing."


def test_out_of_contact_pulses_run_on_until_there_is_news():
    game = squad()
    game.write("red", "ready")
    game.write("blue", "move to 9,3", "ready")
    assert (game.world.pulses, game.digest("blue")) == (4, "Blue is in position at 9,3.")
    assert len(game.view("blue").log) == 2
    game.write("blue", "ready")
    assert game.world.pulses == 12


def test_in_contact_he_is_asked_every_pulse():
    game = skirmish(blue=[man("blue", "1,3")], red=[man("red", "9,3")])
    game.write("umpire", "impose blue: hold fire", "impose red: hold fire")
    game.write("red", "ready")
    game.write("blue", "ready")
    assert game.world.pulses == 1


def test_his_words_then_bear_the_name_of_the_man_who_speaks_them():
    game = squad(man("cole", "2,3"), man("ames", "9,3", seat=True), top="[rules]\ncouncil = false")
    game.write("umpire", "set blue health KIA")
    game.write("blue", "write Ames: He is hit.", "move to 4,3")
    game.play().write("blue", "write Ames: I lead now.")
    assert [each.sender_name for each in game.view("ames").letters] == ["Cole", "Cole"]


def test_he_goes_on_as_a_man_whose_seat_is_empty_if_no_other_is_left():
    game = squad(man("ames", "2,3", seat=True))
    game.write("blue", "help")
    game.write("umpire", "set blue health KIA")
    assert game.play().view("blue").picture.figure == "ames"
    game.write("blue", "me: run to 6,3")
    assert game.play().at("ames") == "6,3"


def test_of_three_sides_one_that_misses_its_goal_cannot_win_on_losses():
    sides = {"blue": [man("blue", "1,1", "civilian")]}
    for side, column in (("red", 45), ("green", 90)):
        sides[side] = [man(f"{side}-{n}", f"{column},{n}", "civilian") for n in range(1, 5)]
    sides["green"][0]["id"] = "green"
    source = skirmish_text(WIDE, reserves=False, top="ends = 1944-06-06T12:00:05", **sides)
    goal = 'retreat = "west"\ngoal = { at = "20,3", men = 1 }'
    game = Skirmish(source.replace('retreat = "west"', goal, 1), CALM)
    game.write("umpire", *(f"set {each} health INC" for each in ("red-2", "green-2", "green-3")))
    assert game.play().world.verdict.winners == ("red",)


def test_he_goes_on_as_a_beast_only_if_no_man_is_left():
    game = squad(man("rex", "2,3", "beast"), man("cole", "3,3"))
    game.write("umpire", "set blue health KIA")
    assert game.view("blue").picture.figure == "cole"
