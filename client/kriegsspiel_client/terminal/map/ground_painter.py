"""Paints the terrain of the map, as coloured cells."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kriegsspiel_client.terminal.map.terrain_styles import TerrainStyle, ink_on, styles_of
from kriegsspiel_client.terminal.map.zoom import (
    NORTH_EAST,
    NORTH_WEST,
    OWN,
    Zoom,
    owners,
    road_pixels,
)
from kriegsspiel_client.terminal.skirmish.ground import Light, Lighting, by_night
from kriegsspiel_client.terminal.theme import BLACK, Colour, Look, Paint, mix
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground


class Cell(NamedTuple):
    text: str
    ink: Colour | None = None
    paper: Colour | None = None
    style: str = ""

    def spelling(self, text: str) -> list["Cell"]:
        """A cell like this one for each character."""
        return [self._replace(text=character) for character in text]

    def without_colour(self) -> "Cell":
        return Cell(self.text, style=self.style)


BLANK = Cell(" ")
_HEIGHT = "#966830"
_FOG = {Look.DARK: "#404a68", Look.LIGHT: "#707a98"}
_STRIP = 16
_HILL = "^"
_UNBROKEN = ("water", "wall", "ford", "depths", "fire", "hazard")
"""Their signs run right across a small tile."""
_LINES = "─╲╱─╲╱"

Tile = tuple[tuple[Cell, ...], ...]


class Patch(NamedTuple):
    """All that decides the colour and texture of one tile."""

    style: TerrainStyle
    level: int = 0
    seen: bool = True
    shade: int = 0
    """Neighbours differ a little, which shows the hexes without drawing a grid."""
    light: Light = Light.DAY


class Painter:
    """The ground at one zoom. It is painted in strips, each when it is first looked at."""

    def __init__(
        self,
        ground: Ground,
        zoom: Zoom,
        look: Look,
        sight: dict[int, list[range]],
        lighting: Lighting | None = None,
    ) -> None:
        self._lighting = lighting
        self._ground, self._zoom, self._look, self._sight = ground, zoom, look, sight
        self._last = zoom.tile_of(Hex(ground.columns, ground.rows))
        self._styles = styles_of(ground, close=lighting is not None)
        self._patches: dict[tuple[int, int], list[Patch | None]] = {}
        self._strips: dict[tuple[int, int], list[list[Cell]]] = {}

    def line(self, y: int, columns: range) -> list[Cell]:
        zoom = self._zoom
        row, across = y // zoom.height + 1, _STRIP * zoom.width
        first, skip = divmod(columns.start - zoom.indent(row), across)
        cells: list[Cell] = []
        for strip in range(first, first + (skip + len(columns) - 1) // across + 1):
            if (row, strip) not in self._strips:
                self._strips[row, strip] = self._paint(row, strip)
            cells += self._strips[row, strip][y % zoom.height]
        return cells[skip : skip + len(columns)]

    def _paint(self, row: int, strip: int) -> list[list[Cell]]:
        zoom, look, odd = self._zoom, self._look, row % 2
        above, here, below = (self._patches_of(each, strip) for each in (row - 1, row, row + 1))
        tiles = []
        for n in range(1, _STRIP + 1):
            own, left = here[n], n - odd
            roads: tuple[int, ...] = ()
            if own and own.style.shape in ("road", "bridge"):
                north, south = above[left : left + 2], below[left : left + 2]
                around = (here[n + 1], *reversed(south), here[n - 1], *north)
                roads = _ways_out([each is not None and each.style.paved for each in around])
            if zoom.height > 1:
                tiles.append(_large_tile(zoom, own, above[left], above[left + 1], roads, look))
            elif own and self._lighting:
                tiles.append(_flat_tile(own, zoom.width, look))
            else:
                tiles.append(_small_tile(own, roads, look) if own else ((BLANK,) * zoom.width,))
        return [[cell for tile in tiles for cell in tile[y]] for y in range(zoom.height)]

    def _patches_of(self, row: int, strip: int) -> list[Patch | None]:
        """A strip's patches, and one more at each end."""
        if (row, strip) in self._patches:
            return self._patches[row, strip]
        ground, stride, last = self._ground, self._zoom.stride, self._last
        cols = range(strip * _STRIP, (strip + 1) * _STRIP + 2)
        found: list[Patch | None] = [None] * len(cols)
        if 0 < row <= last.row:
            middle = (stride + 1) // 2 - stride
            y = min(ground.rows, row * stride + middle)
            band, levels = ground.terrain[(row - 1) * stride : row * stride], ground.height[y - 1]
            sight = self._sight.get(y, ())
            for col in range(max(1, cols.start), min(last.col + 1, cols.stop)):
                x = min(len(levels), col * stride + middle)
                symbol = band[0][x - 1] if stride == 1 else self._main_symbol(band, col)
                seen = bool(sight) and any(x in run for run in sight)
                patch = _patch(self._styles[symbol], levels[x - 1], seen, (col + row % 2) % 3)
                if lighting := self._lighting:
                    patch = patch._replace(light=lighting.light(Hex(x, y)))
                found[col - cols.start] = patch
        self._patches[row, strip] = found
        return found

    def _main_symbol(self, band: Sequence[str], col: int) -> str:
        """What a square of hexes looks like from afar. A river is thin, but it matters."""
        stride, legend = self._zoom.stride, self._ground.legend
        symbols = "".join([each[(col - 1) * stride : col * stride] for each in band])
        kinds = sorted(set(symbols))
        for symbol in kinds if len(kinds) > 1 else ():
            terrain = legend[symbol]
            if not terrain.passable and symbols.count(symbol) * 2 >= stride:
                return symbol
            if terrain.stronghold and symbols.count(symbol) * 4 >= len(symbols):
                return symbol
        commonest = max(kinds, key=symbols.count)
        roads = (s for s in kinds if self._styles[s].like == "road" and symbols.count(s) >= stride)
        return next(roads, commonest) if self._styles[commonest].like == "open" else commonest


