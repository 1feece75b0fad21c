import base64
import gzip
import json
import math
import struct
import zlib
from itertools import combinations, product

import pytest

from kriegsspiel_shared.geometry.hexes import distance
from tests.support.scenario_files import faults, made, scenario

SIDE = 6
CELLS = [(x, y) for y in range(SIDE) for x in range(SIDE)]
TILES = [2 if cell == (1, 4) else 1 for cell in CELLS]
FLIPPED = 0xA0000000


def centre(x, y, axis, index):
    """In pixels, as Tiled draws a regular hex of side 32."""
    if axis == "x":
        return centre(y, x, "y", index)[::-1]
    return 56 * x + 28 + 28 * (y % 2 == (index == "odd")), 48 * y + 32


def tmj(axis="y", index="odd", layer=None, **changes):
    spots = {cell: centre(*cell, axis, index) for cell in CELLS}
    objects = [
        {"name": f"Farm {chr(65 + x)}{chr(97 + y)}", "x": east + 9, "y": south - 9}
        for (x, y), (east, south) in spots.items()
    ]
    objects[0]["properties"] = [{"name": "Points", "value": 3}]
    wide, high = (56, 64) if axis == "y" else (64, 56)
    classes = [{"id": 0, "type": "open"}, {"id": 1, "class": "Forest"}]
    tiled = {
        **{"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index},
        **{"width": SIDE, "height": SIDE, "tilewidth": wide, "tileheight": high},
        "hexsidelength": 32,
        "tilesets": [{"firstgid": 1, "name": "ours", "tiles": classes}],
        "layers": [
            {"name": "Ground", "width": SIDE, "height": SIDE, "data": TILES, **(layer or {})},
            {"objects": objects},
        ],
    }
    return json.dumps(tiled | changes)


def tmx(axis, index):
    tiled = json.loads(tmj(axis, index))
    head = " ".join(f'{k}="{v}"' for k, v in tiled.items() if not isinstance(v, list))
    points = '<properties><property name="points" value="3"/></properties>'
    objects = "".join(
        f'<object name="{o["name"]}" x="{o["x"]}" y="{o["y"]}">'
        f"{points * ('properties' in o)}</object>"
        for o in tiled["layers"][1]["objects"]
    )
    return (
        f'<map {head}><tileset firstgid="1" source="sets/ours.tsx"/>'
        f'<layer name="Ground" width="{SIDE}" height="{SIDE}">'
        f'<data encoding="csv">{",".join(map(str, TILES))}</data></layer>'
        f"<objectgroup>{objects}</objectgroup></map>"
    )


def files(text):
    tiles = '<tileset name="ours"><tile id="0" type="open"/><tile id="1" type="woods"/></tileset>'
    return {"field.map": text, "sets/ours.tsx": tiles}


def source(table=""):
    return scenario(f'tiled = "field.map"\n{table}', places="")


def ground(folder, text, table=""):
    return made(folder, source(table), files(text)).game.setup.theatre.ground


@pytest.mark.parametrize(
    ("axis", "index", "form"), list(product("xy", ("odd", "even"), (tmj, tmx)))
)
def test_in_every_layout_neighbours_stay_neighbours_and_nothing_is_mirrored(
    tmp_path, axis, index, form
):
    read = ground(tmp_path, form(axis, index))
    ours = {cell: place.at for cell, place in zip(CELLS, read.places, strict=True)}
    for a, b in combinations(CELLS, 2):
        beside = math.dist(centre(*a, axis, index), centre(*b, axis, index)) < 60
        assert (distance(ours[a], ours[b]) == 1) == beside
    assert [cell for cell in CELLS if read.symbol(ours[cell]) == "f"] == [(1, 4)]
    assert read.places[0].points == 3
    top, bottom, right = ours[2, 0], ours[2, 4], ours[4, 0]
    if axis == "y":
        assert top.row < bottom.row and top.col < right.col
    else:
        assert top.col > bottom.col and top.row < right.row


@pytest.mark.parametrize(
    ("how", "squeeze"), [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress)]
)
def test_a_packed_layer_with_flipped_tiles_reads_as_a_plain_one(tmp_path, how, squeeze):
    packed = squeeze(struct.pack(f"<{len(TILES)}I", *(tile | FLIPPED for tile in TILES)))
    layer = {"encoding": "base64", "compression": how, "data": base64.b64encode(packed).decode()}
    assert ground(tmp_path, tmj(layer=layer)).terrain == ground(tmp_path, tmj()).terrain


def test_an_infinite_map_is_as_large_as_what_is_painted(tmp_path):
    chunk = {"x": 0, "y": 0, "width": SIDE, "height": SIDE, "data": TILES}
    endless = tmj(layer={"chunks": [chunk]}, infinite=True, width=99)
    assert ground(tmp_path, endless).terrain == ground(tmp_path, tmj()).terrain


def test_the_table_overrules_a_class(tmp_path):
    assert ground(tmp_path, tmj(), 'tiles = { 1 = "marsh" }').terrain[4] == ".m...."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (tmj(orientation="orthogonal"), "a square grid"),
        (tmj(orientation="staggered"), "isometric"),
        (tmj(width=501), "at most 500 x 500"),
        (tmj(layer={"data": [7] * len(TILES)}), "no terrain of this scale: 6"),
        (tmj(layer={"data": [1]}), "should have 36 tiles, and has 1"),
        (tmj(layer={"encoding": "base64", "compression": "zstd", "data": "AA=="}), "zstd"),
        (tmj(tilesets=[{"firstgid": 1, "source": "../theirs.tsx"}]), "outside"),
        ('<!DOCTYPE m [<!ENTITY a "b">]><map/>', "entities"),
        ("<map>\n<layer>\n</map>", "XML is broken"),
    ],
    ids=lambda each: each[:30],
)
def test_what_cannot_be_read_is_refused_by_name(tmp_path, text, words):
    (fault,) = faults(tmp_path, source(), files(text))
    assert words in fault.text
