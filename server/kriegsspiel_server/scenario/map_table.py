"""The `[map]` table: terrain, height and places."""

import re
from collections import Counter
from collections.abc import Collection

from attrs import evolve

from kriegsspiel_server.language.words import Key, key_of, spellings
from kriegsspiel_server.scenario.formats.attachments import Attachments
from kriegsspiel_server.scenario.formats.tiled.ground import TiledMap, read_tiled_map
from kriegsspiel_server.scenario.place_shapes import KINDS, MOST_POINTS, ShapeError, Shaper
from kriegsspiel_server.scenario.scales.defaults import ScaleFigures
from kriegsspiel_server.scenario.validation.fields import Fields, nearest_of, quoted
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.ground import Ground, Place, PlaceKind
from kriegsspiel_shared.image_formats import picture_type
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import shortened

MAP_KEYS = ("hex_metres", "terrain", "height", "tiled", "tiles", "picture", "places", "rivers")
_PLACE_KEYS = ("name", "at", "points", "kind", "course", "outline")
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
    faults_before = len(fields.faults)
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
    reader = _PlacesReader(ground, patched=len(fields.faults) > faults_before)
    listed = fields.tables("places", "place", _PLACE_KEYS, _MOST_PLACES)
    for each in _objects(fields, drawn):
        reader.read(each, drawn=True)
    for each in listed:
        reader.read(each, drawn=False)
    rivers = tuple(fields.names("rivers", _MOST_RIVERS))
    return evolve(ground, places=reader.places(), rivers=rivers)


class _PlacesReader:
    def __init__(self, ground: Ground, *, patched: bool) -> None:
        self._patched = patched
        """The map has faults, so a course that does not fit it may have none of its own."""
        self._ground, self._finder, self._shaper = ground, PlaceFinder(ground), Shaper(ground)
        self._anywhere = _any_open_hex(ground)
        self._places: list[Place] = []
        self._taken: set[Hex] = set()
        self._unplaced: set[str] = set()
        """Those whose `at` is left to be their middle."""

    def read(self, fields: Fields, *, drawn: bool) -> None:
        """A shape that is drawn in Tiled and does not fit is left out, with a warning."""
        ground, known = self._ground, self._finder.places
        name, shaped = fields.name("name", required=True), "course" in fields or "outline" in fields
        at = self._finder.locate(fields) if "at" in fields or not shaped else None
        points = fields.number("points", 0, 1_000_000) or 0
        if name is None:
            return
        if twin := next((known[key] for key in spellings(name) if key in known), None):
            fields.fault("name", f"an order could not tell it from the place '{twin.name}'.")
            return
        place = Place(name, at or self._anywhere, points)
        key = "outline" if "outline" in fields else "course"
        try:
            place = self._shaped(fields, place)
        except ShapeError as error:
            if drawn:
                fields.warn(key, f"{error} It is read as one hex, {place.at}.")
            elif not self._patched:
                fields.fault(key, str(error))
        if area := ground.area(place):
            astray = at and all(distance(at, spot) > 1 for spot in area)
            if astray and not drawn:
                fields.fault("at", f"{at} is not on its {key}. Leave 'at' out, to have the middle.")
            if at is None or (drawn and not points and place.kind not in (None, PlaceKind.LINE)):
                place = evolve(place, at=self._shaper.middle_of(place, self._taken))
                self._unplaced.add(name)
        if points and not (terrain := ground.at(place.at)).passable:
            fields.fault("at", f"it is worth points, but {place.at} is {terrain.name}.")
        elif points and place.kind is PlaceKind.RIVER:
            fields.fault("points", "a river cannot be held. Give the points to a crossing.")
        self._places.append(place)
        self._taken.update(ground.extent(place))
        known.update(dict.fromkeys(spellings(name), place))

    def places(self) -> tuple[Place, ...]:
        """A middle gives way to a place that is listed later, and so never hides an objective."""
        fixed = (each for each in self._places if each.name not in self._unplaced)
        taken, places = {spot for each in fixed for spot in self._ground.extent(each)}, []
        for place in self._places:
            if place.name in self._unplaced and place.at in taken:
                place = evolve(place, at=self._shaper.middle_of(place, taken))
            places.append(place)
            taken.add(place.at)
        return tuple(places)

    def _shaped(self, fields: Fields, place: Place) -> Place:
        if "course" in fields and "outline" in fields:
            raise ShapeError("give 'course' or 'outline', and not both.")
        if "course" in fields:
            if "kind" not in fields:
                fields.fault("course", f"a course needs a 'kind': {quoted(KINDS)}.")
            kind, points = fields.choice("kind", KINDS), self._points(fields, "course", 2)
            return self._shaper.along(place, KINDS[kind], points) if kind and points else place
        if "kind" in fields:
            fields.fault("kind", "'kind' goes with 'course'.")
        corners = self._points(fields, "outline", 3) if "outline" in fields else None
        return self._shaper.within(place, corners) if corners else place

    def _points(self, fields: Fields, key: str, least: int) -> list[Hex] | None:
        values = fields.raw(key)
        if not isinstance(values, list) or not all(isinstance(v, str | list) for v in values):
            raise ShapeError(f"""'{key}' should be a list of hexes or places: ["3,4", "Mill"].""")
        if not least <= len(values) <= MOST_POINTS:
            raise ShapeError(
                f"'{key}' should have {least} to {MOST_POINTS} points, and has {len(values):,}."
            )
        spots = [spot for value in values if (spot := self._finder.spot_of(fields, key, value))]
        return spots if len(spots) == len(values) else None


def _objects(fields: Fields, drawn: TiledMap | None) -> list[Fields]:
    found, path = drawn.places if drawn else [], fields.path_of("tiled")
    if len(found) > _MOST_PLACES:
        fields.fault("tiled", f"it may have at most {_MOST_PLACES:,} named objects.")
        return []
    named = ((each, f"Tiled's object {shortened(str(each['name']))}") for each in found)
    return [Fields(fields.document, path, each, what, _PLACE_KEYS) for each, what in named]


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
