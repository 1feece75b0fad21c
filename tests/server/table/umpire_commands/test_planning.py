"""Scheduled lines, running on, new places, notes, later arrivals and new seats."""

import pytest

from kriegsspiel_cli.simulation.runner import Trial, windows_of
from kriegsspiel_server.scenario.faults import ScenarioError
from tests.support.battle import Battle, battle, foot, general, open_ground, scenario_text
from tests.support.campaign import campaign

BLUE = [general("blue", "1,5"), general("ney", "3,5"), foot("div", "3,5", leader="ney")]
RED = [general("red", "58,5"), foot("r", "57,5")]


def field(**more):
    return battle(open_ground(60), blue=BLUE, red=RED, **more)


def hour(game):
    return game.view("umpire").status.clock[11:16]


def texts(game, seat):
    notes = (each for each in game.view(seat).letters if each.sender == "umpire")
    return [(each.arrived[11:16], each.text) for each in notes]


def test_a_line_is_carried_out_at_its_time_and_again_after_a_rewind():
    game = field()
    game.write("umpire", "at 07:30 tell blue: Rain is coming.  Be quick.", "at 07:40 weather rain")
    assert (texts(game.play(), "blue"), game.world.weather) == ([], "clear")
    told = [("07:40", "Rain is coming.  Be quick.")]
    assert (texts(game.play(), "blue"), game.world.weather) == (told, "rain")
    assert game.write("umpire", "schedule").text.startswith("Nothing is scheduled")
    game.write("umpire", "rewind 2")
    assert (texts(game, "blue"), game.world.weather) == ([], "clear")
    assert (texts(game.play(), "blue"), game.world.weather) == (told, "rain")


def test_it_wakes_a_player_who_waits():
    game = field()
    game.write("umpire", "at 08:00 tell blue: Wake up.")
    game.write("red", "wait until 12:00")
    game.write("blue", "wait until 12:00")
    assert (hour(game), texts(game, "blue")) == ("08:00", [("08:00", "Wake up.")])


def test_it_waits_for_a_held_pulse_and_is_not_passed_over_by_the_clock():
    game = field()
    game.write("umpire", "review on", "at 07:20 weather fog", "at 09:00 weather rain", "resolve")
    assert game.world.weather == "clear"
    game.write("umpire", "publish")
    assert game.world.weather == "fog"
    game.write("umpire", "clock 10:00")
    assert game.world.weather == "rain"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("at 12:00 weather snow", "weather must be"),
        ("at 12:00 move nobody to 5,5", "no unit called 'nobody'"),
        ("at 06:00 weather rain", "It is 07:00 now"),
        ("at teatime weather rain", "Write a time as 09:30"),
        ("at 12:00 rewind 1", "'rewind' cannot be scheduled"),
        ("at 12:00 codes", "'codes' cannot be scheduled"),
        ("at 12:00 hand blue to Berthe", "makes a code"),
        ("at 12:00 at 13:00 weather rain", "'at' cannot be scheduled"),
        ("name 3,3 Ney", "could not tell it from 'Ney'"),
        ("name 99,3 Old Mill", "off the map"),
        ("resolve 37", "from 1 to 36"),
        ("seat div", "not a leader"),
        ("seat blue", "a seat already"),
    ],
)
def test_a_slip_is_refused_at_once_and_changes_nothing(line, reason):
    game = field()
    game.write("umpire", "help")
    before = game.running.table
    assert reason in game.say("umpire", line).text
    assert game.running.table == before


def test_one_that_fails_in_the_end_is_reported_and_one_may_be_taken_back():
    game = field()
    game.write("umpire", "at 07:20 move div to 9,9", "at 07:20 weather fog", "unschedule 2")
    game.write("umpire", "move r to 9,9", "move red to 9,9")
    assert "'move div to 9,9' was not carried out. There is no room" in game.play().news("umpire")
    assert game.world.weather == "clear"


