"""A place's `course` or `outline`: checking it against the ground, and finding its middle."""

from collections.abc import Callable, Iterator, Sequence, Set
from itertools import pairwise
from math import dist

from attrs import evolve

from kriegsspiel_shared.geometry.areas import filled
from kriegsspiel_shared.geometry.fronts import middle, traced
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance, position
from kriegsspiel_shared.geometry.search import Search
from kriegsspiel_shared.ground import Ground, Place, PlaceKind, Terrain

KINDS = {kind.value: kind for kind in PlaceKind} | {"stream": PlaceKind.RIVER}
MOST_POINTS = 100
_ROOM = 2
_LARGEST_AREA = 10_000
_MOST_HEXES = 100_000
"""For all the courses and outlines of a map, with the hexes that are searched to find them."""


class ShapeError(Exception):
    pass


def _road_price(terrain: Terrain) -> int | None:
    if terrain.stronghold:
        return 3
    return 2 if terrain.road or terrain.crossing else None


def _river_price(terrain: Terrain) -> int | None:
    """A brook is drawn as marsh, and a road may be drawn over it with no bridge."""
    if terrain.wet:
        return 3 if terrain.difficult else 2
    return 8 if terrain.road else None


class Shaper:
    """Gives places their shapes, within one allowance of work for the whole map."""

    def __init__(self, ground: Ground) -> None:
        self._ground, self._left = ground, _MOST_HEXES

    def along(self, place: Place, kind: PlaceKind, points: Sequence[Hex]) -> Place:
        for spot in points:
            self._check_point(kind, spot)
        price = {PlaceKind.ROAD: _road_price, PlaceKind.RIVER: _river_price}.get(kind)
        course = [points[0]]
        for start, end in pairwise(points):
            leg = self._follow(kind, price, start, end) if price else traced((start, end))[1:]
            self._spend(len(leg))
            course += map(self._ground.clamped, leg)
        course = _without_loops(course)
        if not course[1:]:
            raise ShapeError("its course ends where it begins. Give two different ends.")
        return evolve(place, course=tuple(course), kind=kind)

    def within(self, place: Place, corners: Sequence[Hex]) -> Place:
        self._spend(sum(distance(*side) for side in pairwise((*corners, corners[0]))))
        self._spend(size := len(filled(corners)))
        if size > _LARGEST_AREA:
            raise ShapeError(f"an outline may hold {_LARGEST_AREA:,} hexes, and this has {size:,}.")
        return evolve(place, outline=tuple(corners))

    def middle_of(self, place: Place, taken: Set[Hex]) -> Hex:
        """The hex nearest its middle that is not a crossing, nor in another place. The name of a
        road or river is also kept clear of crossings and other names."""
        ground, half = self._ground, len(place.course) // 2
        gaps: dict[Hex, float] = {spot: abs(n - half) for n, spot in enumerate(place.course)}
        if not gaps:
            centre = middle(area := sorted(ground.area(place)))
            gaps = {spot: round(dist(centre, position(spot)), 6) for spot in area}

        def unfit(spot: Hex) -> tuple[bool, bool, bool]:
            terrain = ground.at(spot)
            barred = not (terrain.wet if place.kind is PlaceKind.RIVER else terrain.passable)
            in_town = terrain.stronghold and not place.outline
            crowded = not place.is_landmark and (
                not taken.isdisjoint(disc(spot, _ROOM))
                or any(ground.at(other).crossing for other in ground.around(spot))
            )
            return barred, spot in taken or terrain.crossing or in_town, crowded

        return min(gaps, key=lambda spot: (unfit(spot), gaps[spot], spot))

    def _check_point(self, kind: PlaceKind, spot: Hex) -> None:
        terrain = self._ground.at(spot)
        if kind is PlaceKind.ROAD and _road_price(terrain) is None:
            raise ShapeError(f"it is a road, but {spot} is {terrain.name}.")
        if kind is PlaceKind.RIVER and not terrain.wet:
            raise ShapeError(f"a river runs in water or marsh, but {spot} is {terrain.name}.")
        if kind is PlaceKind.RIDGE and not self._ground.level(spot):
            raise ShapeError(f"it is a ridge, but the height of {spot} is 0.")

    def _follow(
        self, kind: PlaceKind, price: Callable[[Terrain], int | None], start: Hex, end: Hex
    ) -> list[Hex]:
        def steps_from(here: Hex) -> Iterator[tuple[Hex, int]]:
            self._spend(1)
            for spot in self._ground.around(here):
                if cost := price(self._ground.at(spot)):
                    yield spot, cost

        search = Search({start: 0})
        if end not in search.visit(steps_from, lambda spot: 2 * distance(spot, end)):
            last = min(search.cost, key=lambda spot: (distance(spot, end), spot))
            raise ShapeError(f"no {kind} joins {start} to {end}. It breaks off at {last}.")
        return search.way_to(end)

    def _spend(self, hexes: int) -> None:
        self._left -= hexes
        if self._left < 0:
            raise ShapeError(
                f"a map's courses and outlines may cover {_MOST_HEXES:,} hexes in all."
            )


def _without_loops(way: list[Hex]) -> list[Hex]:
    last = {spot: n for n, spot in enumerate(way)}
    kept, n = [], 0
    while n < len(way):
        kept.append(way[n])
        n = last[way[n]] + 1
    return kept
