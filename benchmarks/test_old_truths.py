"""What every soldier of the period knew must come out of the rules, over many dice."""

from statistics import mean, median

import pytest
from attrs import evolve

from kriegsspiel_server.model.events import Charged, Fired
from kriegsspiel_server.scenario.loading import load
from tests.support import battle
from tests.support.battle import foot, general, guns, horse, many_fights, matching, scenario_text

GAMES = 150
PLAIN = battle.open_ground(20, 7)
# Each army has a large reserve out of the way, so that one unit's fate does not end the game.
BLUE = [
    general("blue", "7,4"),
    general("rear", "1,1"),
    foot("reserve", "1,1", 20_000, leader="rear"),
]
RED = [
    general("red", "13,4"),
    general("back", "20,7"),
    foot("depot", "20,7", 20_000, leader="back"),
]

pytestmark = pytest.mark.long


def fight(blue, red, terrain=PLAIN, rules="", **more):
    top = f'ends = "23:00"\n[rules]\n{rules}'
    return scenario_text(terrain, blue=[*BLUE, *blue], red=[*RED, *red], top=top, **more)


def first_charges(source, pulses=1):
    """Of the games in which Blue went first, whether the charge went home."""
    for world, happened in many_fights(source, games=GAMES, pulses=pulses):
        first = matching(happened, battle.events.PlayOrdered)[0].sides[0]
        if first == "blue":
            charges = matching(happened, Charged, unit="riders")
            yield bool(charges and charges[0].margin > 0), world


def gave_way(world):
    """Whether each has broken or fallen back: ours, and then theirs."""
    ours, theirs = world.units["ours"], world.units["theirs"]
    return ours.broken or ours.at.col < 9, theirs.broken or theirs.at.col > 10


def decided(world):
    return any(gave_way(world))


def blue_share(source):
    """The share of decided firefights that Blue wins."""
    ends = [
        gave_way(world) for world, _ in many_fights(source, games=GAMES, pulses=12, until=decided)
    ]
    wins = [theirs for ours, theirs in ends if ours != theirs]
    assert len(wins) > GAMES / 2
    return mean(wins)


def firefight(ours=4000, theirs=4000, **more):
    blue = [foot("ours", "9,4", ours, formation="line")]
    return fight(blue, [foot("theirs", "10,4", theirs, formation="line")], **more)


def test_cavalry_rides_down_a_line_from_the_flank():
    riders = horse("riders", "8,4", formation="line", orders="charge 10,4")
    line = foot("line", "10,4", formation="line", facing="south-east")
    outcomes = list(first_charges(fight([riders], [line])))
    assert mean(won for won, _ in outcomes) > 0.75
    assert all(world.units["line"].lost_percent >= 15 for won, world in outcomes if won)


def test_the_same_cavalry_does_far_worse_against_the_front_of_a_line():
    riders = horse("riders", "8,4", formation="line", orders="charge 10,4")
    line = foot("line", "10,4", formation="line", facing="west")
    assert mean(won for won, _ in first_charges(fight([riders], [line]))) < 0.35


def test_cavalry_fails_against_a_square():
    riders = horse("riders", "8,4", formation="line", orders="charge 10,4")
    outcomes = list(first_charges(fight([riders], [foot("square", "10,4", formation="square")])))
    assert mean(won for won, _ in outcomes) < 0.05
    assert mean(world.units["riders"].lost_percent for _, world in outcomes) >= 4


def test_guns_maul_a_square():
    def loss(formation):
        battery = guns("battery", "7,4", formation="line", orders="bombard 10,4")
        mark = foot("mark", "10,4", formation=formation, orders=f"form {formation}")
        ends = many_fights(fight([battery], [mark]), games=60, pulses=1)
        return mean(4000 - world.units["mark"].strength for world, _ in ends) / 40

    assert loss("square") > 1.5
    assert loss("square") > 2 * loss("line")


def test_an_even_firefight_costs_two_to_four_percent_a_pulse_and_is_over_in_two_or_three_hours():
    rates, lengths = [], []
    for world, happened in many_fights(firefight(), games=GAMES, pulses=15, until=decided):
        lengths.append(world.pulses)
        hits = sum(volley.hits for volley in matching(happened, Fired))
        rates.append(100 * hits / 8000 / world.pulses)
    assert 2 <= mean(rates) <= 4
    assert 4 <= median(lengths) <= 8
    assert mean(length <= 9 for length in lengths) > 0.75


def test_an_even_firefight_is_anybodys():
    assert 0.4 < blue_share(firefight()) < 0.6


def test_half_as_many_men_again_usually_win_in_the_open():
    assert blue_share(firefight(3900, 2600)) > 0.7


def _with(terrain, symbol):
    rows = [row.split() for row in terrain.split("\n")]
    rows[3][9] = symbol
    return "\n".join(" ".join(row) for row in rows)


@pytest.mark.parametrize(
    "ground",
    [{"terrain": _with(PLAIN, "T")}, {"height": _with(PLAIN.replace(".", "0"), "1")}],
    ids=["town", "crest"],
)
def test_a_town_or_a_crest_is_worth_half_as_many_men_again_or_rather_more(ground):
    """Flanks are left out of it. A town has none, which tells too against a lone attacker."""

    def share(ours):
        return blue_share(firefight(ours, 2000, rules="line.flanks_secure = 0", **ground))

    assert share(2000) < 0.3
    assert 0.2 < share(3000) < 0.65
    assert share(4000) > 0.5


def test_fresh_troops_beat_tired_ones(monkeypatch):
    def tired(source):
        scenario = load(source)
        world = scenario.game.world
        level = scenario.game.setup.theatre.rules.fatigue.per_level
        units = world.units | {"theirs": world.units["theirs"].with_troops(fatigue=level)}
        return evolve(scenario, game=evolve(scenario.game, world=evolve(world, units=units)))

    monkeypatch.setattr(battle, "load", tired)
    assert blue_share(firefight()) > 0.65
