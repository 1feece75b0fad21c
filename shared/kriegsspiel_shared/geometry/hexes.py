"""Hex geometry. `Hex(1, 1)` is the north-west corner; even rows lie half a hex to the east."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class Hex(NamedTuple):
    col: int
    row: int

    def __str__(self) -> str:
        return f"{self.col},{self.row}"


DIRECTIONS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
"""The six sides of a hex, clockwise. A direction or a facing is an index into this."""

# Sums are done in half-hexes east and rows south, where a step is the same on every row.
_Offset = tuple[int, int]
_STEPS: tuple[_Offset, ...] = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


def _offset(a: Hex, b: Hex) -> _Offset:
    return 2 * (b.col - a.col) - (b.row & 1) + (a.row & 1), b.row - a.row


def _shifted(start: Hex, east: int, south: int) -> Hex:
    return Hex((2 * start.col + 1 - (start.row & 1) + east) // 2, start.row + south)


def distance(a: Hex, b: Hex) -> int:
    """The number of steps from one hex to the other."""
    across = abs(2 * (b[0] - a[0]) - (b[1] & 1) + (a[1] & 1))
    down = abs(b[1] - a[1])
    return down + (across - down) // 2 if across > down else down


def step(start: Hex, direction: int) -> Hex:
    return _shifted(start, *_STEPS[direction % 6])


@lru_cache(maxsize=1 << 16)
def neighbours(centre: Hex) -> tuple[Hex, ...]:
    col, row = centre
    west, east = col - (row & 1), col + 1 - (row & 1)
    beside = (col + 1, east, west, col - 1, west, east)
    return tuple(map(Hex, beside, (row, row + 1, row + 1, row, row - 1, row - 1)))


@lru_cache(maxsize=1 << 12)
def disc(centre: Hex, radius: int) -> tuple[Hex, ...]:
    """Every hex within the radius, nearest first. Some may be off the map."""
    col, row = centre
    return tuple([Hex(col + c, row - row % 2 + r) for c, r in _disc(Hex(0, row % 2), radius)])


@lru_cache(maxsize=1 << 7)
def _disc(centre: Hex, radius: int) -> tuple[Hex, ...]:
    box = (
        Hex(col, row)
        for row in range(centre.row - radius, centre.row + radius + 1)
        for col in range(centre.col - radius, centre.col + radius + 1)
    )
    inside = (spot for spot in box if distance(centre, spot) <= radius)
    return tuple(sorted(inside, key=lambda spot: distance(centre, spot)))


def bounds(spots: Iterable[Hex], margin: int) -> tuple[int, int, int, int]:
    """The first and last column, then row, that a hex within `margin` of any of them can have."""
    columns, rows = zip(*spots, strict=True)
    return min(columns) - margin, max(columns) + margin, min(rows) - margin, max(rows) + margin


def direction(start: Hex, towards: Hex) -> int:
    """The side of `start` that best faces the other hex."""
    east, south = _offset(start, towards)
    return max(range(6), key=lambda side: east * _STEPS[side][0] + 3 * south * _STEPS[side][1])


def turn(facing: int, other: int) -> int:
    """How many sides lie between two directions: 0 to 3."""
    return min((facing - other) % 6, (other - facing) % 6)


def in_front(start: Hex, facing: int, spot: Hex) -> bool:
    """Whether a hex is within a right angle of a facing."""
    (east, south), (across, down) = _STEPS[facing], _offset(start, spot)
    return east * across + 3 * south * down >= 0


def onward(start: Hex, through: Hex, hexes: int) -> tuple[Hex, ...]:
    """The next hexes after `through`, on the straight line from `start`."""
    if start == through:
        return ()
    times = hexes // distance(start, through) + 2
    east, south = _offset(start, through)
    return tuple(_shifted(through, *each) for each in _rays(east * times, south * times)[0][:hexes])


def bearing(start: Hex, towards: Hex) -> str:
    """The nearest of the eight compass points."""
    east, south = _offset(start, towards)
    across, down = east * east, 3 * south * south
    sideways = "east" if east > 0 else "west"
    upright = "south" if south > 0 else "north"
    # 172 thousandths is the square of tan(22.5 degrees).
    if 1000 * down < 172 * across:
        return sideways
    if 1000 * across < 172 * down:
        return upright
    return f"{upright}-{sideways}"


_ROW = 0.8660254
"""How far apart the rows are, in hexes."""
_SLANT = 0.7071068
_HEADINGS = {
    "east": (1.0, 0.0),
    "south-east": (_SLANT, _SLANT),
    "south": (0.0, 1.0),
    "south-west": (-_SLANT, _SLANT),
    "west": (-1.0, 0.0),
    "north-west": (-_SLANT, -_SLANT),
    "north": (0.0, -1.0),
    "north-east": (_SLANT, -_SLANT),
}
_COMPASS = tuple(_HEADINGS)


def along(start: Hex, point: str, hexes: float) -> Hex:
    """The hex that lies so far off on a compass bearing."""
    east, south = (each * max(1.0, hexes) for each in _HEADINGS[point])
    rows = south / _ROW
    return _shifted(start, *_nearest(east - rows / 2 + 1e-6, rows))


def position(spot: Hex) -> tuple[float, float]:
    """Its centre, east and south, in hexes."""
    return spot[0] - (spot[1] & 1) / 2, spot[1] * _ROW


def hex_at(east: float, south: float) -> Hex:
    """The hex that a position is in."""
    rows = south / _ROW
    return _shifted(Hex(0, 0), *_nearest(east - rows / 2 + 1e-4, rows + 2e-4))


def straight(start: Hex, end: Hex) -> tuple[Hex, ...]:
    """The hexes on the way from one to the other, and then the other."""
    between = _rays(*_offset(start, end))[0] if start != end else ()
    return *(_shifted(start, *each) for each in between), end


def compass(point: str) -> tuple[float, float]:
    """A step of one hex's length toward a compass point."""
    return _HEADINGS[point]


