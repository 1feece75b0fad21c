"""Hexes are 56 by 64 unless a test says otherwise, so our 3,3 is centred at (140, 128)."""

import json
from contextlib import closing

import pytest

from kriegsspiel_server.scenario.formats.attachments import Attachments
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import create_game, new_terms
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_shared.protocol import limits
from tests.support.scenario_files import faults, made, scenario

SOURCE = scenario('tiled = "field.map"', places="")
SIDE = 40
MILL = {"name": "Mill", "x": 140, "y": 128}
TILES = [{"id": 0, "type": "open"}, {"id": 1, "type": "woods"}]
OURS = {"firstgid": 1, "name": "ours", "tilewidth": 56, "tileheight": 64, "tiles": TILES}


def worth(points):
    return {"properties": [{"name": "points", "value": points}]}


def layer(first=1, rest=1, **more):
    data = [first] + [rest] * (SIDE * SIDE - 1)
    return {"name": "Ground", "width": SIDE, "height": SIDE, "data": data, **more}


def tmj(*objects, tile_set=None, **changes):
    tiled = {
        **{"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"},
        **{"width": SIDE, "height": SIDE, "tilewidth": 56, "tileheight": 64, "hexsidelength": 32},
        "tilesets": [OURS | (tile_set or {})],
        "layers": [layer(), {"objects": objects}],
    }
    return {"field.map": json.dumps(tiled | changes)}


def tmx(objects):
    return {
        "field.map": '<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" width="9" '
        'height="9" tilewidth="56" tileheight="64" hexsidelength="32">'
        f"<objectgroup>{objects}</objectgroup></map>"
    }


def ground(folder, files):
    return made(folder, SOURCE, files).game.setup.theatre.ground


def places(folder, files):
    return [(each.name, each.at, each.points) for each in ground(folder, files).places]


