from collections import Counter

import pytest

from kriegsspiel_server.referee.casualties import morale
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.output import seat_views
from tests.simulator.run import simulate


@pytest.mark.long
def test_a_few_seeds_meet_every_kind_of_trouble_and_come_through():
    befell = sum(map(simulate, (0, 1, 2, 3)), Counter())
    kinds = ("drops", "duplicates", "crashes", "refused writes", "overrides", "rewinds")
    kinds += ("battle pulses", "campaign pulses", "skirmish pulses", "backups", "restores")
    assert [kind for kind in kinds if not befell[kind]] == []


def test_one_run_with_a_restore_comes_through():
    assert simulate(3)["restores"]


def a_table_that_keeps_what_the_disk_refused(monkeypatch):
    monkeypatch.setattr(RunningGame, "together", lambda running: running.file.one_commit())

    def take(running, table, records):
        running.table = table
        running.file.commit(records)

    monkeypatch.setattr(RunningGame, "_take", take)


def losses_that_breed(monkeypatch):
    lose_men = morale.lose_men
    monkeypatch.setattr(morale, "lose_men", lambda p, unit, men, *r: lose_men(p, unit, -men, *r))


def a_briefing_that_places_the_enemy(monkeypatch):
    def briefing(table, holder, real=seat_views.briefing):
        row = table.game.world.units["lurkers"].at.row
        return seat_views.evolve(real(table, holder), least_turns=row)

    monkeypatch.setattr(seat_views, "briefing", briefing)


@pytest.mark.long
@pytest.mark.parametrize(
    "plant",
    [a_table_that_keeps_what_the_disk_refused, losses_that_breed, a_briefing_that_places_the_enemy],
)
def test_a_planted_fault_is_caught(monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(AssertionError):
        for seed in range(5, 15):
            simulate(seed)
