import pytest

from tests.playthroughs.playing import GAMES, stored, transcript

QUICK = ("alde", "street-crossing")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.long) for name in GAMES]
)
def test_the_game_plays_as_it_was_stored(name):
    """If it is meant to play differently, run `python -m tests.playthroughs` and read the diff."""
    now, then = transcript(name).splitlines(), stored(name).read_text("utf-8").splitlines()
    for number, (line, stored_line) in enumerate(zip(now, then, strict=False), start=1):
        assert line == stored_line, f"line {number} of {stored(name).name}"
    assert len(now) == len(then)
