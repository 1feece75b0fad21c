import pytest

from kriegsspiel_server.model import events
from kriegsspiel_server.scenario.faults import ScenarioError
from tests.support.battle import foot, general, horse
from tests.support.campaign import campaign, corps, wagons

DEPOT = {"blue": ["1,5"]}


def army(*more, red=None, **rest):
    blue = [general("blue", "29,5"), *corps(column=30), *more]
    return campaign(blue=blue, red=red, depots=DEPOT, **rest)


def raider(at="12,5"):
    return [horse("raider", at)]


def test_an_open_road_feeds_a_corps_unasked():
    game = army().days(6)
    assert game.men("ney") == 20_600 and "depot" not in game.news("blue")


def test_a_corps_that_is_cut_off_warns_in_time_and_then_suffers_and_says_so():
    game = army(red=raider()).days()
    assert "Cut off from the depots: Ney" in game.news("blue") and "had to forage" in game.news(
        "blue"
    )
    assert "cut off, food for 2 days" in game.known("blue", "ney2").notes
    assert game.days(2).men("ney") == 20_600 and "got nothing from the land" in game.news("blue")
    losses = [20_600 - game.days().men("ney") for _ in range(3)]
    assert 0 < losses[0] < losses[1] - losses[0] < losses[2] - losses[1]
    for words in ("went hungry", "to hunger", "Starving: Ney"):
        assert words in game.news("blue")
    assert "starving" in game.known("blue", "ney2").notes
    assert "aider" not in game.news("blue") and game.contacts("blue") == ()
    game.write("umpire", "set ney2 morale shaken")
    rolls = game.days(dice={"red die": 1}).events(events.Rolled)
    assert {each.factors["hunger"] for each in rolls if each.key.purpose == "rally"} == {-3}
    game.write("umpire", "move raider to 12,1")
    assert "Food from the depots has reached" in game.days().news("blue")
    assert game.known("blue", "ney1").notes == ()


@pytest.mark.parametrize(("at", "cut"), [("12,4", True), ("12,3", False)])
def test_an_enemy_beside_the_road_closes_it(at, cut):
    assert army(red=raider(at)).days()["ney1"].wear.cut_off == cut


def test_a_depot_reaches_only_so_far():
    game = campaign(blue=[foot("near", "43,5"), foot("further", "44,5")], depots=DEPOT).days()
    assert (game["near"].wear.cut_off, game["further"].wear.cut_off) == (False, True)


def test_with_no_depot_food_comes_from_the_sides_own_edge():
    game = campaign(blue=[foot("line", "30,5")], red=raider("40,5")).days()
    assert not game["line"].wear.cut_off and not game["raider"].wear.cut_off


def test_a_depot_that_the_enemy_has_stood_in_is_gone_for_good():
    game = army(red=raider("1,5")).play()
    assert "burned an enemy depot" in game.news("red") and "depot" not in game.news("blue")
    game.write("umpire", "move raider to 12,1")
    assert game.days()["ney1"].wear.cut_off


def test_wagons_feed_it_until_they_are_empty():
    game = army(wagons("train", "26,5", leader="ney"), red=raider()).days(2)
    assert "ate from the wagons" in game.news("blue")
    assert "cut off, food for 3 days" in game.known("blue", "ney2").notes
    assert "5,200 rations" in game.known("blue", "train").notes
    assert game.days(2)["train"].rations(game.game.theatre.rules) == 0
    assert game["ney2"].wear.eaten > 100


def test_a_small_party_that_keeps_moving_lives_off_the_land():
    game = campaign(blue=[foot("party", "15,1", 1500)], red=raider("4,5"), depots=DEPOT)
    game.write("blue", "me: march to 58,1")
    assert game.days(6).lost("party") == 0 and game["party"].wear.cut_off


def test_wagons_keep_out_of_an_attack_and_are_taken_whole():
    game = campaign(blue=[horse("hussars", "8,5")], red=[wagons("train", "10,5")])
    game.write("red", "me: attack 8,5")
    game.write("blue", "me: charge the wagons")
    assert game.play()["train"].troops.taken == 200 and game.lost("hussars") < 50


def after_a_fight(**rest):
    game = campaign(blue=[foot("line", "9,5", 6000)], red=[foot("foe", "10,5")], **rest)
    game.write("blue", "me: attack 10,5")
    game.play()
    game.write("umpire", "move foe to 50,5", "move red to 50,5")
    game.write("blue", "me: hold")
    return game, game.lost("line")


def test_the_lightly_wounded_are_back_in_a_week_and_the_gravely_in_two():
    game, lost = after_a_fight(top="ends = 1809-06-01T00:00:00")
    assert f"{lost - lost * 2169 // 10_000} in hospital" in game.days().known("blue", "line").notes
    assert game.days(6).lost("line") == lost
    assert game.days().lost("line") == pytest.approx(lost * 0.53, abs=2)
    assert game.days(7).lost("line") == pytest.approx(lost * 0.22, abs=2)
    assert "came back to the ranks" in game.news("blue")


def test_no_surgeon_reaches_troops_who_are_cut_off():
    game, lost = after_a_fight(top="[rules.campaign.supply]\ndepot_metres = 2000")
    assert lost and game.days()["line"].wear.mending == ()


@pytest.mark.parametrize(
    ("rest", "said"),
    [
        ({"depots": {"blue": ["3,1"]}}, "in a town or on a road"),
        ({"depots": {"blue": ["Nowhere"]}}, "'Nowhere' is neither"),
        ({"depots": {"blue": []}}, "1 to 50 places"),
        ({"blue": [foot("line", "5,5", food=9)]}, "from 0 to 3"),
        ({"top": '[rules.campaign.weathers.rain]\nthen = ["hail"]'}, "6 cells"),
        ({"top": "[rules.sight.weather_metres]\nhail = 2000"}, "no 'hail'"),
        ({"top": "[rules]\npulse_seconds = 60"}, "half an hour"),
        ({"top": "[rules.campaign.march]\nforced_seconds = 60"}, "no less than"),
    ],
)
def test_a_campaign_that_makes_no_sense_is_refused_with_its_line(rest, said):
    with pytest.raises(ScenarioError) as refusal:
        campaign(**{"blue": [foot("line", "5,5")]} | rest)
    assert any(said in each.text and each.line for each in refusal.value.faults)
