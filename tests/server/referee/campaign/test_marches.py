import pytest

from kriegsspiel_server.model import events
from tests.support.battle import foot, general, horse, open_ground
from tests.support.campaign import campaign, corps


def marching(order, terrain=None, **rest):
    game = campaign(terrain, blue=[general("blue", "5,5"), *corps()], **rest)
    game.write("blue", f"ney: {order}")
    return game


def kilometres_each_day(game, days=3):
    """Of each body of the corps."""
    found = []
    for _ in range(days):
        before = {unit.id: unit.at.col for unit in game.game.outlook("ney").units_of(game["ney"])}
        game.days()
        found += [2 * (game[unit].at.col - column) for unit, column in before.items()]
    return found


def test_a_corps_covers_20_to_25_km_a_day_by_road_and_loses_nobody():
    game = marching("march to 58,5")
    assert all(20 <= each <= 25 for each in kilometres_each_day(game))
    assert game.men("ney") == 20_600


def test_and_half_that_across_country():
    days = kilometres_each_day(marching("march to 58,5", open_ground(60)), 2)
    assert 10 <= sum(days) / len(days) <= 13


def test_a_storm_slows_it_and_costs_men_who_are_out_in_it():
    game = marching("march to 58,5", top='[rules]\nweather = "storm"', dice={"weather": 1})
    assert max(kilometres_each_day(game, 1)) <= 14
    assert 20_300 < game.men("ney") < 20_450
    assert "The troops lost" in game.news("blue") and "to disease" in game.news("blue")


def test_a_town_shelters_from_a_frost():
    terrain = open_ground(60).replace(".", "T", 1)
    blue = [foot("housed", "2,1"), foot("camped", "4,1")]
    game = campaign(terrain, blue=blue, top='[rules]\nweather = "frost"', dice={"weather": 1})
    assert (game.play().lost("housed"), game.lost("camped")) == (0, 12)


def test_the_weather_changes_with_the_watch_and_everyone_is_told():
    game = campaign(blue=[foot("line", "5,5")], dice={"weather": 1}).play()
    assert len(game.rolls("weather")) == 1 and game.view("red").status.weather == "rain"
    assert "It is raining" in game.news("blue") and "It is raining" in game.news("red")


def test_troops_rest_at_night_and_the_read_back_says_so():
    game = campaign(blue=[general("blue", "5,5"), *corps()]).play(2)
    assert "will not stir before dawn" in game.write("blue", "ney: march to 30,5").text
    assert (game.hour, game.play().hour, game.at("ney1")) == ("18:00", "06:00", "6,5")
    assert game.play().at("ney1") == "15,5"


def test_a_forced_march_goes_twice_as_far_and_its_stragglers_come_up_after_a_rest():
    game = marching("march to 28,5 by forced marches")
    assert all(37 <= each <= 45 for each in kilometres_each_day(game, 1))
    behind = 20_600 - game.men("ney")
    assert 1000 < behind < 2000
    assert game.days().men("ney") - (20_600 - behind) == pytest.approx(behind / 2, abs=5)
    assert "Hard marching has left" in game.news("blue") and "men lost" not in game.news("blue")
    game.write("umpire", "end draw")
    assert game.view("blue").status.result.sides["blue"].losses == 0


def test_a_march_may_be_forced_only_in_one_case():
    game = marching("hold; if 12:00, march to 58,5 by forced marches")
    assert game.days()["ney1"].at.col > 20


def test_a_road_passes_only_so_much_column_in_a_pulse():
    def after_a_pulse(strength):
        blue = [foot(f"d{n}", f"{8 - n},5", strength) for n in range(3)]
        game = campaign(blue=blue, top="[rules.campaign]\nwatch_seconds = 7200")
        game.write("blue", "me: march to 58,5")
        return [game.play().at("d0"), game.at("d2")]

    assert after_a_pulse(3000) == ["11,5", "9,5"]
    assert after_a_pulse(7000) == ["11,5", "8,5"]


def test_a_window_covers_a_watch_or_the_night_and_each_pulse_is_stored():
    game = campaign(blue=[foot("line", "5,5")])
    assert game.view("blue").status.until == "1809-05-03T12:00:00"
    seen = [(game.play().hour, game.world.pulses, game.window) for _ in range(3)]
    assert seen == [("12:00", 3, 2), ("18:00", 6, 3), ("06:00", 12, 4)]
    assert game.running.file._one("SELECT count(*) FROM states") == 13
    assert game.write("umpire", "why").text.count("Initiative") == 6


