"""Tiled's cells: where each is in pixels, and which of our hexes it becomes."""

import math
import re
from collections.abc import Collection

from kriegsspiel_server.scenario.formats.tiled.files import Table, TiledError
from kriegsspiel_server.scenario.formats.tiled.shapes import Point
from kriegsspiel_shared.geometry.hexes import Hex

Cell = tuple[int, int]
"""Tiled's own x and y."""
_KEEPS_ODD_SIZES = 1, 10, 1
"""Before this version, Tiled first rounded a tile's size down to an even number."""


class Grid:
    """It is worked out for hexes with points at the top. For the others, x and y are swapped."""

    def __init__(self, tiled: Table) -> None:
        self.flat_topped = tiled.get("staggeraxis") == "x"
        self._shifted = int(tiled.get("staggerindex", "odd") == "odd")
        wide, high = int(float(tiled["tilewidth"])), int(float(tiled["tileheight"]))
        wide, high = (high, wide) if self.flat_topped else (wide, high)
        side = int(float(tiled.get("hexsidelength", 0)))
        version = tuple(map(int, re.findall(r"\d+", str(tiled.get("tiledversion", "")))))
        if version and version < _KEEPS_ODD_SIZES:
            high -= high % 2
        # Tiled halves in whole pixels, so a tile 55 wide steps by 54.
        self._half, self._cap = wide // 2, math.trunc((high - side) / 2)
        self._pitch = self._cap + side
        if min(self._half, self._pitch) <= 0:
            raise TiledError("its tiles have no size. Set one in Map Properties.")

    def _left_of(self, line: int) -> int:
        return self._half if line % 2 == self._shifted else 0

    def in_halves(self, cell: Cell) -> tuple[int, int]:
        """Half-hexes east, and rows south. A flat-topped map is given a quarter turn clockwise."""
        along, line = cell[::-1] if self.flat_topped else cell
        half = 2 * along + 1 if line % 2 == self._shifted else 2 * along
        return -half if self.flat_topped else half, line

    def centre_of(self, cell: Cell) -> Point:
        along, line = cell[::-1] if self.flat_topped else cell
        x = self._left_of(line) + (2 * along + 1) * self._half
        y = line * self._pitch + (self._pitch + self._cap) / 2
        return Point(y, x) if self.flat_topped else Point(x, y)

    def cell_at(self, point: Point) -> Cell:
        x, y = (point.imag, point.real) if self.flat_topped else (point.real, point.imag)
        line = math.floor(y / self._pitch)
        from_centre = abs((x - self._left_of(line)) % (2 * self._half) - self._half)
        if y - line * self._pitch < self._cap * from_centre / self._half:
            # Above the hex's sloping edges is the line before.
            line -= 1
        along = math.floor((x - self._left_of(line)) / (2 * self._half))
        return (line, along) if self.flat_topped else (along, line)


class Layout:
    """Numbers the cells as our hexes, from 1,1 in the north-west."""

    def __init__(self, grid: Grid, cells: Collection[Cell]) -> None:
        self._grid, places = grid, list(map(grid.in_halves, cells))
        self._top = min(line for _, line in places)
        self._left = min(half - (line - self._top) % 2 for half, line in places)

    def hex_of(self, cell: Cell) -> Hex:
        half, line = self._grid.in_halves(cell)
        return Hex((half - self._left) // 2 + 1, line - self._top + 1)
