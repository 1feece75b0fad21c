"""Painting the ground."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from kriegsspiel_client.terminal.atlas.zoom import (
    NORTH_EAST,
    NORTH_WEST,
    OWN,
    Zoom,
    owners,
    road_pixels,
)
from kriegsspiel_client.terminal.look import Colour, Look, mix
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.hexes import Hex, neighbours


class Cell(NamedTuple):
    text: str
    ink: Colour | None = None
    paper: Colour | None = None
    style: str = ""


class Paint(NamedTuple):
    glyph: str
    ink: Colour
    paper: Colour


BLANK = Cell(" ")
_OPEN: Colour = (222, 214, 172)
_WATER: Colour = (122, 170, 204)
_HEIGHT: Colour = (150, 104, 48)
ROAD: Colour = (146, 104, 58)
_BRIDGE: Colour = (70, 50, 34)
_FOG: dict[Look, Colour] = {Look.DARK: (52, 58, 72), Look.LIGHT: (120, 124, 138)}
PAINTS = {
    ".": Paint(" ", (150, 126, 78), _OPEN),
    "+": Paint(" ", ROAD, _OPEN),
    "f": Paint("♣", (44, 92, 48), (134, 170, 108)),
    "T": Paint("⌂", (92, 32, 24), (214, 160, 132)),
    "F": Paint("▣", (40, 36, 36), (170, 158, 150)),
    "m": Paint('"', (44, 104, 112), (172, 200, 172)),
    "^": Paint("∴", (96, 80, 60), (196, 184, 156)),
    "~": Paint("≈", (214, 234, 246), _WATER),
    "=": Paint(" ", _BRIDGE, _WATER),
    "#": Paint("▒", (60, 56, 52), (140, 134, 126)),
}
_HILL = "^"
_LINES = "─╲╱─╲╱"

Tile = tuple[tuple[Cell, ...], ...]


class Patch(NamedTuple):
    """All that decides the colour and texture of one tile."""

    symbol: str
    level: int
    seen: bool
    shade: int
    """Neighbours differ a little, which shows the hexes without drawing a grid."""


class Painter:
    """The tiles of one map at one zoom, painted when they are first looked at."""

    def __init__(
        self, ground: Ground, zoom: Zoom, look: Look, sight: dict[int, list[range]]
    ) -> None:
        self._ground, self._zoom, self._look, self._sight = ground, zoom, look, sight
        self._last = zoom.tile_of(Hex(ground.columns, ground.rows))
        self._roads = {symbol for symbol, terrain in ground.legend.items() if terrain.road}
        self._patches: dict[tuple[int, int], Patch | None] = {}
        self._tiles: dict[tuple[int, int], Tile] = {}

    def tile(self, col: int, row: int) -> Tile:
        if (found := self._tiles.get((col, row))) is None:
            found = self._tiles[col, row] = self._paint(col, row)
        return found

    def _paint(self, col: int, row: int) -> Tile:
        zoom, own = self._zoom, self._patch(col, row)
        roads: tuple[int, ...] = ()
        if own and own.symbol in "+=":
            around = (self._patch(*each) for each in neighbours(Hex(col, row)))
            paved = [each is not None and each.symbol in self._roads for each in around]
            # Three road hexes that all touch are a bend, not a triangle: one side is left out.
            roads = tuple(
                side
                for side in range(6)
                if paved[side] and not (side % 3 == 1 and (paved[side - 1] or paved[side + 1]))
            )
        if zoom.height == 1:
            return ((BLANK, BLANK),) if own is None else _small_tile(own, roads, self._look)
        left = col - row % 2
        above = self._patch(left, row - 1), self._patch(left + 1, row - 1)
        return _large_tile(zoom, own, *above, roads, self._look)

    def _patch(self, col: int, row: int) -> Patch | None:
        if (col, row) not in self._patches:
            on_map = 0 < col <= self._last.col and 0 < row <= self._last.row
            self._patches[col, row] = self._survey(col, row) if on_map else None
        return self._patches[col, row]

    def _survey(self, col: int, row: int) -> Patch:
        ground, stride = self._ground, self._zoom.stride
        x, y = col, row
        if stride == 1:
            symbol = ground.terrain[y - 1][x - 1]
        else:
            x, y = map(min, self._zoom.hex_of(Hex(col, row)), (ground.columns, ground.rows))
            rows = ground.terrain[(row - 1) * stride : row * stride]
            symbol = self._chief("".join([r[(col - 1) * stride : col * stride] for r in rows]))
        seen = any(x in run for run in self._sight.get(y, ()))
        return Patch(symbol, int(ground.height[y - 1][x - 1]), seen, (col + row % 2) % 3)

    def _chief(self, symbols: str) -> str:
        """What a square of hexes looks like from afar. A river is thin, but it matters."""
        counts = Counter({s: symbols.count(s) for s in self._ground.legend})
        for symbol, terrain in self._ground.legend.items():
            if not terrain.passable and counts[symbol] * 2 >= self._zoom.stride:
                return symbol
        for symbol, terrain in self._ground.legend.items():
            if terrain.stronghold and counts[symbol] * 8 >= self._zoom.stride:
                return symbol
        commonest = counts.most_common(1)[0][0]
        return "+" if commonest == "." and counts["+"] >= self._zoom.stride else commonest


def _fogged(colour: Colour, patch: Patch, look: Look) -> Colour:
    return colour if patch.seen else mix(colour, _FOG[look], 48)


@lru_cache(maxsize=1 << 12)
def paint_of(patch: Patch, look: Look) -> Cell:
    """A tile's texture and its two colours."""
    paint = PAINTS.get(patch.symbol) or Paint(patch.symbol, PAINTS["^"].ink, PAINTS["^"].paper)
    plain = patch.symbol == "."
    if look is Look.MONO:
        # With no colour, open ground out of sight is left blank, and the rest is dim.
        glyph = (
            str(patch.level)
            if plain and patch.level
            else "·"
            if plain and patch.seen
            else paint.glyph
        )
        return Cell(glyph, style="" if patch.seen else "dim")
    paper = mix(paint.paper, _HEIGHT, min(80, 22 * patch.level))
    paper = mix(paper, (0, 0, 0), 2 * patch.shade)
    glyph = _HILL if plain and patch.level else paint.glyph
    return Cell(glyph, _fogged(paint.ink, patch, look), _fogged(paper, patch, look))


