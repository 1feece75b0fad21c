"""A general falls, and his player goes on as the next in rank."""

import pytest

from tests.support.battle import battle, foot, general, horse, open_ground

FALLS = {("general's risk", "ney"): [3, 18], "wound's kind": 1}


def firefight(**ney):
    """Ney is under fire, an hour's ride from his commander."""
    ney = general("ney", "40,5", **{"seat": True, "successors": ["Foy"], **ney})
    blue = [general("blue", "1,5"), ney, foot("div", "40,5", leader="ney")]
    blue.append(foot("guard", "1,5", 20_000))
    return battle(open_ground(60), blue=blue, red=[general("red", "44,5"), foot("r", "41,5")])


@pytest.mark.parametrize(("risk", "name"), [(4, "Foy"), (5, "Ney")])
def test_a_general_among_troops_who_lose_men_may_fall(risk, name):
    game = firefight().play(dice={"general's risk": risk, "wound's kind": 60})
    assert game["ney"].name == name
    assert [key.unit for key in game.rolls("general's risk")] == ["ney"]


def test_his_player_goes_on_as_the_successor_whose_orders_wait_a_pulse():
    game = firefight(rating="good")
    game.write("ney", "help")
    game.play(dice=FALLS)
    assert game.digest("ney").startswith(
        "Ney has been carried off dying at 39,6: you go on as Foy, and will have the command in "
        "hand at 07:40."
    )
    assert "waits until 07:40" in game.write("ney", "me: withdraw").text
    assert (game.play().at("div"), game["ney"].command.rating) == ("40,5", "average")
    assert game.play().at("div") != "40,5"


def test_his_commander_learns_of_it_only_by_courier_and_either_name_then_reaches_him():
    game, twin = firefight(), firefight()
    for each, dice in ((game, FALLS), (twin, {})):
        each.write("ney", "help")
        each.play(dice=dice)
    assert game.view("blue") == twin.view("blue")
    assert game.say("blue", "Foy: hold").code == "unknown-name"
    letter = game.play(2).view("blue").letters[0]
    assert (letter.sender_name, letter.text[:30]) == ("Foy", "Ney has been carried off dying")
    assert "Foy commands in his place" in game.digest("blue")
    assert {game.write("blue", f"{name}: hold").order for name in ("Foy", "Ney")} == {"Foy: hold"}


def test_a_letter_keeps_the_signature_of_the_man_who_wrote_it():
    game = firefight()
    game.write("ney", "write Blue: All is well.")
    letters = game.play(3, FALLS).view("blue").letters
    assert [(each.sender_name, each.kind) for each in letters] == [
        ("Ney", "prose"),
        ("Foy", "report"),
    ]


def test_if_the_notice_is_lost_the_next_signature_tells():
    game = firefight()
    game.write("ney", "help")
    game.play(dice=FALLS | {("courier", "ney"): [2, 7]})
    game.write("ney", "write Blue: Send help.")
    assert game.play(3).known("blue", "ney").name == "Foy"


def test_an_order_that_reaches_a_command_without_a_head_waits_for_the_successor():
    blue = [general("blue", "1,5"), general("ney", "3,5"), foot("div", "3,5", leader="ney")]
    game = battle(blue=blue, red=[foot("r", "30,5")])
    assert "Ney's deputy takes over at 07:20" in game.write("umpire", "remove ney").text
    game.write("blue", "Ney: march to 9,5")
    assert (game.play().at("div"), game.play().at("div")) == ("3,5", "7,5")
    game.write("umpire", "remove ney")
    assert game.play(2).write("blue", "Ney's deputy 2: hold").order == "Ney's deputy 2: hold"


def test_a_new_commander_can_send_only_couriers_until_he_has_taken_over():
    blue = [general("blue", "1,5"), general("ney", "3,5"), foot("div", "3,5", leader="ney")]
    game = battle(blue=blue, red=[foot("r", "30,5")])
    game.write("umpire", "remove blue")
    assert "since you are still taking over" in game.write("blue", "Ney: hold").text
    assert game.play().write("blue", "Ney: hold").cost == 1


def test_a_general_who_cannot_ride_clear_is_taken():
    blue = [general("blue", "1,1"), foot("b", "1,1", arrives="12:00")]
    game = battle(open_ground(rows=1), blue=blue, red=[horse("r", "4,1")])
    game.write("red", "me: march to 1,1")
    assert "Blue has been taken prisoner" in game.play().digest("blue")


def test_a_lightly_wounded_general_keeps_his_command_and_is_hindered():
    game = firefight(rating="good")
    game.write("ney", "help")
    game.play(dice=FALLS | {"wound's place": 50, "wound's kind": 36})
    assert (game["ney"].name, game["ney"].command.rating) == ("Ney", "average")
    assert "You took a wound at 39,6, and stayed in the saddle." in game.news("ney")
    assert game.play()["ney"].man.wounds[0].care == "first aid"


def test_if_nobody_can_dress_his_wound_it_takes_him_off_the_field_in_the_end():
    game = firefight().play(dice=FALLS | {"wound's kind": 99, "wound's clock": 1, "care": 18})
    game.write("umpire", "move r to 59,1")
    assert (game.play(4)["ney"].name, game.play()["ney"].name) == ("Ney", "Foy")


@pytest.mark.parametrize(
    ("care", "told"),
    [(3, "lived, and was fit again in 14 days."), (18, "died before the end.")],
)
def test_the_epilogue_tells_whether_a_general_who_was_carried_off_lived(care, told):
    game = firefight().play(dice=FALLS | {"care": care, "wound's clock": 1})
    assert "hit in the" not in game.news("red")
    game.write("umpire", "end red")
    assert game.view("red").status.result.epilogue[-1] == f"Ney, hit in the head, {told}"
