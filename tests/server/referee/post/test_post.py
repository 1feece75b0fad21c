"""Couriers, and the other ways in which words travel."""

import pytest

from tests.support.battle import battle, foot, general, horse

DEFILE = "\n".join(["..f" + "." * 37, "~" * 20 + "." * 20, "." * 40])


def army(*red, dice=None, top="", ney="30,1"):
    """Blue's commander and Ney, at the two ends of a lane. The council of war is over."""
    blue = [general("blue", "1,1"), general("ney", ney, seat=True), foot("div", ney, leader="ney")]
    red = [general("red", "1,3"), foot("depot", "1,3"), *red]
    return battle(DEFILE, blue=blue, red=red, dice=dice, top=top).play()


def prose(game, seat, kind="prose"):
    return [letter.text for letter in game.view(seat).letters if letter.kind == kind]


def test_a_courier_searches_for_an_addressee_who_has_moved():
    def pulses(moved_to):
        game = army(ney="15,1")
        game.write("umpire", f"move ney to {moved_to}", f"move div to {moved_to}")
        game.write("blue", "write Ney: Where are you?")
        return next(n for n in range(1, 9) if prose(game.play(), "ney"))

    assert (pulses("15,1"), pulses("38,1")) == (1, 3)


def test_a_courier_may_be_lost_and_only_the_umpire_knows():
    game, twin = army(), army()
    for each, luck in ((game, 2), (twin, 7)):
        each.write("blue", "write Ney: Come.")
        each.play(4, {("courier", "blue"): luck})
    assert (prose(game, "ney"), prose(twin, "ney")) == ([], ["Come."])
    assert "A courier from Blue to Ney is lost." in game.news("umpire")
    assert game.view("blue") == twin.view("blue")


@pytest.mark.parametrize("luck", [[2, 7], [7, 7], [3, 7]])
def test_of_two_couriers_one_is_enough_and_the_order_arrives_once(luck):
    game = army()
    answer = game.write("blue", "Ney, in duplicate: hold")
    assert answer.order == "Ney, by two couriers: hold"
    assert prose(game.play(4, {("courier", "blue"): luck}), "ney", "order") == ["Ney: hold"]


PICKET = [general("scout", "12,1"), horse("picket", "12,1", leader="scout")]


def test_one_who_must_pass_the_enemy_may_be_taken_and_the_enemy_reads_the_letter():
    game = army(*PICKET, dice={"courier passing": 5})
    game.write("blue", "Ney: march to 20,1")
    game.play(dice={("courier passing", "scout"): 7}).play(4)
    assert prose(game, "ney", "order") == []
    assert prose(game, "red", "captured") == [
        'Taken from an enemy courier: "07:20, from Blue at 1,1 to Ney. Ney: march to 20,1"'
    ]
    assert "courier" not in game.news("blue")


def test_or_he_may_slip_by():
    game = army(*PICKET, dice={"courier passing": 6})
    game.write("blue", "write Ney: Come.")
    assert prose(game.play(3), "ney") == ["Come."]


def test_a_parley_reaches_the_enemys_commander_under_a_flag_of_truce():
    game = army(*PICKET, dice={"courier passing": 2})
    game.write("blue", "parley: Will you treat?")
    assert prose(game.play(4), "red", "parley") == ["Will you treat?"]
    assert game.say("blue", "parley with Napoleon: Well?").code == "unknown-name"


def test_an_order_that_came_by_courier_is_acknowledged():
    game = army(ney="15,1")
    game.write("blue", "Ney: march to 18,1")
    assert "I have your order of 07:20." in game.play(5).news("blue")


def test_players_who_stand_together_talk_at_once_and_cannot_unsay_it():
    game = army(ney="2,1")
    assert "beside you" in game.write("blue", "write Ney: A word.").text
    assert prose(game, "ney") == ["A word."]
    assert game.say("blue", "cancel 1").code == "cannot"
    assert prose(game.play(2), "ney") == ["A word."]


@pytest.mark.parametrize(
    ("rules", "heard"), [("", ["The plan."]), ("[rules]\ncouncil = false", [])]
)
def test_in_the_first_window_all_of_a_side_may_talk_and_that_carries_nothing_else(rules, heard):
    blue = [general("blue", "1,1"), general("ney", "30,1", seat=True)]
    game = battle(DEFILE, blue=blue, red=[foot("r", "33,1")], top=rules)
    game.write("ney", "write Blue: The plan.")
    assert (prose(game, "blue"), game.contacts("blue")) == (heard, ())


def test_with_fog_by_side_all_know_at_once_what_any_sees():
    enemy = (general("mack", "34,1"), foot("r", "34,1", leader="mack"))
    game = army(*enemy, top='[rules]\nfog = "side"')
    game.write("ney", "me: march to 28,1")
    assert (34, 1) in [contact.at for contact in game.contacts("blue")]
    assert game.play().known("blue", "div").at == (28, 1)
    assert (34, 1) not in [contact.at for contact in army(*enemy).contacts("blue")]


@pytest.mark.parametrize("fog", ["commander", "side"])
def test_a_new_garrison_has_knowledge_of_its_own_at_once(fog):
    blue = [general("blue", "1,1"), foot("div", "2,1")]
    game = battle(
        "..T" + "." * 27, blue=blue, red=[foot("r", "30,1")], top=f'[rules]\nfog = "{fog}"'
    )
    game.write("blue", "Div: defend 3,1")
    assert game.play()["div"].troops.garrison
    assert game.write("umpire", "move r to 29,1").ok