def test_a_later_line_may_name_troops_that_an_earlier_one_adds():
    game = field()
    game.write("umpire", "at 07:20 add 900 cavalry at 2,2 under blue called Lancers")
    game.write("umpire", "at 07:40 set Lancers strength 500")
    assert game.play(2)["lancers"].strength == 500


def test_on_campaign_a_time_may_have_its_day():
    game = campaign(blue=BLUE)
    game.write("umpire", "at 12:00 tomorrow weather rain")
    assert game.play(3).world.weather == "clear"
    assert (game.play().world.weather, game.hour) == ("rain", "12:00")


def scheduled(line):
    table = f'\n[[schedule]]\nat = "07:40"\nline = "{line}"\n'
    return scenario_text(open_ground(60), blue=BLUE, red=RED) + table


def test_a_scenario_may_schedule_lines_for_a_game_and_for_a_simulation():
    source = scheduled("weather fog")
    assert [Battle(source).play(n).world.weather for n in (1, 2)] == ["clear", "fog"]
    simulated = windows_of(Trial(source, "a"))
    assert [next(simulated).game.world.weather for _ in range(3)] == ["clear", "clear", "fog"]


@pytest.mark.parametrize("line", ["tell nobody: Hello", "pause", "dance"])
def test_a_scenarios_slip_is_named_with_its_line(line):
    with pytest.raises(ScenarioError) as error:
        Battle(source := scheduled(line))
    assert [fault.line for fault in error.value.faults] == [len(source.splitlines())]


def test_he_runs_on_by_count_by_time_and_until_contact():
    game = field()
    assert game.write("umpire", "resolve 3").text == "Played 3 windows, to 08:00."
    assert game.write("umpire", "resolve until 08:50").text == "Played 3 windows, to 09:00."
    game.write("umpire", "impose ney: march to 55,5", "review on")
    answer = game.write("umpire", "resolve until contact").text
    assert "has found the enemy. The last is held" in answer
    assert not any(known.contacts for known in game.game.knowledge.values())
    assert any(known.contacts for known in game.running.table.truth.knowledge.values())


def test_a_new_name_serves_in_orders_and_reports():
    game = field()
    game.write("umpire", "name 6,5 Old Mill")
    assert [place.name for place in game.view("red").picture.places] == ["Old Mill"]
    game.write("blue", "Ney: march to Old Mill")
    assert "I have reached Old Mill." in game.play(2).news("blue")
    assert game.view("blue").letters[-1].where.endswith("Old Mill")


def test_notes_are_in_no_log_and_outlast_a_rewind():
    game = field().play()
    game.write("umpire", "note: Blue is cheating", "note: Buy milk", "erase note 2", "rewind 1")
    assert [each.text for each in game.view("umpire").console.notes] == ["Blue is cheating"]
    assert "cheating" not in game.news("umpire") + game.write("umpire", "overrides").text


def test_troops_who_are_added_for_later_are_unknown_until_they_come():
    game = field()
    before = game.view("blue")
    game.write("umpire", "add general at 1,1 under blue called Lasalle arriving 07:40")
    game.write("umpire", "add 900 cavalry at 1,1 under lasalle called Lancers arriving 07:40")
    assert game.view("blue") == before
    assert not game.play()["lancers"].present
    assert "I came onto the field" in game.play(2).news("blue")
    assert game.known("blue", "lancers").strength == 900


def test_a_latecomer_takes_a_leader_who_was_added():
    game = field().play()
    game.write("umpire", "add general at 1,1 under blue called Lasalle")
    game.write("umpire", "add 900 cavalry at 1,1 under lasalle called Lancers")
    code = game.write("umpire", "seat Lasalle").text.split("The code is ")[1].split(",")[0]
    assert game.running.holders[code] == "lasalle"
    game.write("lasalle", "Lancers: march to 3,1")
    assert game.play().at("lancers") == "3,1"
    game.write("umpire", "rewind 1")
    assert code not in game.running.holders
    game.play().write("umpire", "rewind 3")
    assert game.running.holders[code] == "lasalle"
    assert game.view("lasalle").me.name == "Lasalle"
