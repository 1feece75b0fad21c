"""Every statement in the news of whole games is true, and its writer could have known it."""

from random import Random

import pytest
from attrs import evolve

from tests.server.views.truth import maps, planting, reading
from tests.server.views.truth.history import History
from tests.server.views.truth.playing import Played
from tests.server.views.truth.tellings import tellings
from tests.support.seeds import cases

QUICK = ("alde 1 14 corrected", "hundred-days 1 4", "street-crossing 1 6 corrected")
GAMES = (
    *QUICK,
    *("alde 2 60", "alde 3 30 corrected", "goblin-ford 1 40", "encounter 1 20 corrected"),
    *("marengo 1 24", "waterloo 1 14", "hundred-days 2 12", "hundred-days 3 7 corrected"),
    *("street-crossing 2 24", "night-patrol 1 30", "night-patrol 2 24 corrected"),
)
"""A scenario, a seed and the most windows to play. The umpire may correct a result in each."""
LEAST_CAUGHT = 0.6
"""Of each kind of planted error. Some plantings are true by chance."""
LEAST_CAUGHT_IN_ALL = 0.9


def history_of(game):
    scenario, seed, windows, *corrected = game.split()
    return History(Played(scenario, seed, windows=int(windows), corrected=bool(corrected)))


@pytest.mark.parametrize("game", cases(GAMES, QUICK))
def test_the_news_is_true_and_planted_errors_are_caught(game):
    """It is one test, because playing the game is most of the cost."""
    history = history_of(game)
    news = list(tellings(history))
    faults = [fault for told in news for fault in reading.faults(told)]
    faults += maps.map_faults(history) + maps.debrief_faults(history)
    assert not faults, "\n".join(faults)

    planted = planting.plantings(news, Random(game))
    missed = {kind: planting.missed(each) for kind, each in planted.items()}
    for kind, each in planted.items():
        assert each or kind == "wrong_hour", f"There was no room for any {kind}."
        assert len(missed[kind]) <= max(1, (1 - LEAST_CAUGHT) * len(each)), (kind, missed[kind])
    assert sum(map(len, missed.values())) <= (1 - LEAST_CAUGHT_IN_ALL) * sum(
        map(len, planted.values())
    )

    digest = next(each for each in news if each.kind == "digest")
    assert reading.faults(digest, "The Emperor has a cold.")
    assert reading.faults(digest, " ".join(["Nothing urgent."] * 6))
    _check_that_false_marks_are_caught(history)


def _check_that_false_marks_are_caught(history):
    """A named contact, or a turning point, is put far from where it was."""
    for _, _, contact, name in maps.named_contacts(history):
        moved = evolve(contact, at=planting.far_from(history.ground, contact.at).at)
        assert not maps.is_rightly_named(history, moved, name)
    for point in maps.placed_turning_points(history):
        assert not maps.is_rightly_placed(history, planting.misplaced(history.ground, point))