def corners(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


TEMPLATES = {
    "t/fort.tx": '<template><object name="Fort" width="112" height="10"><properties>'
    '<property name="points" type="int" value="5"/></properties></object></template>',
    "t/fort.tj": json.dumps({"object": {"name": "Fort", "width": 112, "height": 10, **worth(5)}}),
}


@pytest.mark.parametrize("template", TEMPLATES)
def test_an_object_has_from_its_template_all_that_it_does_not_say_itself(tmp_path, template):
    first = {"template": template, "x": 84, "y": 123}
    objects = first, first | {"name": "Keep", "width": 2}, first | {"name": "Tower", **worth(0)}
    assert places(tmp_path, tmj(*objects) | TEMPLATES) == [
        *(("Fort", (3, 3), 5), ("Keep", (2, 3), 5), ("Tower", (3, 3), 0))
    ]
    in_xml = tmx(f'<object template="{template}" x="84" y="123"/>')
    assert places(tmp_path, in_xml | TEMPLATES) == [("Fort", (3, 3), 5)]


@pytest.mark.parametrize(
    "template",
    [
        '<template><tileset firstgid="7" source="../f.tsx"/><object name="Flag" gid="7"/>'
        "</template>",
        '{"tileset": {"firstgid": 7, "source": "../f.tsx"}, "object": {"name": "Flag", "gid": 7}}',
    ],
    ids=["xml", "json"],
)
def test_a_template_has_a_tile_set_of_its_own(tmp_path, template):
    flags = (
        '<tileset tilewidth="999" objectalignment="topright"><tileoffset x="0" y="96"/>'
        '<tile id="0"><image width="112" height="64"/>'
        '<properties><property name="points" value="4"/></properties></tile></tileset>'
    )
    files = tmx('<object template="t/flag" x="196" y="0"/>') | {"t/flag": template, "f.tsx": flags}
    assert places(tmp_path, files) == [("Flag", (3, 3), 4)]


def test_an_objects_own_shape_replaces_that_of_its_template(tmp_path):
    template = {"object": {"name": "Lane", "polygon": corners((300, 0), (310, 0), (300, 10))}}
    own = {"template": "a.tj", "x": 140, "y": 128, "polyline": corners((-5, 0), (5, 0))}
    assert places(tmp_path, tmj(own) | {"a.tj": json.dumps(template)}) == [("Lane", (3, 3), 0)]


def test_a_game_keeps_its_templates(tmp_path):
    files = tmj({"template": "t/fort.tx", "x": 84, "y": 123}) | TEMPLATES
    game = create_game(tmp_path / "data", made(tmp_path, SOURCE, files), new_terms("a", ()))
    with closing(GameFile.open(game.path)) as file:
        source, copies = file.made_from()
    again = load(source, Attachments(copies=copies.items()))
    assert again.game.setup.theatre.ground.places[0].points == 5


@pytest.mark.parametrize(
    ("changes", "tile_set"),
    [
        ({"x": 140, "y": 16, "width": 224, "rotation": 90}, {}),
        ({"x": 196, "y": 224, "width": 112, "height": 192, "ellipse": True, "rotation": 180}, {}),
        ({"x": 140, "y": 240, "polyline": corners((0, 0), (224, 0)), "rotation": -90}, {}),
        ({"width": 200, "height": 200, "point": True}, {}),
        ({"gid": 0x80000001, "x": 40, "y": 228, "width": 200, "height": 200}, {}),
        ({"gid": 1, "width": 200, "height": 200}, {"objectalignment": "center"}),
        ({"gid": 1, "y": 28, "width": 200, "height": 200}, {"objectalignment": "top"}),
        ({"gid": 1, "x": 240, "width": 200, "height": 200}, {"objectalignment": "right"}),
        # Half its 112, and twice the offset of 28, since it is twice as wide as its tile.
        ({"gid": 1, "x": 28, "y": 133, "width": 112, "height": 10}, {"tileoffset": {"x": 28}}),
    ],
)
def test_a_place_is_where_its_middle_shows(tmp_path, changes, tile_set):
    assert places(tmp_path, tmj(MILL | changes, tile_set=tile_set)) == [("Mill", (3, 3), 0)]


def test_a_bent_shape_is_placed_on_itself_and_not_in_its_hollow(tmp_path):
    bend = (0, -96), (0, 96), (448, 96), (448, 90), (6, 90), (6, -96)
    wood = MILL | {"polygon": corners(*bend)}
    lane = MILL | {"name": "Lane", "polyline": corners(*bend[:3])}
    # The wood's upright is at x 143, y 158. The lane's long arm is at y 224, under the mean x 289.
    assert places(tmp_path, tmj(wood, lane)) == [("Mill", (3, 3), 0), ("Lane", (6, 5), 0)]


def test_a_polyline_is_a_course_and_a_polygon_an_outline(tmp_path):
    hedge = MILL | {"name": "Hedge", "polyline": corners((0, 0), (112, 0), (-200, 0))}
    wood = MILL | {"y": 320, "polygon": corners((0, 0), (224, 0), (224, 96), (0, 96))}
    field = ground(tmp_path, tmj(hedge, wood))
    assert field.places[0].course == ((3, 3), (2, 3), (1, 3))
    assert field.places[1].outline == ((3, 7), (7, 7), (7, 9), (3, 9))


def test_a_polyline_that_is_not_on_its_kind_of_ground_is_one_hex_with_a_warning(tmp_path):
    kind = {"properties": [{"name": "kind", "value": "Road"}]}
    read = made(tmp_path, SOURCE, tmj(MILL | kind | {"polyline": corners((0, 0), (112, 0))}))
    assert read.game.theatre.ground.places[0].course == ()
    assert any("it is a road, but 3,3 is open" in each.text for each in read.warnings)


@pytest.mark.parametrize(("version", "step"), [("1.11.2", 49), ("1.8.2", 48)])
def test_tiles_of_odd_sizes_step_by_whole_pixels(tmp_path, version, step):
    far = {"name": "Mill", "x": 38 * 54 + 27, "y": 38 * step + 32}
    files = tmj(far, tilewidth=55, tileheight=65, hexsidelength=33, tiledversion=version)
    assert places(tmp_path, files) == [("Mill", (39, 39), 0)]


def test_a_squat_hex_reaches_to_its_drawn_corner(tmp_path):
    # This is inside the outline of 1,1, but nearer to the centre of 1,2, at (128, 40).
    tip = tmj(MILL | {"x": 120, "y": 22}, tilewidth=128, tileheight=32, hexsidelength=16)
    assert places(tmp_path, tip) == [("Mill", (1, 1), 0)]


def test_an_object_is_worth_what_its_tile_is_unless_it_says_otherwise(tmp_path):
    flag, tiles = MILL | {"gid": 2, "x": 112, "y": 160}, [TILES[0], TILES[1] | worth(5)]
    files = tmj(flag, flag | {"name": "Barn", **worth(2)}, tile_set={"tiles": tiles})
    assert places(tmp_path, files) == [("Mill", (3, 3), 5), ("Barn", (3, 3), 2)]


@pytest.mark.parametrize(("name", "value"), [("Points:", 5), ("ｐｏｉｎｔｓ", 5), ("points", 5.0)])
def test_points_are_read_as_people_type_them(tmp_path, name, value):
    files = tmj(MILL | {"properties": [{"name": name, "value": value}]})
    assert places(tmp_path, files) == [("Mill", (3, 3), 5)]


def test_places_and_terrain_that_are_moved_together_stay_together(tmp_path):
    group = {"offsetx": 112, "offsety": 96, "layers": [layer(), {"objects": [MILL]}]}
    assert places(tmp_path, tmj(layers=[group])) == [("Mill", (3, 3), 0)]


@pytest.mark.parametrize(("east", "row"), [(112, "..f."), (5, "f...")])
def test_a_layer_with_an_offset_is_read_where_it_shows(tmp_path, east, row):
    files = tmj(layers=[layer(), layer(2, 0, offsetx=east)])
    assert ground(tmp_path, files).terrain[0][:4] == row


@pytest.mark.parametrize("source", [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"])
def test_the_built_in_automapping_tiles_are_ignored(tmp_path, source):
    sets = [{"firstgid": 1, "source": source}, OURS | {"firstgid": 6}]
    files = tmj(tilesets=sets, layers=[layer(7, 6), layer(3, 0)])
    assert ground(tmp_path, files).terrain[0][:2] == "f."


def test_what_is_hidden_is_left_out_and_named(tmp_path):
    template = {"a.tj": json.dumps({"object": {"name": "Barn", "visible": False}})}
    objects = {"objects": [MILL | {"visible": False}, {"template": "a.tj", "x": 9, "y": 30}]}
    group = {"visible": False, "layers": [layer(2, name="Old woods")]}
    read = made(tmp_path, SOURCE, tmj(layers=[layer(), group, objects]) | template)
    field = read.game.setup.theatre.ground
    assert (field.places, field.terrain[0][0]) == ((), ".")
    (warning,) = (each.text for each in read.warnings if each.serious)
    assert "the layer 'Old woods', the place 'Mill' and the place 'Barn'" in warning


@pytest.mark.parametrize(
    ("each", "words"),
    [(MILL | {"type": "Objective"}, "defaults of a class"), ({"gid": 2}, "woods at 1,1 is an obj")],
)
def test_an_object_that_counts_for_nothing_is_warned_of(tmp_path, each, words):
    read = made(tmp_path, SOURCE, tmj({"x": 0, "y": 64} | each))
    assert any(words in remark.text for remark in read.warnings)


MANY = {f"{n}.tx": "<template><object/></template>" for n in range(limits.ENCLOSURES)}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (tmj(MILL | {"template": "../a.tx"}), "outside the scenario's folder"),
        (tmj(MILL | {"template": "a.tx"}), "cannot read 'a.tx'"),
        (tmj(MILL | {"template": "a.tx"}) | {"a.tx": "<template/>"}, "'a.tx': it is named as a"),
        (tmj(*({"template": name, "x": 0, "y": 0} for name in MANY)) | MANY, "at most 20 files"),
        (tmj({"id": 4, "x": 140, "y": 128, **worth(5)}), "object 4 at 3,3 has points, but no name"),
        (tmj(layers=[layer(), layer(2, 0, offsetx=-112)]), "beyond the edge"),
        (tmj(MILL | {"properties": [{"name": "pionts", "value": 5}]}), "Do you mean 'points'?"),
        (tmj(tilewidth=1), "no size"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_would_be_lost_is_refused(tmp_path, files, words):
    (fault,) = faults(tmp_path, SOURCE, files)
    assert words in fault.text


def test_a_broken_template_is_named_with_its_own_line(tmp_path):
    files = tmj(MILL | {"template": "a.tx"}) | {"a.tx": "<template>\n<object>\n</template>"}
    (fault,) = faults(tmp_path, SOURCE, files)
    assert (fault.file, fault.line) == ("a.tx", 3)
