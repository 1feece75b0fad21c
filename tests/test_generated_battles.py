"""The battles that the benchmarks make up are what they claim to be."""

from statistics import median

import pytest

from benchmarks.generated.scenarios import attack, meeting
from kriegsspiel_server.referee.resolve import begin
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.battle import GivenDice

SEEDS = [str(number) for number in range(12)]


def men(game, side):
    return sum(unit.strength for unit in game.world.units.values() if unit.side == side)


def test_an_attack_is_at_the_odds_asked_for_and_the_defender_holds_every_objective():
    sizes = []
    for seed in SEEDS:
        game = begin(load(attack(seed, 1.5)).game, GivenDice()).game
        assert men(game, "blue") / men(game, "red") == pytest.approx(1.5, abs=0.01)
        assert game.world.holders == {place.name: "red" for place in game.theatre.ground.objectives}
        sizes.append(men(game, "red"))
    assert 15_000 < median(sizes) < 50_000


@pytest.mark.parametrize("mirrored", [True, False])
def test_at_a_meeting_the_armies_are_equal_and_nobody_holds_anything(mirrored):
    for seed in SEEDS:
        game = begin(load(meeting(seed, mirrored=mirrored)).game, GivenDice()).game
        assert men(game, "blue") == men(game, "red")
        assert game.theatre.ground.objectives
        assert not game.world.holders


def test_a_mirrored_field_is_the_same_when_it_is_turned_about():
    for seed in SEEDS:
        game = load(meeting(seed, mirrored=True)).game
        ground, units = game.theatre.ground, game.world.units

        def turned(spot, ground=ground):
            return Hex(ground.columns + 1 - spot.col, ground.rows + 1 - spot.row)

        for rows in (ground.terrain, ground.height):
            assert rows == tuple(row[::-1] for row in reversed(rows))
        worth = {place.at: place.points for place in ground.places}
        assert worth == {turned(at): points for at, points in worth.items()}
        for unit in (each for each in units.values() if each.side == "blue"):
            assert units[unit.id.replace("blue", "red")].at == turned(unit.at)
