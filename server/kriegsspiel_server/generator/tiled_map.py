"""Ground as a Tiled map, painted with the shipped tiles."""

from collections.abc import Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground, Place

TILE_SET = "kriegsspiel.tsx"
_WIDE, _HIGH, _SIDE = 56, 64, 32


def tile_files() -> dict[str, bytes]:
    folder = files("kriegsspiel_scenarios") / "tiles"
    return {name: (folder / name).read_bytes() for name in (TILE_SET, "kriegsspiel.png")}


def _child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def _pixels(spot: Hex) -> tuple[float, float]:
    col, row = spot
    return (col - row % 2 / 2) * _WIDE, (row - 1) * (_HIGH + _SIDE) / 2 + _HIGH / 2


def tiled_map(ground: Ground, courses: Sequence[Place] = ()) -> str:
    tiles = fromstring(tile_files()[TILE_SET]).iterfind("tile")
    number = {tile.attrib["type"]: int(tile.attrib["id"]) + 1 for tile in tiles}
    size = {"width": ground.columns, "height": ground.rows}
    root = _child(
        Element("file"),
        "map",
        version="1.10",
        orientation="hexagonal",
        renderorder="right-down",
        **size,
        tilewidth=_WIDE,
        tileheight=_HIGH,
        infinite=0,
        hexsidelength=_SIDE,
        staggeraxis="y",
        staggerindex="odd",
        nextlayerid=4,
        nextobjectid=len(ground.places) + len(courses) + 1,
    )
    _child(root, "tileset", firstgid=1, source=TILE_SET)
    layers = {
        "Terrain": [[number[ground.legend[each].name] for each in row] for row in ground.terrain],
        "Height": [[number.get(f"height {each}", 0) for each in row] for row in ground.height],
    }
    for n, (name, rows) in enumerate(layers.items(), start=1):
        data = _child(_child(root, "layer", id=n, name=name, **size), "data", encoding="csv")
        data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    places = _child(root, "objectgroup", id=3, name="Places")
    for n, place in enumerate(ground.places, start=1):
        x, y = _pixels(place.at)
        marker = _child(places, "object", id=n, name=place.name, x=x, y=y)
        points = {"name": "points", "type": "int", "value": place.points}
        _child(_child(marker, "properties"), "property", **points)
        _child(marker, "point")
    for n, place in enumerate(courses, start=len(ground.places) + 1):
        line = _child(places, "object", id=n, name=place.name, x=0, y=0)
        _child(_child(line, "properties"), "property", name="kind", value=place.kind)
        corners = " ".join(f"{x},{y}" for x, y in map(_pixels, place.course))
        _child(line, "polyline", points=corners)
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
