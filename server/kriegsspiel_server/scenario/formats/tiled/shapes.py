"""The one point, in the map's pixels, that stands for an object, and the corners of its shape."""

import math
from itertools import pairwise
from statistics import fmean

from kriegsspiel_server.scenario.formats.tiled.files import Table
from kriegsspiel_server.scenario.formats.tiled.tile_sets import Tile

Point = complex
"""East, and south."""


def point_of(table: Table, prefix: str = "") -> Point:
    return Point(float(table.get(f"{prefix}x", 0)), float(table.get(f"{prefix}y", 0)))


def middle_of(shape: Table, tile: Tile | None) -> Point:
    return _on_the_map(shape, _unturned_middle(shape, tile))


def corners_of(shape: Table, sort: str) -> list[Point]:
    """Those of a 'polygon' or a 'polyline', if it is one."""
    corners = () if "gid" in shape else shape.get(sort) or ()
    return [_on_the_map(shape, point_of(each)) for each in corners]


def _on_the_map(shape: Table, point: Point) -> Point:
    """Tiled turns an object clockwise about its own x and y."""
    angle = math.radians(float(shape.get("rotation", 0)))
    origin = Point(float(shape["x"]), float(shape["y"]))
    return origin + point * Point(math.cos(angle), math.sin(angle))


def _unturned_middle(shape: Table, tile: Tile | None) -> Point:
    wide, high = float(shape.get("width", 0)), float(shape.get("height", 0))
    if "gid" in shape:
        return _middle_of_tile(wide, high, tile) if tile else Point(wide, -high) / 2
    if corners := shape.get("polygon"):
        return _middle_of_polygon([point_of(each) for each in corners])
    if corners := shape.get("polyline"):
        return _middle_of_line([point_of(each) for each in corners])
    return Point() if shape.get("point") else Point(wide, high) / 2


def _middle_of_tile(wide: float, high: float, tile: Tile) -> Point:
    """The tile set says which corner or side is at x and y. Its offset is scaled with the tile."""
    own_wide, own_high = tile.size
    wide, high = wide or own_wide, high or own_high
    anchor = tile.tile_set.get("objectalignment", "unspecified")
    anchor = "bottomleft" if anchor == "unspecified" else anchor
    east = 1 if anchor.endswith("left") else -1 if anchor.endswith("right") else 0
    south = 1 if anchor.startswith("top") else -1 if anchor.startswith("bottom") else 0
    offset = point_of(tile.tile_set.get("tileoffset", {}))
    return Point(
        east * wide / 2 + offset.real * (wide / own_wide if own_wide else 1),
        south * high / 2 + offset.imag * (high / own_high if own_high else 1),
    )


def _mean(corners: list[Point]) -> Point:
    return Point(fmean(each.real for each in corners), fmean(each.imag for each in corners))


def _middle_of_polygon(corners: list[Point]) -> Point:
    """The mean of its corners. If that is outside it, the middle of its widest part at that y."""
    mean = _mean(corners)
    crossings = sorted(
        a.real + (b.real - a.real) * (mean.imag - a.imag) / (b.imag - a.imag)
        for a, b in pairwise([*corners, corners[0]])
        if (a.imag > mean.imag) != (b.imag > mean.imag)
    )
    inside = list(zip(crossings[::2], crossings[1::2], strict=True))
    if not inside or any(left <= mean.real <= right for left, right in inside):
        return mean
    return Point(fmean(max(inside, key=lambda span: span[1] - span[0])), mean.imag)


def _middle_of_line(corners: list[Point]) -> Point:
    """The point on it that is nearest to the mean of its corners."""
    mean = _mean(corners)
    nearest = (
        a + (b - a) * min(1, max(0, ((mean - a) / (b - a)).real))
        for a, b in pairwise(corners)
        if a != b
    )
    return min(nearest, key=lambda each: abs(each - mean), default=mean)