@lru_cache(maxsize=1 << 12)
def _small_tile(patch: Patch, roads: tuple[int, ...], look: Look) -> Tile:
    cell = paint_of(patch, look)
    left, right = cell.text, cell.text if patch.symbol in "~#" else " "
    if patch.symbol == "=":
        left = right = "═"
    elif patch.symbol == "+":
        left = next((_LINES[side] for side in (3, 4, 2) if side in roads), " " if roads else "─")
        right = next((_LINES[side] for side in (0, 5, 1) if side in roads), " ")
    return ((cell._replace(text=left), cell._replace(text=right)),)


@lru_cache(maxsize=1 << 13)
def _large_tile(
    zoom: Zoom,
    own: Patch | None,
    north_west: Patch | None,
    north_east: Patch | None,
    roads: tuple[int, ...],
    look: Look,
) -> Tile:
    patches = {OWN: own, NORTH_WEST: north_west, NORTH_EAST: north_east}
    paints = {whose: paint_of(patch, look) if patch else BLANK for whose, patch in patches.items()}
    road = {pixel: side for side in reversed(roads) for pixel in road_pixels(zoom, side)}
    whose, mine = owners(zoom), paints[OWN]

    def cell(x: int, y: int) -> Cell:
        upper, lower = (x, 2 * y), (x, 2 * y + 1)
        if look is Look.MONO and (upper in road or lower in road):
            line = _LINES[road.get(upper, road.get(lower, 0))]
            return mine._replace(text="═" if own and own.symbol == "=" else line)
        top, bottom = (mine.ink if p in road else paints[whose[p]].paper for p in (upper, lower))
        if top != bottom:
            return Cell("▀", top, bottom) if top else Cell("▄", bottom)
        textured = whose[upper] == OWN and upper not in road and _has_texture(zoom, own, x, y)
        return mine if textured else Cell(" ", None, top)

    return tuple(tuple(cell(x, y) for x in range(zoom.width)) for y in range(zoom.height))


def _has_texture(zoom: Zoom, patch: Patch | None, x: int, y: int) -> bool:
    if patch is None or patch.symbol == ".":
        return (x, y) == (zoom.width // 2, zoom.middle_row)
    return patch.symbol == "#" or (
        (x + y + patch.shade * (patch.symbol == "~")) % 2 == 0
        and (patch.symbol != "~" or (x + 2 * y) % 4 < 2)
    )
