"""Areas of the map: what is inside an outline, and which way an area is longest."""

from collections.abc import Callable, Collection, Iterator, Sequence, Set
from itertools import pairwise
from math import ceil, floor, sqrt

from kriegsspiel_shared.geometry.fronts import Frame, middle, traced
from kriegsspiel_shared.geometry.hexes import Hex, distance, neighbours, position
from kriegsspiel_shared.geometry.search import Search

_OWN_SPREAD = 0.07
"""The variance of the points within one hex, in any direction."""
_STEP = 10
_A_LEVEL = 30
"""A long axis goes three hexes out of its way rather than drop a level for one."""


def filled(outline: Sequence[Hex]) -> frozenset[Hex]:
    """The hexes on and inside an outline, whose last corner is joined to its first."""
    ring = (*outline, outline[0])
    cuts: dict[int, list[float]] = {}
    for a, b in pairwise(ring):
        start, end = position(a)[0], position(b)[0]
        for row in range(min(a.row, b.row), max(a.row, b.row)):
            east = start + (end - start) * (row - a.row) / (b.row - a.row)
            cuts.setdefault(row, []).append(east + row % 2 / 2)
    inside = set(traced(ring))
    for row, columns in cuts.items():
        columns.sort()
        for left, right in zip(columns[::2], columns[1::2], strict=True):
            inside.update(Hex(col, row) for col in range(ceil(left), floor(right) + 1))
    return frozenset(inside)


def patch(start: Hex, belongs: Callable[[Hex], bool], reach: int) -> set[Hex]:
    """The hexes that belong and are joined to `start`, no further from it than `reach`."""
    found, waiting = {start}, [start]
    for spot in waiting:
        for other in neighbours(spot):
            if other not in found and belongs(other) and distance(start, other) <= reach:
                found.add(other)
                waiting.append(other)
    return found


def lie_of(area: Collection[Hex]) -> tuple[Frame, float]:
    """A frame at its middle that looks along its length, and how many times its width that is."""
    spots = sorted(area)
    origin = middle(spots)
    offsets = [(east - origin[0], south - origin[1]) for east, south in map(position, spots)]
    xx, yy, xy = (
        round(sum(each[i] * each[j] for each in offsets) / len(spots), 6)
        for i, j in ((0, 0), (1, 1), (0, 1))
    )
    mean, gap = (xx + yy) / 2, sqrt((xx - yy) * (xx - yy) / 4 + xy * xy)
    east, south = (mean + gap - yy, xy) if xx >= yy else (xy, mean + gap - xx)
    size = sqrt(east * east + south * south)
    forward = (east / size, south / size) if size > 1e-6 else (1.0, 0.0)
    return Frame(origin, forward), sqrt((mean + gap + _OWN_SPREAD) / (mean - gap + _OWN_SPREAD))


def long_axis(area: Set[Hex], through: Hex, level: Callable[[Hex], int]) -> tuple[Hex, ...]:
    """From one end of an area to the other, keeping inside it and to its highest ground. It goes
    by way of `through`, unless it would have to double back."""
    frame, top = lie_of(area)[0], max(map(level, area))
    aside = {spot: abs(frame.right(spot)) for spot in area}
    price = {s: _STEP + round(2 * aside[s]) + _A_LEVEL * (top - level(s)) for s in area}

    def steps_from(here: Hex) -> Iterator[tuple[Hex, int]]:
        return ((spot, price[spot]) for spot in neighbours(here) if spot in price)

    search = Search({through: 0})
    reached = list(search.visit(steps_from))

    def arm(way: int) -> list[Hex]:
        end = max(reached, key=lambda spot: (way * frame.ahead(spot) - aside[spot] / 2, spot))
        return [through, *search.way_to(end)]

    back, forth = arm(-1), arm(1)
    shared = len(set(back) & set(forth))
    return (*reversed(back[shared:]), *forth[shared - 1 :])