def test_the_bid_and_attention_stand_for_each_pulse_and_an_order_is_sent_once():
    game = campaign(blue=[general("blue", "5,5"), *corps()], dice={"red die": 1})
    game.write("blue", "bid 1", "attend ney", "ney: hold")
    game.play()
    rolls = [each for each in game.events(events.Rolled) if each.key.purpose == "initiative"]
    assert [each.factors for each in rolls if each.key.unit == "blue"] == [{"bid": 1}] * 3
    assert len(game.events(events.Commanded, leader="ney")) == 3
    assert [each.kind for each in game.view("umpire").letters if each.sender == "blue"] == ["order"]


def meeting():
    game = campaign(blue=[foot("line", "5,5", 6000)], red=[foot("foe", "10,5", 6000)])
    game.write("blue", "me: attack 10,5")
    return game


def test_a_first_contact_and_a_new_battle_each_cut_a_window_short_once():
    game = meeting()
    assert (game.play().hour, len(game.contacts("blue"))) == ("08:00", 1)
    assert game.play().hour == "10:00" and game.lost("foe")
    assert [game.play().hour for _ in range(2)] == ["12:00", "18:00"]


def test_nobody_fights_at_night():
    game = meeting().play(4)
    assert game.play().hour == "06:00" and not game.events(events.Fired)
    assert game.play().events(events.Fired)


def test_held_pulses_are_published_together_with_the_umpires_change():
    plain, held = (marching("march to 58,5") for _ in range(2))
    held.write("umpire", "review on", "resolve")
    assert held.view("blue").status.clock.endswith("06:00:00")
    held.write("umpire", "move far to 59,1", "publish")
    assert held.view("blue") == plain.play().view("blue") and held.at("far") == "59,1"
    held.write("umpire", "rewind 1")
    assert (held.hour, held.at("ney1")) == ("06:00", "6,5")


@pytest.mark.parametrize(
    ("ours", "order", "theirs", "seen"),
    [
        (foot, "hold", [foot("foe", "14,5")], []),
        (horse, "hold", [foot("foe", "14,5")], ["infantry"]),
        (horse, "hold", [foot("foe", "17,5")], []),
        (horse, "scout towards 10,5", [foot("foe", "17,5")], ["infantry"]),
        (horse, "hold", [foot("foe", "14,5"), horse("screen", "13,5")], ["cavalry"]),
        (horse, "hold", [foot("foe", "14,5"), horse("screen", "12,7")], ["cavalry", "infantry"]),
        (
            horse,
            "hold",
            [foot("foe", "14,5"), horse("screen", "12,7", orders="screen 12,7")],
            ["cavalry"],
        ),
    ],
)
def test_patrols_find_what_no_screen_hides(ours, order, theirs, seen):
    game = campaign(blue=[ours("eyes", "10,5", orders=order)], red=theirs)
    assert sorted(each.kind for each in game.contacts("blue")) == seen


def test_a_line_that_is_replaced_does_not_go():
    game = campaign(blue=[general("blue", "50,5"), *corps()])
    answer = game.write("blue", "ney: march to 1,1", "ney: form line", "ney: march to 30,5")
    assert "It replaces line 1." in answer.text
    sent = [each.text for each in game.play().view("umpire").letters if each.sender == "blue"]
    assert sent == ["Ney: form line", "Ney: march to 30,5"]


def test_one_who_is_to_follow_his_general_keeps_touch_with_him():
    game = marching("follow me")
    game.write("blue", "me: ride to 16,5")
    assert abs(game.days()["ney"].at.col - 16) <= 1


def test_yesterdays_halt_is_not_held_against_today():
    game = campaign(blue=[general("blue", "1,5"), *corps(column=12, orders="march to 58,5")]).days()
    assert game.game.outlook("blue").friends["ney1"].returns.marched_out
    assert "will not stir" not in game.write("blue", "ney: march to 57,5").text
    assert game.known("blue", "ney1").notes == ()


def test_a_unit_that_is_being_detached_is_not_said_to_be_tied_to_its_leader():
    game = campaign(blue=[general("blue", "5,5"), *corps()])
    assert "'detach' gives" in game.write("blue", "ney1: scout towards 40,5").text
    answer = game.write("blue", "cancel all", "detach ney1", "ney1: scout towards 40,5")
    assert "stop short" not in answer.text and "It replaces line" not in answer.text
