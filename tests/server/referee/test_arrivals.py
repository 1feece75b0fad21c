import pytest

from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.table.output import seat_views
from tests.support.battle import Battle, foot, general, many_fights, scenario_text

HOUR = 3600
WINDOW = {"arrives": "08:00", "arrives_by": "09:20"}
EARLIEST, MIDDLE, LATEST = 1, 50, 100
SEATS = ("blue", "desaix", "green", "red")


def source(window=WINDOW):
    return scenario_text(
        blue=[
            foot("b1", "6,5"),
            general("desaix", "2,5", seat=True, rating="random", **window),
            foot("d1", "2,4", leader="desaix", **WINDOW),
            foot("d2", "2,6", leader="desaix", arrives="08:00"),
            foot("train", "1,5", leader="desaix", arrives="08:40"),
        ],
        red=[foot("r1", "29,5")],
        green=[
            general("green", "12,1", **WINDOW),
            general("bulow", "13,1", **WINDOW),
            foot("g1", "14,1", leader="bulow", **WINDOW),
            general("zieten", "18,1", arrives="07:20", arrives_by="10:00", orders="march to 18,5"),
            foot("g2", "19,1", leader="zieten", arrives="07:20"),
        ],
        allies={"green": ["blue"]},
    )


def rolled(roll, **others):
    return Battle(source(), {"arrival": roll} | {("arrival", k): v for k, v in others.items()})


@pytest.mark.parametrize(("roll", "pulses"), [(EARLIEST, 3), (MIDDLE, 5), (LATEST, 7)])
def test_a_command_comes_together_at_the_time_rolled(roll, pulses):
    game, column = rolled(roll), ("desaix", "d1", "d2")
    game.play(pulses - 1)
    assert [game[unit].present for unit in column] == [False] * 3
    game.play()
    assert [game[unit].present for unit in (*column, "train")] == [True, True, True, False]
    assert game.play(2)["train"].present


def test_every_time_in_the_window_comes_up_and_a_leader_with_other_times_rolls_apart():
    games = [world.units for world, _ in many_fights(source(), games=60, pulses=0)]
    assert {units["desaix"].arrives for units in games} == set(range(HOUR, 8401, 1200))
    assert all(u["green"].arrives == u["bulow"].arrives == u["g1"].arrives for u in games)
    assert all(u["zieten"].arrives == u["g2"].arrives for u in games)
    assert len({(units["green"].arrives, units["zieten"].arrives) for units in games}) > 20


def test_friends_are_told_the_window_and_the_umpire_the_time():
    game = rolled(MIDDLE)
    for seat in ("blue", "desaix", "green"):
        assert game.known(seat, "desaix").notes == ("due 08:00 to 09:20",)
    assert game.known("blue", "train").notes == ("due 08:40 to 10:00",)
    assert "due 08:00 to 09:20" in game.write("blue", "ask about Desaix").text
    assert game.known("umpire", "desaix").notes == ("due 08:40",)
    assert "d100" in game.write("umpire", "why desaix").text


def told(game):
    """All that the players are sent in one window."""
    lines = {
        "blue": (
            "Desaix: march to 9,5",
            "d1: hold",
            "attend Desaix",
            "ask about d2",
            "write Green: Haste.",
        ),
        "desaix": ("me: march to 5,5", "write Blue: I am coming.", "hand over"),
        "green": ("Bulow: attack 20,5", "me: move to 12,4", "ask about Desaix", "attend Zieten"),
    }
    answers = [game.write(seat, line) for seat in lines for line in lines[seat]]
    briefings = [seat_views.briefing(game.running.table, seat) for seat in SEATS]
    return answers, [game.view(seat) for seat in SEATS], repr(briefings)


def test_games_that_differ_only_in_the_roll_look_the_same_until_someone_comes():
    sooner, later = rolled(80), rolled(LATEST)
    while not sooner["desaix"].present:
        assert told(sooner) == told(later)
        sooner.play()
        later.play()
    assert (sooner.world.pulses, later["desaix"].present) == (6, False)
    assert sooner.view("blue") != later.view("blue")
    assert sooner.view("red") == later.view("red")


def test_an_order_waits_for_a_leader_who_has_not_come():
    game = rolled(LATEST).play(4)
    answer = game.write("blue", "Desaix: march to 9,5")
    assert answer.cost == 0
    assert "due 08:00 to 09:20" in answer.text
    assert "between 09:00 and 09:40" in answer.text
    assert game.play(5)["d1"].at.col > 2
    assert game.write("blue", "Desaix: hold").cost == 1


def test_he_is_not_overdue_within_his_window():
    game = Battle(source({"arrives": "07:20", "arrives_by": "12:00"}), {"arrival": LATEST})
    assert "No report from Desaix" not in game.play(12).news("blue")


def test_a_side_acts_before_its_commander_has_come():
    game = rolled(LATEST, zieten=EARLIEST).play(3)
    assert (game["green"].present, game["g2"].at.row > 1) == (False, True)
    assert "until you are on the field" in game.write("green", "me: move to 12,4").text
    assert game.write("green", "Zieten: march to 22,8").cost == 0
    assert game.play(3)["g2"].at.col > 19
    assert game.at("green") == "12,1"
    game.play(3)
    assert game.at("green") == "12,4"
    assert any(letter.text for letter in game.view("green").letters)


@pytest.mark.parametrize(("hour", "pulses"), [("07:20", 1), ("10:00", 9)])
def test_the_umpire_may_set_any_time_and_nobody_is_told(hour, pulses):
    game = rolled(MIDDLE)
    before = game.view("blue")
    assert "D1 and D2" in game.write("umpire", f"set desaix arrival {hour}").text
    assert game.view("blue") == before
    assert game.known("umpire", "d1").notes == (f"due {hour}",)
    assert not game.play(pulses - 1)["desaix"].present
    assert game.play()["desaix"].present
    assert game["d2"].present


@pytest.mark.parametrize(
    ("window", "says"),
    [
        ({"arrives_by": "09:00"}, "needs 'arrives'"),
        ({"arrives": "09:00", "arrives_by": "08:00"}, "must come after 'arrives'"),
        ({"arrives": "06:00", "arrives_by": "08:00"}, "must come after 'start'"),
        ({"arrives": "08:00", "arrives_by": "teatime"}, "a time such as"),
        ({"arrives": "dawn", "arrives_by": "09:00"}, "a time such as"),
    ],
)
def test_a_bad_window_is_one_fault_on_its_line(window, says):
    text = source(window)
    with pytest.raises(ScenarioError) as error:
        load(text)
    (fault,) = error.value.faults
    assert says in fault.text
    assert 'id = "desaix"' in text.splitlines()[fault.line - 1]