def turned(point: str, quarters: int) -> str:
    """The compass point that is so many right angles clockwise from another."""
    return _COMPASS[(_COMPASS.index(point) + 2 * quarters) % len(_COMPASS)]


def lies_beyond(spot: Hex, mark: Hex, point: str) -> bool:
    """Whether `spot` is further than `mark` in the direction of a compass point."""
    (east, south), (across, down) = _HEADINGS[point], _offset(mark, spot)
    return across / 2 * east + down * _ROW * south > 0.6


def extreme(centre: Hex, spots: Iterable[Hex], point: str) -> Hex:
    """The one of some hexes that is furthest on a bearing, and most nearly on its line."""
    east, south = _HEADINGS[point]

    def merit(spot: Hex) -> float:
        across, down = _offset(centre, spot)
        x, y = across / 2, down * _ROW
        return x * east + y * south - abs(x * south - y * east) / 2

    return max(spots, key=merit)


@lru_cache(maxsize=1 << 14)
def lines_between(odd_row: bool, columns: int, rows: int) -> tuple[tuple[Hex, ...], ...]:
    """The hexes between a start and the hex at this offset from it, also as offsets. A line that
    runs along hex edges has two answers, one for each side."""
    start = Hex(0, int(odd_row))
    rays = _rays(*_offset(start, Hex(columns, start.row + rows)))
    return tuple(tuple(Hex(_shifted(start, *each).col, each[1]) for each in ray) for ray in rays)


def _rays(east: int, south: int) -> tuple[tuple[_Offset, ...], ...]:
    q = (east - south) // 2
    steps = max(abs(q), abs(south), abs(q + south))
    rays = (
        tuple(_nearest(q * n / steps + lean, south * n / steps + 2 * lean) for n in range(1, steps))
        for lean in (1e-6, -1e-6)
    )
    return tuple(dict.fromkeys(rays))


def _nearest(q: float, r: float) -> _Offset:
    whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
    if off_q > off_r and off_q > off_s:
        whole_q = -whole_r - whole_s
    elif off_r > off_s:
        whole_r = -whole_q - whole_s
    return 2 * whole_q + whole_r, whole_r
