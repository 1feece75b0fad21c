"""A Tiled map's layers as terrain and height, and its objects as places."""

import struct
import zlib
from collections.abc import Callable
from difflib import get_close_matches
from itertools import groupby
from math import ceil
from typing import Any

from attrs import evolve, frozen

from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_server.scenario.formats.attachments import AttachmentError, Attachments
from kriegsspiel_server.scenario.formats.tiled.files import Table, TiledError, TiledFiles
from kriegsspiel_server.scenario.formats.tiled.grid import Cell, Grid, Layout
from kriegsspiel_server.scenario.formats.tiled.layers import Layer, read_layers
from kriegsspiel_server.scenario.formats.tiled.objects import MapObject, ObjectReader
from kriegsspiel_server.scenario.formats.tiled.palette import Meaning, Palette, tile_name
from kriegsspiel_server.scenario.formats.tiled.shapes import Point
from kriegsspiel_server.scenario.formats.tiled.tile_sets import TileSets
from kriegsspiel_server.scenario.formats.values import as_number
from kriegsspiel_server.scenario.place_shapes import KINDS, MOST_POINTS
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import listed, shortened

_MISSPELT = 0.82
"""The similarity to 'points' that matches 'point' and 'pionts', but not 'hitpoints'."""
_SHAPES = {"orthogonal": "a square grid", "isometric": "isometric", "staggered": "isometric"}
_MALFORMED = (
    *(KeyError, IndexError, TypeError, ValueError, AttributeError, ArithmeticError),
    *(RecursionError, struct.error, zlib.error),
)


@frozen
class TiledMap:
    terrain: tuple[str, ...]
    height: tuple[str, ...]
    places: list[dict[str, Any]]
    """Each is a table like those of `[map] places`."""


def read_tiled_map(
    fields: Fields, legend: dict[str, Terrain], attachments: Attachments
) -> TiledMap | None:
    palette = Palette(fields, legend)
    if (found := attachments.named_by(fields, "tiled")) is None:
        return None
    name, line = found[0], None
    try:
        return _drawn(fields, TiledFiles(attachments), name, palette, next(iter(legend)))
    except TiledError as error:
        name, line, text = error.file or name, error.line, str(error)
    except ScenarioError as error:
        fields.faults.extend(each for each in error.faults if each not in fields.faults)
        return None
    except AttachmentError as error:
        text = str(error)
    except _MALFORMED as error:
        cause = f"'{error.args[0]}' is missing" if isinstance(error, KeyError) else str(error)
        text = f"it is not as Tiled saves a map: {shortened(cause, 80)}."
    if line:
        fields.faults.append(ScenarioFault(line, text, name))
    else:
        fields.fault("tiled", f"'{name}': {text}")
    return None


def _drawn(fields: Fields, files: TiledFiles, name: str, palette: Palette, empty: str) -> TiledMap:
    tiled = files.read(name)[1]
    if (shape := tiled["orientation"]) != "hexagonal":
        raise TiledError(
            f"it is {_SHAPES.get(shape, 'not hexagonal')} (orientation '{shortened(shape)}'). "
            "Draw it on a map whose orientation is Hexagonal (Staggered)."
        )
    grid, tile_sets = Grid(tiled), TileSets(tiled["tilesets"], files, name)
    layers, hidden = read_layers(tiled)
    layers = _aligned(layers, grid)
    cells = _cells(tiled, layers)
    layout, meanings = Layout(grid, cells), _meanings(fields, layers, tile_sets, palette)
    terrain, height = dict.fromkeys(cells, empty), dict.fromkeys(cells, "0")
    for layer in layers:
        for cell, number in layer.tiles.items():
            if cell not in terrain:
                raise TiledError(
                    f"the layer '{layer.name}' has tiles beyond the edge of the map. Set its "
                    "offset to 0, or make the map larger."
                )
            if isinstance(meaning := meanings.get(number), int):
                height[cell] = str(meaning)
            elif meaning:
                terrain[cell] = "=" if (terrain[cell], meaning) == ("~", "+") else meaning
    if grid.flat_topped:
        fields.warn("tiled", "its hexes are flat-topped, so it is turned: its top is our east.")
    places, hidden = [], [f"the layer '{each}'" for each in hidden]
    reader = ObjectReader(files, name, tile_sets)
    spots = {layout.hex_of(cell): cell for cell in cells}
    columns, rows = (max(axis) for axis in zip(*spots, strict=True))

    def nearest_hex(point: Point) -> Hex:
        col, row = layout.hex_of(grid.cell_at(point))
        return Hex(max(1, min(col, columns)), max(1, min(row, rows)))

    for layer in layers:
        for each in map(reader.read, layer.objects):
            if each.visible:
                at = layout.hex_of(grid.cell_at(each.middle + layer.offset))
                if place := _place(fields, each, at):
                    places.append(place | _shape(each, layer.offset, nearest_hex))
            elif each.name:
                hidden.append(f"the place '{shortened(each.name)}'")
    if hidden:
        text = f"what is hidden in Tiled is left out: {shortened(listed(hidden), 200)}."
        fields.warn("tiled", text, serious=True)

    def cell_for(col: int, row: int) -> Cell:
        """If rows are staggered the other way from ours, each gains a copy of its end hex."""
        return next(spots[Hex(c, row)] for c in (col, col + 1, col - 1) if (c, row) in spots)

    laid = [[cell_for(col + 1, row + 1) for col in range(columns)] for row in range(rows)]
    symbols = tuple("".join(terrain[cell] for cell in row) for row in laid)
    levels = tuple("".join(height[cell] for cell in row) for row in laid)
    return TiledMap(symbols, levels, places)


