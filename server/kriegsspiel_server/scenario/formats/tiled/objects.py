"""A map's objects, each with what it inherits from its template and its tile."""

import unicodedata
from typing import Any

from attrs import frozen

from kriegsspiel_server.scenario.formats.tiled.files import SHAPES, Table, TiledError, TiledFiles
from kriegsspiel_server.scenario.formats.tiled.shapes import Point, corners_of, middle_of
from kriegsspiel_server.scenario.formats.tiled.tile_sets import Tile, TileSets
from kriegsspiel_shared.text import shortened


@frozen
class MapObject:
    id: str
    name: str
    class_name: str
    visible: bool
    middle: Point
    polyline: list[Point]
    polygon: list[Point]
    properties: dict[str, Any]
    """By name, in small letters."""
    tile: Tile | None


class ObjectReader:
    def __init__(self, files: TiledFiles, map_name: str, tile_sets: TileSets) -> None:
        self._files, self._map_name, self._tile_sets = files, map_name, tile_sets
        self._templates: dict[str, tuple[Table, Tile | None]] = {}

    def read(self, own: Table) -> MapObject:
        base, tile = self._template(own["template"]) if own.get("template") else ({}, None)
        if "gid" in own:
            tile = self._tile_sets.tile(int(own["gid"]))
        if any(own.get(shape) for shape in SHAPES):
            base = {key: value for key, value in base.items() if key not in SHAPES}
        whole = base | own
        sources = tile.own if tile else {}, base, own
        given = (each for source in sources for each in source.get("properties", ()))
        return MapObject(
            id=shortened(str(own.get("id", "?"))),
            name=str(whole.get("name") or "").strip(),
            class_name=str(whole.get("class") or whole.get("type") or ""),
            visible=bool(int(whole.get("visible", 1))),
            middle=middle_of(whole, tile),
            polyline=corners_of(whole, "polyline"),
            polygon=corners_of(whole, "polygon"),
            properties={_property_name(each): each.get("value") for each in given},
            tile=tile,
        )

    def _template(self, typed: str) -> tuple[Table, Tile | None]:
        """A template numbers its tile by a tile set of its own."""
        name, template = self._files.read(typed, self._map_name)
        if name not in self._templates:
            base = template.get("object") or next(iter(template.get("objects", ())), None)
            if base is None:
                raise TiledError("it is named as a template, and has no object.", file=name)
            tile = None
            if "gid" in base:
                named = template.get("tilesets") or [template["tileset"]]
                tile = TileSets(named, self._files, name).tile(int(base["gid"]))
            self._templates[name] = base, tile
        return self._templates[name]


def _property_name(given: Table) -> str:
    return unicodedata.normalize("NFKC", str(given["name"])).strip().strip(".:").lower()
