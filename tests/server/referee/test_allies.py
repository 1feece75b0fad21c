"""Three or more sides, some of them allied."""

import pytest

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.table.output import seat_views
from tests.support.battle import battle, foot, general, horse, open_ground, scenario_text

ALLIED = {"blue": ["green"]}
APART = {("initiative", "red"): 4, ("initiative", "green"): 6}
MILL = {"name": "Mill", "at": "10,5", "points": 2}
FARM = {"name": "Farm", "at": "28,5", "points": 3}
INN = {"name": "Inn", "at": "4,5", "points": 2}


def three(allies=ALLIED, *, red=None, green="10,5", **more):
    return battle(
        blue=[foot("b", "4,5")],
        red=red or [foot("r", "28,5")],
        green=[foot("g", green)],
        allies=allies,
        dice=APART,
        **more,
    )


def test_sides_that_are_not_allied_fight_and_allies_pass_through_one_another():
    def march(allies):
        game = three(allies)
        game.write("blue", "me: attack 14,5 via 10,5")
        return game.play(4)

    friends, foes = march(ALLIED), march(None)
    assert (friends.at("b"), friends.lost("b"), friends.lost("g")) == ("14,5", 0, 0)
    assert min(foes.lost("b"), foes.lost("g")) > 0


def test_an_ally_is_known_by_name_and_place_but_his_orders_are_not():
    game = three(green="22,1")
    game.write("green", "me: march to 22,9")
    ally = game.play(2).known("blue", "g")
    assert (ally.side, ally.at, ally.order, ally.address) == ("green", (22, 1), None, None)
    assert game.known("blue", "green").order is None
    assert game.at("g") != "22,1"
    assert "does not report to you" in game.write("blue", "ask about Green").text


def test_an_ally_in_sight_is_no_contact_and_a_distant_enemy_can_only_be_one_side():
    game = three(red=[foot("r", "13,2")])
    assert [(each.label, each.side) for each in game.contacts("blue")] == [("troops", "red")]
    assert {each.side for each in three(None, red=[foot("r", "13,2")]).contacts("blue")} == {None}


def test_an_ally_may_be_written_to_and_supported_but_not_ordered():
    game = three()
    assert game.say("blue", "Green: hold").code == "not-yours"
    assert game.say("blue", "parley green: Well?").code == "unknown-name"
    assert "by courier" in game.write("blue", "me: support Green", "write Green: I come.").text
    assert game.view("green").letters == ()
    assert [letter.text for letter in game.play(2).view("green").letters] == ["I come."]
    assert abs(game["b"].at.col - 10) <= 1


def test_an_allys_cavalry_takes_no_couriers():
    def arrives(allies):
        blue = [general("blue", "1,1"), general("ney", "20,1"), foot("b", "20,1", leader="ney")]
        sides = {"blue": blue, "red": [foot("r", "30,1")], "green": [horse("g", "10,1")]}
        game = battle(open_ground(rows=1), allies=allies, dice=APART, **sides).play()
        game.write("blue", "write Ney: Come.")
        return "Come." in [
            x.text for x in game.play(3, {"courier passing": 2}).view("umpire").letters if x.arrived
        ]

    assert (arrives(ALLIED), arrives(None)) == (True, False)


@pytest.mark.parametrize(("allies", "winners"), [(ALLIED, ("blue", "green")), (None, ("red",))])
def test_allies_count_their_points_together(allies, winners):
    game = three(allies, places=[MILL, FARM, INN], top='ends = "07:20"').play()
    assert game.view("green").status.result.winners == winners


def test_the_battle_goes_on_until_all_of_an_alliance_are_beaten():
    game = three(green="20,1")
    game.write("green", "concede confirm")
    assert (game.view("blue").status.state, game.known("blue", "g").state) == ("writing", "gone")
    assert game.say("green", "ready").code == "over"
    game.write("blue", "ready")
    game.write("red", "ready", "concede confirm")
    assert game.view("blue").status.result.text == "blue and green win: red has conceded."


def test_the_computer_leaves_an_allys_places_alone_and_orders_only_its_own():
    game = three(places=[MILL, FARM])
    lines = write_orders(seat_views.briefing(game.running.table, "blue"), game.view("blue"))
    assert "me: attack Mill" not in lines
    assert game.write("blue", *lines).ok


@pytest.mark.parametrize(
    ("allies", "fault"),
    [
        ({"blue": ["grene"]}, "Do you mean 'green'?"),
        ({"blue": ["green"], "red": "Green"}, "nobody is left to fight"),
        ({"blue": 3}, "a list of names"),
    ],
)
def test_a_bad_alliance_is_a_fault_with_its_line(allies, fault):
    sides = {side: [foot(side[0], f"{n}0,1")] for n, side in enumerate(("blue", "red", "green"), 1)}
    source = scenario_text(allies=allies, **sides)
    with pytest.raises(ScenarioError) as refusal:
        load(source)
    (found,) = refusal.value.faults
    assert fault in found.text
    assert source.splitlines()[found.line - 1].startswith("allies")
