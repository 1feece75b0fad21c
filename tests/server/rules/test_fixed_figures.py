"""The figures that come from published rules, each in its own function."""

import itertools
import random
from fractions import Fraction

import pytest
from attrs import evolve

from kriegsspiel_server.model.news import Whim
from kriegsspiel_server.rules import beats, friction, heroism, pool, temper, turns
from kriegsspiel_server.scenario.scales.defaults import load_scale
from kriegsspiel_shared.rulebook.battle import PoolKind

RULES = load_scale("battle").rules
D6 = range(1, 7)


def test_the_red_die_gives_one_to_five_pulses_with_the_published_chances():
    chances, going_on = [], Fraction(1)
    for coming in range(2, 7):
        ends = Fraction(sum(turns.turn_ends(die, coming) for die in D6), 6)
        chances.append(going_on * ends)
        going_on *= 1 - ends
    assert chances == [Fraction(*each) for each in ((1, 3), (1, 3), (2, 9), (5, 54), (1, 54))]
    assert going_on == 0


def test_the_winner_of_the_initiative_chooses_first_or_last():
    totals = {"a": 5, "b": 9, "c": 7}
    assert turns.order_of_play(totals, {"b": True}) == ("b", "c", "a")
    assert turns.order_of_play(totals, {"b": False}) == ("c", "a", "b")


def test_only_a_tie_for_highest_counts():
    assert turns.order_of_play({"a": 9, "b": 9, "c": 2}, {}) is None
    assert turns.order_of_play({"a": 9, "b": 2, "c": 2}, {"a": True}) == ("a", "b", "c")


def test_the_least_turns_are_rolled_again_while_five_or_less():
    assert turns.least_turns(RULES.end, iter([2, 5, 6, 20]).__next__) == 6


def test_the_game_ends_only_if_all_roll_the_turn_or_less():
    assert turns.game_ends(12, [12, 3])
    assert not turns.game_ends(12, [13, 3])


def test_two_sides_play_thirteen_turns_and_a_bit_on_average():
    dice = random.Random(0)

    def roll():
        return dice.randint(1, 10) + dice.randint(1, 10)

    def length():
        least = turns.least_turns(RULES.end, roll)
        return next(t for t in itertools.count(least) if turns.game_ends(t, [roll(), roll()]))

    assert sum(length() for _ in range(20_000)) / 20_000 == pytest.approx(13.4, abs=0.1)


@pytest.mark.parametrize(
    ("rating", "for_ten_leaders"),
    [
        ("good", [14, 16, 18, 20, 22, 22]),
        ("average", [10, 14, 16, 18, 18, 20]),
        ("poor", [8, 8, 10, 12, 14, 16]),
    ],
)
def test_the_pool_chart(rating, for_ten_leaders):
    assert [pool.pool_points(RULES.command, rating, die, 10) for die in D6] == for_ten_leaders


def test_the_pool_rounds_up_and_floats_do_not_spoil_it():
    assert pool.pool_points(RULES.command, "average", 4, 7) == 13
    assert pool.pool_points(RULES.command, "good", 6, 25) == 55


@pytest.mark.parametrize(("rating", "radius"), [("good", 2000), ("average", 1500), ("poor", 1000)])
def test_a_command_costs_one_within_the_radius_and_two_within_twice_that(rating, radius):
    distances = (0, radius, radius + 1, 2 * radius, 2 * radius + 1)
    assert [pool.command_price(RULES.command, rating, m) for m in distances] == [1, 1, 2, 2, None]


def test_what_a_leader_left_to_himself_does_on_each_score():
    wanted = [Whim.FALL_BACK] * 2 + [Whim.HOLD] * 2 + [Whim.CARRY_ON] * 5 + [Whim.ATTACK] * 2
    assert [temper.whim(RULES.temper, score) for score in range(2, 13)] == wanted


def test_temper_and_broken_units_modify_his_roll():
    tempers = ("timid", "cautious", "steady", "bold", "rash")
    scores = [temper.temper_score(RULES.temper, 7, each, half_broken=False) for each in tempers]
    assert scores == [5, 6, 7, 8, 9]
    assert temper.temper_score(RULES.temper, 7, "steady", half_broken=True) == 5


def passes_of_216(cool):
    rolls = itertools.product(D6, repeat=3)
    return sum(friction.passes(RULES.friction, sum(roll), cool) for roll in rolls)


def test_the_chances_of_a_cool_test():
    assert [passes_of_216(cool) for cool in range(5, 13)] == [10, 20, 35, 56, 81, 108, 135, 160]


def test_a_cool_test_is_never_certain_either_way():
    assert (passes_of_216(-5), passes_of_216(30)) == (4, 212)


@pytest.mark.parametrize(
    ("ours", "theirs", "order"),
    [
        ({"A": 8}, {"B": 4, "C": 2}, [(8, "A"), (4, "AB"), (2, "C")]),
        ({"A": 7}, {"B": 4}, [(7, "A"), (4, "B")]),
        ({"A": 13}, {"B": 4}, [(13, "A"), (9, "A"), (5, "A"), (4, "B")]),
        ({"A": 6}, {"B": 6}, [(6, "AB")]),
        ({"A": 12, "D": 9}, {"B": 5}, [(12, "A"), (9, "D"), (8, "A"), (5, "DB")]),
    ],
)
def test_the_published_counts(ours, theirs, order):
    sides = dict.fromkeys(ours, "ours") | dict.fromkeys(theirs, "theirs")
    counts = beats.count_down(RULES.beats, ours | theirs, sides)
    assert [(count, "".join(units)) for count, units in counts] == order


def test_a_reflex_check_adds_reflex_and_cool_and_four_for_ambush_or_surprise():
    def score(ambush, surprised):
        return beats.reflex_score(RULES.beats, 7, 1, 10, ambush=ambush, surprised=surprised)

    assert (score(False, False), score(True, False), score(False, True)) == (18, 22, 14)


def test_the_flat_chart_gives_28_for_average_on_a_four_whatever_the_leaders():
    flat = evolve(RULES.command, pool=PoolKind.FLAT)
    assert [pool.pool_for(flat, "average", 4, leaders) for leaders in (1, 7)] == [28, 28]


def test_the_risks_and_scopes_of_heroism():
    assert RULES.heroism.most_risk == 3
    assert RULES.heroism.scopes == {"battle": -1, "part": -3, "indirect": -6}


def test_classic_heroism_is_five_and_the_risk_with_one_for_each_advantage():
    def needs(skill=14, risk=0, **facts):
        facts = {"commander": False, "zealous": False, "outshone": False} | facts
        return sum(heroism.classic(RULES.heroism, skill, risk, **facts).values())

    assert [needs(), needs(risk=-3), needs(risk=3), needs(skill=15)] == [5, 2, 8, 6]
    assert [needs(**{fact: True}) for fact in ("commander", "zealous", "outshone")] == [6, 6, 4]
