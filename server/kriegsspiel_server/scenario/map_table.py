"""The `[map]` table: terrain, height and places."""

import re
from collections import Counter
from collections.abc import Collection

from attrs import evolve

from kriegsspiel_server.language.words import Key, key_of, spellings
from kriegsspiel_server.scenario.formats.attachments import Attachments
from kriegsspiel_server.scenario.formats.tiled.ground import TiledMap, read_tiled_map
from kriegsspiel_server.scenario.scales.defaults import ScaleFigures
from kriegsspiel_server.scenario.validation.fields import Fields, nearest_of
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground, Place
from kriegsspiel_shared.image_formats import picture_type
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import shortened

MAP_KEYS = ("hex_metres", "terrain", "height", "tiled", "tiles", "picture", "places", "rivers")
_PLACE_KEYS = ("name", "at", "points")
_MOST_PLACES = 5_000
_MOST_RIVERS = 50
_LIKE_A_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_HEX = re.compile(r"[(\[]?\s*(-?[0-9]{1,9})\s*[,;]\s*(-?[0-9]{1,9})\s*[)\]]?")


class PlaceFinder:
    """Reads an `at`: a hex, or a place by any spelling that an order could use."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.places: dict[Key, Place] = {
            key: place for place in ground.places for key in spellings(place.name)
        }

    def locate(self, fields: Fields) -> Hex | None:
        return self.spot_of(fields, "at", fields.raw("at", required=True))

    def find(self, text: str) -> Hex | None:
        """The hex that the text names, which may be off the map."""
        if figures := _HEX.fullmatch(text.strip()):
            return Hex(int(figures[1]), int(figures[2]))
        place = self.places.get(key_of(text[:200]))
        return place.at if place else None

    def spot_of(self, fields: Fields, key: str, value: object) -> Hex | None:
        match value:
            case None:
                return None
            case [int(col), int(row)]:
                spot = Hex(col, row)
            case str() if found := self.find(value):
                spot = found
            case str():
                hint = nearest_of(value, (place.name for place in self.ground.places))
                if _LIKE_A_NUMBER.fullmatch(value.strip()):
                    hint = " A spreadsheet may have taken it for a number, or cut it at its comma."
                text = f"'{shortened(value)}' is neither a place nor \"column,row\".{hint}"
                fields.fault(key, text)
                return None
            case _:
                fields.wrong(key, '"column,row" or a place')
                return None
        if spot in self.ground:
            return spot
        size = f"{self.ground.columns},{self.ground.rows}"
        fields.fault(key, f"{spot} is off the map, which runs from 1,1 to {size}.")
        return None


def read_map(fields: Fields, scale: ScaleFigures, attachments: Attachments) -> Ground | None:
    drawn = read_tiled_map(fields, scale.terrain, attachments) if "tiled" in fields else None
    if "tiled" in fields and "terrain" in fields:
        fields.fault("terrain", "give 'terrain' or 'tiled', and not both.")
    elif "tiles" in fields and "tiled" not in fields:
        fields.fault("tiles", "'tiles' goes with 'tiled', the name of a Tiled map.")
    terrain = drawn.terrain if drawn else None
    if "tiled" not in fields:
        terrain = _grid(fields, "terrain", scale.terrain, None)
    hex_metres = fields.number("hex_metres", max(1, scale.hex_metres // 5), scale.hex_metres * 4)
    if terrain is None:
        return None
    size = len(terrain[0]), len(terrain)
    height = _grid(fields, "height", "0123456789", size) if "height" in fields else None
    flat = drawn.height if drawn else ("0" * size[0],) * size[1]
    ground = Ground(hex_metres or scale.hex_metres, terrain, height or flat, scale.terrain)
    finder, places = PlaceFinder(ground), []
    listed = fields.tables("places", "place", _PLACE_KEYS, _MOST_PLACES)
    for each in (*_objects(fields, drawn), *listed):
        name, at = each.name("name", required=True), finder.locate(each)
        points = each.number("points", 0, 1_000_000) or 0
        if name is None:
            continue
        if twin := next((finder.places[k] for k in spellings(name) if k in finder.places), None):
            each.fault("name", f"an order could not tell it from the place '{twin.name}'.")
            continue
        if points and at and not ground.at(at).passable:
            each.fault("at", f"it is worth points, but {at} is {ground.at(at).name}.")
        places.append(Place(name, at or _any_open_hex(ground), points))
        finder.places.update(dict.fromkeys(spellings(name), places[-1]))
    return evolve(ground, places=tuple(places), rivers=tuple(fields.names("rivers", _MOST_RIVERS)))


def _objects(fields: Fields, drawn: TiledMap | None) -> list[Fields]:
    found, path = drawn.places if drawn else [], fields.path_of("tiled")
    if len(found) > _MOST_PLACES:
        fields.fault("tiled", f"it may have at most {_MOST_PLACES:,} named objects.")
        return []
    names = (f"Tiled's object {shortened(str(each['name']))}" for each in found)
    return [
        Fields(fields.document, fields.faults, path, each, what, _PLACE_KEYS)
        for each, what in zip(found, names, strict=True)
    ]


def read_picture(fields: Fields, attachments: Attachments) -> str | None:
    """The name of the picture's attachment."""
    found = attachments.named_by(fields, "picture") if "picture" in fields else None
    if found and picture_type(found[1]) is None:
        fields.fault("picture", f"'{found[0]}' is not a PNG, JPEG or WebP. Save it as one of them.")
    return found[0] if found else None


def _any_open_hex(ground: Ground) -> Hex:
    """Used for a place whose `at` is wrong, so that the units in it get no fault of their own."""
    spots = (Hex(c, r) for r in range(1, ground.rows + 1) for c in range(1, ground.columns + 1))
    return next((spot for spot in spots if ground.at(spot).passable), Hex(1, 1))


def _grid(
    fields: Fields, key: str, symbols: Collection[str], size: tuple[int, int] | None
) -> tuple[str, ...] | None:
    """The rows of a grid. Faulty rows are patched, so that reading can go on."""
    text = fields.raw(key, required=True)
    if not isinstance(text, str) or not text.strip():
        if text is not None:
            fields.wrong(key, 'rows of characters between """ and """')
        return None
    rows = [(n, row) for n, line in enumerate(text.split("\n")) if (row := "".join(line.split()))]
    columns, count = size or (Counter(len(row) for _, row in rows).most_common(1)[0][0], len(rows))
    if max(columns, count) > limits.MAP_HEXES:
        most = limits.MAP_HEXES
        fields.fault(key, f"a map may be at most {most} x {most}, and this is {columns} x {count}.")
        return None
    if len(rows) != count:
        fields.fault(key, f"'{key}' has {len(rows)} rows, and the terrain has {count}.")
        return None
    filler, grid = next(iter(symbols)), []
    for number, (offset, row) in enumerate(rows, start=1):
        problem = None
        if strange := set(row).difference(symbols):
            column = min(map(row.index, strange))
            known = " ".join(symbols)
            problem = f"has '{row[column]}' in column {column + 1}. It may hold only: {known}"
            row = "".join(filler if symbol in strange else symbol for symbol in row[:columns])
        elif len(row) != columns:
            problem = f"has {len(row)} hexes, where the map has {columns}."
        if problem:
            line = fields.document.line_of((*fields.path_of(key), 0)) + offset
            fields.fault(key, f"row {number} of '{key}' {problem}", line)
        grid.append(row[:columns].ljust(columns, filler))
    return tuple(grid)
