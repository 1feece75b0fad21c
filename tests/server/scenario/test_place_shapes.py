"""Courses and outlines: those that a scenario states, and those that the ground makes plain."""

from itertools import pairwise

import pytest

from kriegsspiel_server.language.grammar import landscape
from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.scenario.scales.defaults import load_scale
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.ground import Ground, Place, altered
from tests.support.battle import foot, open_ground, scenario_text

TERRAIN = """
. . . . . . . . ~ . . . . . . .
 + + + . . . . . ~ . . . . . . .
. . . + + T + + + = + + + + + +
 . . . . . . . . ~ . . . + . . .
. f f f f f f . ~ . . . . + . .
 . f f f f f . . ~ . . . . . . .
. . . . . . . . ~ . . . . . . +
 . . . . . . . . ~ . . . . . . .
. . . . . . . . ~ . . . . . . .
"""
HEIGHT = """
0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
 0 0 0 0 0 0 0 0 0 0 0 1 1 0 0 0
0 0 0 0 0 0 0 0 0 0 0 1 2 1 0 0
 0 1 1 1 1 1 1 0 0 0 0 1 1 0 0 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
"""
ROAD = {"name": "Post road", "kind": "road", "course": ["1,2", "16,3"]}
RIVER = {"name": "Aue", "kind": "stream", "course": ["9,1", "9,9"]}


def field(*places, terrain=TERRAIN, height=HEIGHT):
    sides = {"blue": [foot("b1", "1,1")], "red": [foot("r1", "16,1")]}
    return load(scenario_text(terrain, height=height, places=places, **sides)).game.theatre.ground


def course(ground, number=0):
    hexes = ground.course(ground.places[number])
    assert all(distance(a, b) == 1 for a, b in pairwise(hexes))
    return " ".join(map(str, hexes))


def test_a_road_and_a_stream_follow_their_own_ground_and_a_ridge_goes_straight():
    ground = field(ROAD, RIVER, {"name": "Spur", "kind": "ridge", "course": ["2,8", [6, 8]]})
    assert course(ground).startswith("1,2 2,2 3,2 4,3 5,3 6,3 7,3")
    assert course(ground, 1) == "9,1 9,2 10,3 9,4 9,5 9,6 9,7 9,8 9,9"
    assert (course(ground, 2), ground.places[2].at) == ("2,8 3,8 4,8 5,8 6,8", (4, 8))


def test_a_road_is_no_landmark_and_its_name_never_hides_a_town():
    town = {"name": "Dorf", "at": "6,3", "points": 1}
    short = ROAD | {"course": ["4,3", "8,3"], "at": "6,3"}
    assert field(short, town).named[Hex(6, 3)].name == "Dorf"
    ground = field(ROAD, {"name": "Post", "at": "9,3", "points": 1})
    assert ground.places[0].at != (9, 3)
    assert where(ground, ground.places[0].at).endswith("of Post")


def test_an_outline_gives_an_area_a_long_axis_and_edges_but_is_held_at_one_hex():
    ground = field({"name": "Park", "outline": ["2,1", "8,1", "8,3", "2,3"], "points": 1})
    (park,) = ground.places
    assert {(2, 1), (5, 2), (8, 3)} < ground.area(park) and (5, 4) not in ground.area(park)
    assert (park.at.row, ground.extent(park)) == (2, [park.at])
    assert len(ground.course(park)) >= 6 and set(ground.course(park)) < ground.area(park)
    assert landscape.edge(ground, park.at, "east").col == 8


@pytest.mark.parametrize(
    ("name", "at", "ends"),
    [
        ("Long Wood", "4,5", {"2,5", "7,5"}),
        ("Bluff", "4,8", {"2,8", "7,8"}),
        ("Mill Lane", "8,3", {"6,3", "14,3"}),
        ("Mill", "8,3", None),
        ("Dorf", "6,3", None),
        ("Road Bridge", "10,3", None),
        ("Round Hill", "13,7", None),
        ("Meadow", "3,4", None),
    ],
)
def test_one_hex_takes_its_course_from_the_ground_only_where_that_is_plain(name, at, ends):
    hexes = course(field({"name": name, "at": at})).split()
    assert ({hexes[0], hexes[-1]} if hexes else None) == ends


def test_a_course_follows_the_umpires_changes():
    ground = field({"name": "Long Wood", "at": "4,5"}, ROAD)
    before = course(ground)
    assert course(altered(ground, (), (("Long Wood", 3),))) == before
    felled = altered(ground, ((Hex(7, 5), "."), (Hex(10, 3), "~")))
    assert "7,5" in before and "7,5" not in course(felled)
    assert course(felled, 1) == course(ground, 1)


def test_a_forest_that_fills_the_largest_map_has_no_course_and_is_not_searched_whole(monkeypatch):
    place, looked = Place("Forest", Hex(250, 1)), set()
    ground = Ground(250, ("f" * 500,) * 500, ("0" * 500,) * 500, load_scale("battle").terrain)
    monkeypatch.setattr(Ground, "symbol", lambda _, spot: looked.add(spot) or "f")
    assert ground.course(place) == ()
    assert 0 < len(looked) < 2000


@pytest.mark.parametrize(
    ("place", "words"),
    [
        (ROAD | {"course": ["1,2", "17,3"]}, "17,3 is off the map"),
        (ROAD | {"course": ["1,2", "2,5"]}, "it is a road, but 2,5 is woods"),
        (ROAD | {"course": ["1,2", "16,7"]}, "no road joins 1,2 to 16,7. It breaks off at 14,5"),
        (ROAD | {"course": ["1,2", "Nowhere"]}, "'Nowhere' is neither a place"),
        (ROAD | {"course": ["1,2"] * 101}, "2 to 100 points, and has 101"),
        (ROAD | {"course": ["1,2", "1,2"]}, "ends where it begins"),
        (ROAD | {"course": "1,2"}, "should be a list of hexes"),
        (ROAD | {"course": [1, 2]}, "should be a list of hexes"),
        (ROAD | {"kind": "ridge"}, "the height of 1,2 is 0"),
        (ROAD | {"kind": "river"}, "water or marsh, but 1,2 is road"),
        (ROAD | {"kind": "raod"}, "Do you mean 'road'?"),
        (ROAD | {"at": "2,9"}, "2,9 is not on its course"),
        (ROAD | {"outline": ["1,1", "3,1", "3,3"]}, "and not both"),
        (RIVER | {"at": "10,3", "points": 1}, "a river cannot be held"),
        ({"name": "Lane", "course": ["1,2", "3,2"]}, "a course needs a 'kind'"),
        ({"name": "Lane", "at": "1,2", "kind": "road"}, "'kind' goes with 'course'"),
        ({"name": "Park", "outline": ["1,2", "3,2"]}, "3 to 100 points, and has 2"),
    ],
)
def test_a_bad_shape_has_one_fault_that_names_the_place_and_the_cause(place, words):
    with pytest.raises(ScenarioError) as raised:
        field(place)
    (fault,) = raised.value.faults
    assert fault.line and fault.text.startswith(f"place {place['name']}: ") and words in fault.text


def test_an_outline_may_not_be_vast():
    plain = {"name": "Plain", "outline": ["1,1", "101,1", "101,101", "1,101"]}
    with pytest.raises(ScenarioError, match="may hold 10,000 hexes"):
        field(plain, terrain=open_ground(101, 101), height=None)
