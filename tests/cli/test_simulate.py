import json

import pytest

from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_cli.simulation.runner import Trial, play_out
from kriegsspiel_cli.simulation.summary import mean_and_margin, share_range
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.host.computer_seats import computer_requests
from kriegsspiel_server.store.data_folder import new_terms
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.table.output.results import result as result_of
from kriegsspiel_shared.protocol.messages import Request
from tests.support.battle import foot, general, scenario_text
from tests.support.processes import run


@pytest.fixture
def race(tmp_path):
    """Whoever stirs takes the mill, and nobody meets."""
    path = tmp_path / "race.toml"
    blue, red = (
        [general("blue", "1,1"), foot("b", "1,1")],
        [general("red", "30,9"), foot("r", "30,9")],
    )
    places = [{"name": "Mill", "at": "15,5", "points": 1}]
    path.write_text(scenario_text(blue=blue, red=red, places=places, top='ends = "09:00"'))
    return path


def results(*arguments):
    done = run("simulate", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.long
def test_a_trial_comes_out_as_the_same_game_does_at_a_real_table():
    scenario, opponents = read_scenario("alde"), {"blue": "hard", "red": "easy"}
    game = RunningGame.in_memory(scenario, new_terms("same", ("duval", "hohenberg"), opponents))
    game.submit("umpire", Request("resume", 1, "resume"))
    while not game.table.over:
        seat = game.table.still_writing()[0]
        view = game.view(seat)
        lines = write_orders(seat_views.briefing(game.table, seat), view, game.table.opponent(seat))
        for request in computer_requests(view, lines):
            game.submit(seat, request, by_computer=True)
    assert play_out(Trial(scenario.source, "same", opponents)) == result_of(game.table.game)


def test_the_games_do_not_depend_on_how_many_are_played_at_once(race):
    command = (race, "--games", 4, "--seed", "x")
    assert results(*command, "--jobs", 2) == results(*command, "--jobs", 1)


def test_each_side_is_played_as_it_is_told_to_be(race):
    assert results(race, "--opponent", "RED=easy", "--opponent", "idle")[0]["winners"] == ["red"]
    race.write_text(race.read_text().replace('id = "red"\n', 'id = "red"\nopponent = "idle"\n', 1))
    assert results(race)[0]["winners"] == ["blue"]


def test_the_summary_gives_each_figure_with_its_uncertainty(race):
    done = run("simulate", race, "--games", 12, "--opponent", "red=idle")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert ["blue", "normal", "12", "100%", "(76%", "to", "100%)", "0.0%", "±", "0.0"] in rows
    assert ["red", "idle", "0", "0%", "(0%", "to", "24%)", "0.0%", "±", "0.0"] in rows
    assert "A game lasted 6.0 ± 0.0 pulses (2.0 hours)" in done.stdout
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("given", "says"), [("brutal", "no opponent 'brutal'"), ("green=hard", "no side 'green'")]
)
def test_an_opponent_that_there_is_not_is_refused(race, given, says):
    done = run("simulate", race, "--opponent", given)
    assert (done.returncode, says in done.stderr) == (2, True)


def test_the_intervals_agree_with_the_textbook():
    assert share_range(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert mean_and_margin([1, 2, 3]) == pytest.approx((2, 2.484), abs=0.01)
    assert mean_and_margin([0, 2] * 15)[1] == pytest.approx(2.045 * 0.1857, abs=0.002)
