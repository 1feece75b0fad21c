"""Where Tiled draws each hex, in pixels."""

import math
import re

from kriegsspiel_server.scenario.formats.tiled.files import Table, TiledError
from kriegsspiel_server.scenario.formats.tiled.layout import Cell
from kriegsspiel_server.scenario.formats.tiled.shapes import Point

_KEEPS_ODD_SIZES = 1, 10, 1
"""Before this version, Tiled first rounded a tile's size down to an even number."""


class Grid:
    """It is worked out for hexes with points at the top. For the others, x and y are swapped."""

    def __init__(self, tiled: Table) -> None:
        self._swapped = tiled.get("staggeraxis") == "x"
        self._shifted = int(tiled.get("staggerindex", "odd") == "odd")
        wide, high = int(float(tiled["tilewidth"])), int(float(tiled["tileheight"]))
        wide, high = (high, wide) if self._swapped else (wide, high)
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

    def centre_of(self, cell: Cell) -> Point:
        along, line = cell[::-1] if self._swapped else cell
        x = self._left_of(line) + (2 * along + 1) * self._half
        y = line * self._pitch + (self._pitch + self._cap) / 2
        return Point(y, x) if self._swapped else Point(x, y)

    def cell_at(self, point: Point) -> Cell:
        x, y = (point.imag, point.real) if self._swapped else (point.real, point.imag)
        line = math.floor(y / self._pitch)
        from_centre = abs((x - self._left_of(line)) % (2 * self._half) - self._half)
        if y - line * self._pitch < self._cap * from_centre / self._half:
            # Above the hex's sloping edges is the line before.
            line -= 1
        along = math.floor((x - self._left_of(line)) / (2 * self._half))
        return (line, along) if self._swapped else (along, line)
