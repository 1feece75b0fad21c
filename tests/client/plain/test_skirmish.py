"""The client that prints lines, and the command's summaries, man to man."""

import pytest

from tests.client.yard import yard
from tests.support.processes import run


@pytest.fixture
def scenario(tmp_path):
    path = tmp_path / "yard.toml"
    path.write_text(yard(), encoding="utf-8")
    return path


def printed(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


def test_a_window_shows_houses_men_the_enemy_and_the_goal(scenario, tmp_path):
    text = printed("play", scenario, "--plain", "--opponent", "idle", "--data", tmp_path / "games")
    for words in (
        "== 12:00:00, turn 1",
        "####ww####",
        "!! goal",
        "Am Ames (you): rifleman, at 8,3, standing, facing east, rifle 5+10, 1 grenade",
        "OUT OF EARSHOT",
        "E1: a civilian, at 12,3",
        "Goal: 0 of 2 at the Barn. It ends in 3 min.",
    ):
        assert words in text
    assert "column" not in text
    assert "courier" not in text


def test_check_counts_persons_and_gives_the_goal(scenario):
    text = printed("check", scenario)
    assert all(each in text for each in ("4 persons.", "1 person and 1 beast", "2 to the Barn"))
    assert "gun" not in text


def test_simulate_counts_in_seconds(scenario):
    text = printed("simulate", scenario, "--games", "2", "--jobs", "1", "--opponent", "idle")
    assert "seconds)" in text
    assert "hours" not in text