@lru_cache(maxsize=1 << 12)
def _patch(style: TerrainStyle, level: str, seen: bool, shade: int) -> Patch:
    return Patch(style, int(level), seen, shade)


def _ways_out(paved: list[bool]) -> tuple[int, ...]:
    """Three road hexes that all touch are a bend, not a triangle: one side is left out."""
    return tuple(
        side
        for side in range(6)
        if paved[side] and not (side % 3 == 1 and (paved[side - 1] or paved[side + 1]))
    )


def _fogged(colour: Colour, patch: Patch, look: Look) -> Colour:
    if patch.light is not Light.DAY:
        return by_night(colour, patch.light, seen=patch.seen)
    return colour if patch.seen else mix(colour, _FOG[look], 42)


@lru_cache(maxsize=1 << 12)
def paint_of(patch: Patch, look: Look) -> Cell:
    """A tile's texture and its two colours."""
    style = patch.style
    paint, plain = style.paint, style.shape == "open"
    if look is Look.MONO and paint.mono:
        paint = paint._replace(glyph=paint.mono if patch.seen or paint.solid else " ")
    if style.colour:
        paint = Paint(paint.glyph, ink_on(style.colour), style.colour)
    if style.sign:
        paint = paint._replace(glyph=style.sign)
    if look is Look.MONO:
        # With no colour, open ground out of sight is left blank, and the rest is dim.
        glyph = ("^" if patch.level else "·" if patch.seen else " ") if plain else paint.glyph
        return Cell(glyph, style="" if patch.seen else "dim")
    paper = mix(paint.paper, _HEIGHT, min(80, 22 * patch.level))
    paper = mix(paper, BLACK, 2 * patch.shade)
    glyph = _HILL if plain and patch.level else paint.glyph
    return Cell(glyph, _fogged(paint.ink, patch, look), _fogged(paper, patch, look))


@lru_cache(maxsize=1 << 12)
def _small_tile(patch: Patch, roads: tuple[int, ...], look: Look) -> Tile:
    cell = paint_of(patch, look)
    left, right = cell.text, cell.text if patch.style.like in _UNBROKEN else " "
    if patch.style.shape == "bridge":
        left = right = "═"
    elif patch.style.shape == "road":
        left = next((_LINES[side] for side in (3, 4, 2) if side in roads), " " if roads else "─")
        right = next((_LINES[side] for side in (0, 5, 1) if side in roads), " ")
    return ((cell._replace(text=left), cell._replace(text=right)),)


@lru_cache(maxsize=1 << 12)
def _flat_tile(patch: Patch, width: int, look: Look) -> Tile:
    """A skirmish's tile, one row high."""
    cell = paint_of(patch, look)
    solid = patch.style.paint.solid if patch.style.material else patch.style.like in _UNBROKEN
    gap = cell if solid else cell._replace(text=" ")
    return (tuple(cell if x == (width - 1) // 2 else gap for x in range(width)),)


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
            return mine._replace(text="═" if own and own.style.shape == "bridge" else line)
        top, bottom = (mine.ink if p in road else paints[whose[p]].paper for p in (upper, lower))
        if top != bottom:
            return Cell("▀", top, bottom) if top else Cell("▄", bottom)
        textured = whose[upper] == OWN and upper not in road and _has_texture(zoom, own, x, y, look)
        return mine if textured else Cell(" ", None, top)

    return tuple(tuple(cell(x, y) for x in range(zoom.width)) for y in range(zoom.height))


def _has_texture(zoom: Zoom, patch: Patch | None, x: int, y: int, look: Look) -> bool:
    material = patch.style.paint if patch and patch.style.material else None
    if material and material.solid:
        return material.upright or y == zoom.middle_row
    if patch is None or (not material.rough if material else patch.style.like == "open"):
        return (x, y) == (zoom.width // 2, zoom.middle_row)
    if (like := patch.style.like) in ("water", "wall"):
        return look is Look.MONO or like == "wall" or (x + 2 * y + patch.shade) % 4 == 0
    return (x + y) % 2 == 0
