"""A map's layers, and the tiles that are painted on them."""

from collections.abc import Iterator

from attrs import frozen

from kriegsspiel_server.scenario.formats.tiled.files import Table, TiledError, tile_numbers
from kriegsspiel_server.scenario.formats.tiled.grid import Cell
from kriegsspiel_server.scenario.formats.tiled.shapes import Point, point_of
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import shortened

_MOST_TILES = 8 * limits.MAP_HEXES**2


@frozen
class Layer:
    name: str
    offset: Point
    """Its own, and those of the groups that it is in."""
    tiles: dict[Cell, int]
    objects: list[Table]


def read_layers(tiled: Table) -> tuple[list[Layer], list[str]]:
    """The visible layers from the bottom up, and the names of the hidden ones."""
    shown, hidden, budget = [], [], _MOST_TILES
    for table, offset, visible in _flattened(tiled, 0j, visible=True):
        name, objects = shortened(str(table.get("name", ""))), table.get("objects", [])
        chunks = table.get("chunks") or ([table] if "data" in table else [])
        if not visible:
            hidden += [name] if chunks or objects else []
            continue
        tiles = {}
        for chunk in chunks:
            left, top = int(chunk.get("x", 0)), int(chunk.get("y", 0))
            wide, high = abs(int(chunk["width"])), abs(int(chunk["height"]))
            if (budget := budget - wide * high) < 0:
                raise TiledError(f"its layers may have at most {_MOST_TILES:,} tiles in all.")
            for n, number in enumerate(tile_numbers(table, chunk["data"], wide * high)):
                if number:
                    tiles[left + n % wide, top + n // wide] = number
        shown.append(Layer(name, offset, tiles, objects))
    return shown, hidden


def _flattened(
    group: Table, offset: Point, *, visible: bool
) -> Iterator[tuple[Table, Point, bool]]:
    for layer in group.get("layers", ()):
        moved = offset + point_of(layer, "offset")
        shows = visible and bool(int(layer.get("visible", 1)))
        yield layer, moved, shows
        yield from _flattened(layer, moved, visible=shows)
