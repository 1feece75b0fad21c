"""Sight lines and routes."""

import itertools
import random

from kriegsspiel_server.scenario.scales.defaults import load_scale
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import PULSE, Pace, find_route, step_ticks
from kriegsspiel_shared.geometry.sight import sight_line
from kriegsspiel_shared.ground import Ground

FOOT = Pace(road=1500, open=1000, hindrance=2)
GUNS = Pace(road=1250, open=750, hindrance=0)


def ground(terrain, height=None):
    rows = tuple("".join(row.split()) for row in terrain.strip().split("\n"))
    levels = (height,) if height else tuple("0" * len(row) for row in rows)
    return Ground(250, rows, levels, load_scale("battle").terrain)


def sees(terrain, height=None):
    return sight_line(ground(terrain, height), Hex(1, 1), Hex(len(terrain), 1)) is not None


def test_woods_towns_and_walls_block_sight_and_water_does_not():
    assert [sees(f"..{symbol}..") for symbol in "fT#~m+"] == [False] * 3 + [True] * 3


def test_a_crest_hides_the_ground_behind_it():
    assert not sees(".....", "00100")
    assert sees(".....", "00001")


def test_a_height_sees_over_a_near_wood_but_not_into_the_ground_just_behind_one():
    assert sees("..f.....", "20000000")
    assert not sees("......f.", "20000000")


def test_sight_is_the_same_in_both_directions():
    dice = random.Random(1)
    rows = tuple("".join(dice.choice("....fT") for _ in range(9)) for _ in range(9))
    levels = tuple("".join(dice.choice("0012") for _ in range(9)) for _ in range(9))
    field = Ground(250, rows, levels, load_scale("battle").terrain)
    spots = [Hex(col, row) for col in range(1, 10) for row in range(1, 10)]
    pairs = list(itertools.combinations(spots, 2))
    one_way = [sight_line(field, a, b) is None for a, b in pairs]
    assert one_way == [sight_line(field, b, a) is None for a, b in pairs]
    assert set(one_way) == {True, False}


def test_a_step_costs_its_share_of_a_pulse():
    field = ground("++.f~")
    costs = [step_ticks(field, FOOT, Hex(col, 1), Hex(col + 1, 1)) for col in range(1, 5)]
    assert costs == [PULSE // 6, PULSE // 4, PULSE // 2, None]


def test_the_quickest_way_is_the_road_even_when_it_is_longer():
    field = ground("""
        + f f f +
         + + + + .
    """)
    route = find_route(field, FOOT, Hex(1, 1), Hex(5, 1))
    assert route == ((1, 2), (2, 2), (3, 2), (4, 2), (5, 1))


def test_a_route_that_cannot_reach_its_goal_goes_as_near_as_it_can():
    assert find_route(ground("...f.."), GUNS, Hex(1, 1), Hex(6, 1)) == ((2, 1), (3, 1))