def _aligned(layers: list[Layer], grid: Grid) -> list[Layer]:
    """The layer with most tiles sets the grid. A tile of another goes to the hex under it."""
    painted = [layer for layer in layers if layer.tiles]
    origin = max(painted, key=lambda layer: len(layer.tiles)).offset if painted else 0
    aligned = []
    for layer in layers:
        tiles = layer.tiles
        if offset := layer.offset - origin:
            tiles = {grid.cell_at(grid.centre_of(cell) + offset): n for cell, n in tiles.items()}
        aligned.append(evolve(layer, offset=offset, tiles=tiles))
    return aligned


def _cells(tiled: Table, layers: list[Layer]) -> list[Cell]:
    """An infinite map is as large as what is painted on it."""
    if int(tiled.get("infinite", 0)):
        painted = [cell for layer in layers for cell in layer.tiles] or [(0, 0)]
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*painted, strict=True))
    else:
        xs, ys = range(int(tiled["width"])), range(int(tiled["height"]))
    if max(len(xs), len(ys)) > (most := limits.MAP_HEXES):
        raise TiledError(
            f"a map may be at most {most} x {most}, and this is {len(xs)} x {len(ys)}."
        )
    return [(x, y) for y in ys for x in xs]


def _meanings(
    fields: Fields, layers: list[Layer], tile_sets: TileSets, palette: Palette
) -> dict[int, Meaning | None]:
    numbers = sorted({number for layer in layers for number in layer.tiles.values()})
    tiles = {number: tile for number in numbers if (tile := tile_sets.tile(number))}
    meanings = {number: palette.meaning(tile) for number, tile in tiles.items()}
    if unknown := [tile_name(tiles[n]) for n, meaning in meanings.items() if meaning is None]:
        fields.fault(
            "tiled",
            f"these tiles are no terrain of this scale: {shortened(listed(unknown), 300)}. It has "
            f"{palette.terrains}. Paint with those, give a tile one as its class in Tiled, or add "
            'tiles = { 0 = "woods", other = "open" }.',
        )
    return meanings


def _place(fields: Fields, each: MapObject, at: Hex) -> dict[str, Any] | None:
    points = each.properties.get("points", 0)
    if isinstance(points, float) and points.is_integer():
        points = int(points)
    if not each.name:
        if as_number(points):
            raise TiledError(f"the object {each.id} at {at} has points, but no name. Give it one.")
        if each.tile and each.tile.class_name:
            what = f"the {shortened(each.tile.class_name)} at {at}"
            fields.warn("tiled", f"{what} is an object, not terrain. Paint it on a tile layer.")
        return None
    others = each.properties.keys() - ({"kind"} if _kind(each) else set())
    if "points" not in each.properties and (others or each.class_name):
        numbers = [key[:80] for key, v in each.properties.items() if type(as_number(v)) is int]
        if near := get_close_matches("points", numbers, 1, _MISSPELT):
            raise TiledError(f"'{shortened(each.name)}' has '{near[0]}'. Do you mean 'points'?")
        text = f"'{shortened(each.name)}' is worth nothing: no property of it is 'points'."
        if each.class_name:
            text += " Tiled does not save the defaults of a class in the map."
        fields.warn("tiled", text)
    return {"name": each.name, "at": str(at), "points": points}


def _kind(each: MapObject) -> str | None:
    kind = str(each.properties.get("kind", "")).strip().lower()
    return kind if each.polyline and kind in KINDS else None


def _shape(each: MapObject, offset: Point, hex_of: Callable[[Point], Hex]) -> dict[str, Any]:
    """A polygon is an outline, and a polyline a course. One with too many points is thinned."""
    spots = [hex_of(corner + offset) for corner in each.polygon or each.polyline]
    points = [str(spot) for spot, _ in groupby(spots)]
    if len(points) > MOST_POINTS:
        points = [*points[: -1 : ceil(len(points) / (MOST_POINTS - 1))], points[-1]]
    if each.polygon or (len(points) > 3 and points[0] == points[-1]):
        return {"outline": points} if len(set(points)) > 2 else {}
    has_ends = points and points[0] != points[-1]
    return {"course": points, "kind": _kind(each) or "line"} if has_ends else {}
