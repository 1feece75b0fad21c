"""Rivers and roads that have their own courses, in orders."""

from importlib.resources import files
from itertools import pairwise

import pytest

from kriegsspiel_server.language.grammar.landscape import far_bank
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.orders import goals_of
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_shared.geometry.hexes import distance
from tests.support.battle import Battle, foot, general, scenario_text
from tests.support.orders import outlook_of

ROW, ROAD = ". . . . ~ . . . . . m m . . . . . . . .", "+ + + + = + + + + + = = + + + + + + + +"
PLACES = [
    {"name": "Aue", "kind": "river", "course": ["5,1", "5,13"]},
    {"name": "Mere brook", "kind": "stream", "course": ["11,1", "11,13"]},
    {"name": "Post road", "kind": "road", "course": ["1,7", "20,7"]},
    {"name": "Mill", "at": "7,2"},
]
BLUE = [
    general("blue", "2,7"),
    general("ney", "7,7"),
    *(foot(f"b{n}", f"7,{5 + n}", leader="ney") for n in (1, 2, 3)),
]
SOURCE = scenario_text(
    "\n".join([ROW] * 6 + [ROAD] + [ROW] * 6), places=PLACES, blue=BLUE, red=[foot("r1", "20,1")]
)
OUTLOOK = load(SOURCE).game.outlook("blue")


def order(line):
    return parse(OUTLOOK, line).order


@pytest.mark.parametrize(
    ("words", "column", "rows"),
    [
        ("defend the Aue", 6, (4, 8)),
        ("hold the river Aue at Mill", 6, (1, 5)),
        ("defend the Aue from 5,12 to Mill", 6, (2, 11)),
        ("march to the Mere", 10, (5, 9)),
        ("attack the Mere brook", 13, (5, 9)),
        ("march to 2,7, then defend the Aue", 4, (5, 9)),
    ],
)
def test_a_river_is_a_stretch_of_his_own_bank_or_for_an_attack_the_far_one(words, column, rows):
    given = order(f"Ney: {words}")
    task = given.tasks[-1]
    line = (getattr(task, "to", None) or task.target).line
    assert {spot.col for spot in line} == {column}
    assert (line[0].row, line[-1].row) == rows
    assert all(distance(a, b) == 1 for a, b in pairwise(line))
    assert order(f"Ney: {Phrasing.among(OUTLOOK.theatre, OUTLOOK.friends).order(given)}") == given


def test_one_unit_is_sent_to_one_hex_of_the_bank():
    spot = order("b1: defend the Aue").tasks[0].to
    assert (spot.at, spot.line) == ((6, 6), ())


def test_a_river_can_be_crossed_or_forbidden_by_its_name():
    assert goals_of(order("Ney: cross the Aue").tasks) == [(5, 7), (4, 7)]
    assert goals_of(order("Ney: cross the Mere").tasks)[0] == (11, 7)


@pytest.mark.parametrize(("goal", "column"), [("16,3", 10), ("2,8", 2)])
def test_a_ban_on_one_brook_stops_wading_and_leaves_other_rivers_open(goal, column):
    game = Battle(SOURCE)
    game.write("blue", f"b2: march to {goal}; do not cross the Mere")
    assert game.play(4)["b2"].at.col == column


def test_a_place_far_from_a_river_marks_no_part_of_it():
    with pytest.raises(RefusalError, match="20,7 is not on the Aue"):
        order("Ney: defend the Aue at 20,7")


def test_a_road_is_a_place():
    spot = order("Ney: defend the Post road").tasks[0].to
    assert (spot.name, spot.at) == ("Post road", (7, 7))


def dry_walks(ground, start):
    """How many steps it is to each hex that can be reached with dry feet."""
    steps = {start: 0}
    for spot in (reached := [start]):
        for other in ground.around(spot):
            if other not in steps and ground.at(other).passable and not ground.at(other).wet:
                steps[other] = steps[spot] + 1
                reached.append(other)
    return steps


SHIPPED = [each.name for each in files("kriegsspiel_scenarios").iterdir()]


@pytest.mark.parametrize("name", sorted(n[:-5] for n in SHIPPED if n.endswith(".toml")))
def test_the_far_bank_of_every_crossing_is_over_the_water_from_either_side(name):
    ground = load(read_source(name)).game.theatre.ground
    dry = {at for at in ground.spots() if ground.at(at).passable and not ground.at(at).wet}
    starts = {place.at for place in ground.places} & dry
    for crossing in (at for at in ground.spots() if ground.at(at).crossing):
        walks = {at: dry_walks(ground, at) for at in ground.around(crossing) if at in dry}
        for start in (*walks, *starts):
            if ways := [(steps[start], at) for at, steps in walks.items() if start in steps]:
                far = far_bank(ground, crossing, start)
                assert walks[min(ways)[1]].get(far, 99) > 3, (crossing, start)


@pytest.mark.parametrize(
    ("seat", "line", "goal"),
    [
        (("hundred-days", "napoleon"), "Grouchy: cross at Chatelet", (36, 35)),
        (("encounter", "valmont"), "Sorel: march to the far side of Stone Bridge", (42, 24)),
        (("encounter", "valmont"), "Sorel: march to the near side of Stone Bridge", (42, 22)),
    ],
)
def test_a_bank_is_told_by_the_water_and_not_by_distance_or_the_armys_front(seat, line, goal):
    assert goals_of(parse(outlook_of(*seat), line).order.tasks)[-1] == goal
