"""Fronts and ordered lines, as characters in the terminal's cells."""

from collections.abc import Sequence
from itertools import pairwise
from math import floor

from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_shared.geometry.fronts import Front, Vector
from kriegsspiel_shared.geometry.hexes import Hex, position

Spot = tuple[int, int]
"""A cell: its column and its line."""

HELD, ATTACKED, ORDERED, END = "━┯━", "─▾─", "╍╍╍", "■"
"""As the legend shows them."""
_N, _S, _W, _E = (0, -1), (0, 1), (-1, 0), (1, 0)
_JOINTS = {
    frozenset(ways): glyphs
    for ways, glyphs in {
        (_W, _E): "━─",
        (_N, _S): "┃│",
        (_S, _E): "┏╭",
        (_S, _W): "┓╮",
        (_N, _E): "┗╰",
        (_N, _W): "┛╯",
    }.items()
}
_SIGNS = {_N: "┷▴", _S: "┯▾", _W: "┨◂", _E: "┠▸"}
_ROW = position(Hex(0, 1))[1]


def front_cells(front: Front, zoom: Zoom, *, attacked: bool) -> dict[Spot, str]:
    """It runs before the troops who hold it, or on the near side of those who are attacked."""
    east, south = front.frame.forward
    gap = 0.6 + abs(east) / 4 if zoom.height > 1 else 1.05
    clear = gap * zoom.stride * (-1 if attacked else 1)
    points = _smoothed([position(spot) for spot in front.hexes])
    (a, b), (c, d) = points[0], points[-1]
    if len(points) == 1:
        points = [(a + south / 2, b - east / 2), (c - south / 2, d + east / 2)]
    path = _joined([_cell(zoom, (x + clear * east, y + clear * south)) for x, y in points])
    cells, since = {}, zoom.width
    for number, (x, y) in enumerate(path):
        beside = path[max(0, number - 1) : number] + path[number + 1 : number + 2]
        ways = {(u - x, v - y) for u, v in beside}
        if len(ways) < 2:
            ways = {_N, _S} if ways & {_N, _S} else {_W, _E}
        cells[x, y] = _JOINTS[frozenset(ways)][attacked]
        since += 1 if ways == {_W, _E} else 2
        if since >= max(3, zoom.width - 1):
            if ways == {_W, _E} and abs(south) > 0.4:
                cells[x, y], since = _SIGNS[_S if south > 0 else _N][attacked], 0
            elif ways == {_N, _S} and abs(east) > 0.4:
                cells[x, y], since = _SIGNS[_E if east > 0 else _W][attacked], 0
    return cells


def ordered_cells(line: Sequence[Hex], zoom: Zoom) -> dict[Spot, str]:
    """Dashes, straight from each point to the next."""
    points, cells = [zoom.middle(spot) for spot in line], dict[Spot, str]()
    for start, end in pairwise(points):
        steep = 2 * abs(end[1] - start[1]) > abs(end[0] - start[0])
        cells |= dict.fromkeys(_straight(start, end, by_lines=steep), "╏" if steep else "╍")
    return cells | {points[0]: END, points[-1]: END}


def _smoothed(points: list[Vector]) -> list[Vector]:
    """Without the zigzag of the hexes."""
    passes = min(2, len(points) - 2)
    for _ in range(passes):
        points = [_between(one, other, 0.5) for one, other in pairwise(points)]
    if passes < 1:
        return points
    first, last = (_between(points[a], points[b], -passes / 2) for a, b in ((0, 1), (-1, -2)))
    return [first, *points, last]


def _between(one: Vector, other: Vector, share: float) -> Vector:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def _cell(zoom: Zoom, point: Vector) -> Spot:
    across, down = point[0] / zoom.stride, (point[1] / _ROW - 0.5) / zoom.stride
    return floor(across * zoom.width - 0.25), floor(down * zoom.height + 0.01)


def _straight(start: Spot, end: Spot, *, by_lines: bool = False) -> list[Spot]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(1, abs(down), 0 if by_lines else abs(across))
    shares = (_between(start, end, n / steps) for n in range(steps + 1))
    return [(floor(x + 0.5), floor(y + 0.5)) for x, y in shares]


def _joined(points: list[Spot]) -> list[Spot]:
    """Cells that each touch the last by a side, and never double back."""
    path = points[:1]
    for start, end in pairwise(points):
        for x, y in _straight(start, end):
            for cell in ((x, path[-1][1]), (x, y)):
                path = path[: path.index(cell) + 1] if cell in path else [*path, cell]
    return path
