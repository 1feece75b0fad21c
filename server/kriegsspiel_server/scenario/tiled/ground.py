"""A Tiled map's layers as terrain and height, and its objects as places."""

import struct
import zlib
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from attrs import frozen

from kriegsspiel_server.scenario.enclosures import EnclosureError, Enclosures
from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_server.scenario.fields import Fields
from kriegsspiel_server.scenario.tiled.files import Table, TiledError, read_tiled, tile_numbers
from kriegsspiel_server.scenario.tiled.layout import Cell, Layout
from kriegsspiel_server.scenario.tiled.palette import Palette
from kriegsspiel_shared import limits
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.hexes import Hex
from kriegsspiel_shared.text import listed, shortened

_MOST_TILES = 8 * limits.MAP_HEXES**2
_SHAPES = {"orthogonal": "a square grid", "isometric": "isometric", "staggered": "isometric"}
_MALFORMED = (
    *(KeyError, IndexError, TypeError, ValueError, AttributeError, ArithmeticError),
    *(RecursionError, struct.error, zlib.error),
)


@frozen
class Drawn:
    terrain: tuple[str, ...]
    height: tuple[str, ...]
    places: list[dict[str, Any]]
    """Each as a scenario would give it."""


def read_drawn(fields: Fields, legend: dict[str, Terrain], enclosures: Enclosures) -> Drawn | None:
    palette = Palette(fields, legend)
    if (found := enclosures.named_by(fields, "tiled")) is None:
        return None
    name = found[0]
    try:
        tiled = read_tiled(enclosures.text(name))
        _check_shape(tiled)
        for tile_set in tiled["tilesets"]:
            palette.learn(tile_set, enclosures, name)
        return _drawn(fields, tiled, palette, legend)
    except (TiledError, EnclosureError, ScenarioError) as error:
        line, text = getattr(error, "line", None), str(error)
    except _MALFORMED as error:
        cause = f"'{error.args[0]}' is missing" if isinstance(error, KeyError) else str(error)
        line, text = None, f"it is not as Tiled saves a map: {shortened(cause, 80)}."
    if line:
        fields.faults.append(ScenarioFault(line, text, name))
    else:
        fields.fault("tiled", f"'{name}': {text}")
    return None


def _check_shape(tiled: Table) -> None:
    if (shape := tiled["orientation"]) != "hexagonal":
        raise TiledError(
            f"it is {_SHAPES.get(shape, 'not hexagonal')} (orientation '{shortened(shape)}'). "
            "Draw it on a map whose orientation is Hexagonal (Staggered)."
        )


def _layers(group: Table, x: float = 0, y: float = 0) -> Iterator[tuple[Table, float, float]]:
    """Those that show, from the bottom up, each with its offset."""
    for layer in group.get("layers", ()):
        if int(layer.get("visible", 1)):
            offset = x + float(layer.get("offsetx", 0)), y + float(layer.get("offsety", 0))
            yield layer, *offset
            yield from _layers(layer, *offset)


def _painted(tiled: Table) -> Iterator[tuple[Cell, int]]:
    budget = _MOST_TILES
    for layer, _, _ in _layers(tiled):
        for chunk in layer.get("chunks") or [layer] * ("data" in layer):
            left, top = int(chunk.get("x", 0)), int(chunk.get("y", 0))
            wide, high = abs(int(chunk["width"])), abs(int(chunk["height"]))
            if (budget := budget - wide * high) < 0:
                raise TiledError(f"its layers may have at most {_MOST_TILES:,} tiles in all.")
            for n, number in enumerate(tile_numbers(layer, chunk["data"], wide * high)):
                if number:
                    yield (left + n % wide, top + n // wide), number


def _cells(tiled: Table) -> list[Cell]:
    """An infinite map is as large as what is painted on it."""
    if int(tiled.get("infinite", 0)):
        painted = [cell for cell, _ in _painted(tiled)] or [(0, 0)]
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*painted, strict=True))
    else:
        xs, ys = range(int(tiled["width"])), range(int(tiled["height"]))
    if max(len(xs), len(ys)) > (most := limits.MAP_HEXES):
        raise TiledError(
            f"a map may be at most {most} x {most}, and this is {len(xs)} x {len(ys)}."
        )
    return [(x, y) for y in ys for x in xs]


def _drawn(fields: Fields, tiled: Table, palette: Palette, legend: dict[str, Terrain]) -> Drawn:
    cells = _cells(tiled)
    layout = Layout(tiled, cells)
    terrain, height = dict.fromkeys(cells, next(iter(legend))), dict.fromkeys(cells, "0")
    meanings: dict[int, str | int | None] = {}
    for cell, number in _painted(tiled):
        if number not in meanings:
            meanings[number] = palette.meaning(number)
        meaning = meanings[number]
        if isinstance(meaning, int):
            height[cell] = str(meaning)
        elif meaning:
            terrain[cell] = "=" if (terrain[cell], meaning) == ("~", "+") else meaning
    if unknown := [palette.name(n) for n in sorted(meanings) if meanings[n] is None]:
        fields.fault(
            "tiled",
            f"these tiles are no terrain of this scale: {shortened(listed(unknown), 300)}. It has "
            f"{palette.terrains}. Paint with those, give a tile one as its class in Tiled, or add "
            'tiles = { 0 = "woods", other = "open" }.',
        )
    if layout.turned:
        fields.remark("tiled", "its hexes are flat-topped, so it is turned: its top is our east.")
    spots = {layout.hex_of(cell): cell for cell in cells}
    return Drawn(_rows(spots, terrain), _rows(spots, height), list(_places(fields, tiled, layout)))


def _rows(spots: dict[Hex, Cell], values: dict[Cell, str]) -> tuple[str, ...]:
    """Where rows are staggered the other way from ours, each has one hex more, like its end."""
    columns, rows = (max(axis) for axis in zip(*spots, strict=True))

    def at(col: int, row: int) -> str:
        return values[
            next(spots[Hex(c, row)] for c in (col, col + 1, col - 1) if (c, row) in spots)
        ]

    return tuple("".join(at(c + 1, r + 1) for c in range(columns)) for r in range(rows))


def _places(fields: Fields, tiled: Table, layout: Layout) -> Iterator[dict[str, Any]]:
    for layer, east, south in _layers(tiled):
        for each in layer.get("objects", ()):
            if not (str(each.get("name", "")).strip() and int(each.get("visible", 1))):
                continue
            x, y = float(each.get("width", 0)) / 2, float(each.get("height", 0)) / 2
            if points := each.get("polygon") or each.get("polyline"):
                x, y = (fmean(float(point[axis]) for point in points) for axis in "xy")
            # An object that is a tile hangs from its foot.
            y = -y if "gid" in each else y
            cell = layout.cell_at(east + float(each["x"]) + x, south + float(each["y"]) + y)
            said = {
                str(p["name"]).strip().lower(): p.get("value") for p in each.get("properties", ())
            }
            if said and "points" not in said:
                name = shortened(str(each["name"]))
                fields.remark("tiled", f"'{name}' is worth nothing: no property of it is 'points'.")
            yield {
                "name": each["name"],
                "at": str(layout.hex_of(cell)),
                "points": said.get("points", 0),
            }
