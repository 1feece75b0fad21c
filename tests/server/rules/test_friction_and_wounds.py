"""The fixed figures for Cool and for wounds."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest
from attrs import evolve

from kriegsspiel_server.model.wounds import Wound
from kriegsspiel_server.rules import friction, wounds
from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.scenario.scales.defaults import load_scale, scale_names
from kriegsspiel_shared.rulebook.wounds import Care, Grade
from tests.support.skirmish import man, skirmish_text

RULES = load_scale("skirmish").rules
D100 = range(1, 101)
MINUTE, HOUR, WEEK = 60, 3600, 7 * 86_400


def cool_of(**keys):
    source = skirmish_text(blue=[man("blue", "1,1", **keys)], red=[man("red", "9,1")])
    return load(source).game.world.units["blue"].cool


def test_cool_is_training_against_iq():
    assert [cool_of(training=level) for level in range(-5, 3)] == list(range(5, 13))
    assert (cool_of(iq=12, training=-1), cool_of(iq=9)) == (11, 9)


def test_the_points_that_buy_each_cool():
    assert [cool_of(cool_points=p) for p in (0, 0.5, 1, 2, 4, 8, 12, 16)] == list(range(5, 13))
    assert [cool_of(cool_points=p) for p in ("½", "1/2", "0,5", 7.5, 8.0)] == [6, 6, 6, 9, 10]


def test_the_cool_of_each_quality_of_troops():
    names = ("civilian", "militia", "support", "regular", "Veteran", "elite")
    assert [cool_of(training=name) for name in names] == [5, 8, 9, 10, 11, 12]
    assert (cool_of(kind="civilian"), cool_of(kind="medic"), cool_of()) == (5, 9, 10)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"cool": 9, "training": 1}, "give only one of 'cool' and 'training'"),
        ({"cool_points": 17}, "half points from 0 to 16"),
        ({"cool_points": 0.25}, "half points from 0 to 16"),
        ({"training": 3}, "from -5 to 2"),
        ({"training": "crack"}, "It may be 'civilian'"),
        ({"armour": "shield"}, "cannot have 'shield'"),
        ({"weapon": "sling"}, "It may be 'rifle'"),
        ({"rounds": 6}, "from 0 to 5"),
        ({"strength": 30}, "from 1 to 1"),
        ({"guns": 2}, "unknown key 'guns'"),
    ],
)
def test_a_person_who_makes_no_sense_is_refused(keys, fault):
    with pytest.raises(ScenarioError, match=fault):
        cool_of(**keys)


def chance(dice, cool):
    rules = evolve(RULES.friction, dice=dice)
    faces = range(1, rules.cool_dice.sides + 1)
    rolls = list(map(sum, itertools.product(faces, repeat=rules.cool_dice.count)))
    return Fraction(sum(friction.passes(rules, roll, cool) for roll in rolls), len(rolls))


def test_the_baselines_of_the_other_dice():
    half = Fraction(1, 2)
    assert [chance(d, 10) for d in ("d20", "d100", "2d6")] == [half, half, Fraction(15, 36)]


@pytest.mark.parametrize("dice", ["d20", "d100", "2d6"])
def test_on_any_dice_cool_helps_and_is_never_certain(dice):
    assert 0 < chance(dice, -9) < chance(dice, 9) < chance(dice, 11) < chance(dice, 40) < 1


def test_simple_friction_adds_one_action_for_a_pass_and_two_for_half_cool_rounded_down():
    extras = [friction.extra_actions(RULES.friction, roll, 11) for roll in (3, 5, 6, 11, 12)]
    assert extras == [2, 2, 1, 1, 0]
    d20 = evolve(RULES.friction, dice="d20")
    actions = [1 + friction.extra_actions(d20, roll, 10) for roll in range(1, 21)]
    assert actions == [3] * 5 + [2] * 5 + [1] * 10


def test_every_scale_has_the_same_wounds():
    assert all(load_scale(name).rules.wounds == RULES.wounds for name in scale_names())


def test_where_wounds_fall():
    places = Counter(wounds.location_of(RULES.wounds, roll) for roll in D100)
    assert places == {"head": 21, "torso": 21, "arm": 29, "leg": 29}


@pytest.mark.parametrize(
    ("location", "shares"),
    [("head", [50, 25, 25]), ("torso", [45, 35, 20]), ("arm", [3, 32, 65]), ("leg", [3, 32, 65])],
)
def test_how_grave_they_are(location, shares):
    kinds = Counter(wounds.grade_of(RULES.wounds, location, roll) for roll in D100)
    assert [kinds[each] for each in ("KIA", "INC", "WIA")] == shares


@pytest.mark.parametrize(
    ("grade", "care", "least", "most", "becomes"),
    [
        ("KIA", "none", 2 * MINUTE, 10 * MINUTE, ("dead", "none")),
        ("KIA", "first aid", 2 * HOUR, 6 * HOUR, ("dead", "first aid")),
        ("KIA", "physician", 10 * MINUTE, 30 * MINUTE, ("INC", "physician")),
        ("INC", "none", 15 * MINUTE, HOUR, ("KIA", "none")),
        ("INC", "first aid", 2 * HOUR, 6 * HOUR, ("INC", "none")),
        ("INC", "physician", WEEK, 2 * WEEK, ("WIA", "physician")),
        ("WIA", "none", 2 * HOUR, 12 * HOUR, ("INC", "none")),
        ("WIA", "first aid", WEEK, 2 * WEEK, ("WIA", "none")),
        ("WIA", "physician", WEEK, 2 * WEEK, ("healed", "physician")),
    ],
)
def test_the_course_of_each_wound(grade, care, least, most, becomes):
    wound = Wound("head", Grade(grade), 0, 0, Care(care))
    soonest, latest = (wounds.begun(RULES.wounds, wound, 0, lambda d=d: d) for d in (1, 100))
    assert (soonest.due, latest.due) == (least, most)
    assert wounds.run_until(RULES.wounds, soonest, least - 1, lambda: 1) == soonest
    later = wounds.run_until(RULES.wounds, soonest, least, lambda: 1)
    assert (later.grade, later.care) == becomes
