"""The tile sets that a map or a template names, and what they say of each tile."""

from bisect import bisect_right

from attrs import frozen

from kriegsspiel_server.scenario.formats.tiled.files import FLIPS, Table, TiledError, TiledFiles

_BUILT_IN = (":/", "qrc:/")
"""The paths of tile sets that are built into Tiled, such as its automapping tiles."""


@frozen
class Tile:
    id: str
    """As Tiled shows it, with its set's name if that set is not the first."""
    own: Table
    tile_set: Table

    @property
    def class_name(self) -> str:
        return str(self.own.get("class") or self.own.get("type") or "")

    @property
    def size(self) -> tuple[float, float]:
        """In a collection of images, each tile has a size of its own."""
        wide, high = (
            self.own.get(key) or self.own.get(f"image{key}") or self.tile_set.get(f"tile{key}", 0)
            for key in ("width", "height")
        )
        return float(wide), float(high)


class TileSets:
    def __init__(self, named: list[Table], files: TiledFiles, beside: str) -> None:
        self._sets: dict[int, tuple[Table, dict[int, Table]]] = {}
        self._built_in: set[int] = set()
        for tile_set in named:
            first, source = int(tile_set["firstgid"]), tile_set.get("source")
            if source and source.startswith(_BUILT_IN):
                self._built_in.add(first)
            else:
                whole = files.read(source, beside)[1] if source else tile_set
                self._sets[first] = whole, {int(t["id"]): t for t in whole.get("tiles", ())}
        self._firsts = sorted({*self._sets, *self._built_in})
        self._lowest = min(self._sets, default=0)

    def tile(self, number: int) -> Tile | None:
        """None for a tile that is built into Tiled, since those are only markers."""
        number &= ~FLIPS
        if not self._firsts:
            raise TiledError("it uses tiles, and names no tile set.")
        first = self._firsts[max(0, bisect_right(self._firsts, number) - 1)]
        if first in self._built_in:
            return None
        (tile_set, tiles), index = self._sets[first], number - first
        prefix = "" if first == self._lowest else f"{tile_set.get('name', '')}:"
        return Tile(f"{prefix}{index}", tiles.get(index, {}), tile_set)
