"""Tiled's four ways of laying out hexes, and ours."""

from collections.abc import Collection

from kriegsspiel_server.scenario.formats.tiled.files import Table
from kriegsspiel_shared.geometry.hexes import Hex

Cell = tuple[int, int]
"""Tiled's own x and y."""


class Layout:
    """Ours have points at the top. Flat-topped hexes are given a quarter turn clockwise."""

    def __init__(self, tiled: Table, cells: Collection[Cell]) -> None:
        self.turned = tiled.get("staggeraxis") == "x"
        self._shifted = int(tiled.get("staggerindex", "odd") == "odd")
        places = [self._in_halves(cell) for cell in cells]
        self._top = min(line for _, line in places)
        self._left = min(half - (line - self._top) % 2 for half, line in places)

    def _in_halves(self, cell: Cell) -> tuple[int, int]:
        """Half-hexes to the east, and rows to the south."""
        along, line = cell[::-1] if self.turned else cell
        half = 2 * along + (line % 2 == self._shifted)
        return -half if self.turned else half, line

    def hex_of(self, cell: Cell) -> Hex:
        half, line = self._in_halves(cell)
        return Hex((half - self._left) // 2 + 1, line - self._top + 1)
