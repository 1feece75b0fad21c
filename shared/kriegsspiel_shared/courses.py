"""The course of a place for which the scenario gives none, if the ground makes it plain."""

import re
from collections.abc import Callable
from itertools import combinations
from typing import TYPE_CHECKING

from kriegsspiel_shared.geometry.areas import lie_of, long_axis, patch
from kriegsspiel_shared.geometry.hexes import Hex, distance, neighbours

if TYPE_CHECKING:
    from kriegsspiel_shared.ground import Ground, Place

_REACH = 20
"""In hexes from the place. The work does not grow with the map."""
_LONG = 1.8
"""So many times its width."""
_SHORTEST = 4
_ROAD = re.compile(r"\b(road|lane|street|highway|highroad|track|causeway|(turn)?pike)$")
_HILL = re.compile(r"\b(ridge|hills?|heights?|crest|spur|downs?)\b")


def course_of(ground: "Ground", place: "Place") -> tuple[Hex, ...]:
    """The long axis of its outline, or else of the wood or hill that it stands in. A farm or a
    mill may stand on a road or a slope, so there the name must say that it is the road or hill."""
    at, terrain, name = place.at, ground.at(place.at), place.name.lower()
    if terrain.stronghold or terrain.crossing or not terrain.passable:
        return ()
    if place.outline:
        area = {spot for spot in ground.area(place) if ground.at(spot).passable} | {at}
        axis = long_axis(area, at, ground.level)
        return axis if axis[1:] else ()
    if terrain.road and _ROAD.search(name):
        return _stretch_of_road(ground, at)
    if ground.level(at) and _HILL.search(name):
        return _crest(ground, at)
    if terrain.conceals or terrain.difficult:
        return _axis_if_long(ground, at, lambda spot: ground.symbol(spot) == ground.symbol(at))
    on_a_slope = any(ground.level(spot) > ground.level(at) for spot in ground.around(at))
    return () if terrain.road or on_a_slope else _crest(ground, at)


def _crest(ground: "Ground", at: Hex) -> tuple[Hex, ...]:
    """A long hill may have a round top, so the level below it is tried too."""

    def above(level: int) -> tuple[Hex, ...]:
        return _axis_if_long(ground, at, lambda spot: ground.level(spot) >= level) if level else ()

    return above(ground.level(at)) or above(max(0, ground.level(at) - 1))


def _axis_if_long(ground: "Ground", at: Hex, alike: Callable[[Hex], bool]) -> tuple[Hex, ...]:
    area = patch(at, lambda spot: spot in ground and alike(spot), _REACH)
    rim = {other for spot in area for other in neighbours(spot)} - area
    # What is mostly cut off by the edge of the map, or by the reach, has no shape of its own.
    cut = sum(spot not in ground or alike(spot) for spot in rim)
    if 2 * cut > len(rim) or lie_of(area)[1] < _LONG:
        return ()
    axis = long_axis(area, at, ground.level)
    return axis if len(axis) >= _SHORTEST and min(distance(at, s) for s in axis) <= 1 else ()


def _stretch_of_road(ground: "Ground", at: Hex) -> tuple[Hex, ...]:
    """As far as the next fork or town, each way."""

    def roads_from(spot: Hex) -> list[Hex]:
        return [other for other in ground.around(spot) if ground.at(other).road]

    beside = roads_from(at)
    seen = {at, *beside}

    def onward(first: Hex) -> list[Hex]:
        way, layer = [first], [first]
        while len(way) < _REACH and not ground.at(way[-1]).stronghold:
            layer = sorted({other for spot in layer for other in roads_from(spot)} - seen)
            ahead = [spot for spot in roads_from(way[-1]) if spot in layer]
            if not ahead or any(distance(*pair) > 1 for pair in combinations(layer, 2)):
                break
            seen.update(layer)
            way.append(max(ahead, key=lambda spot: len(set(roads_from(spot)) - seen)))
        return way

    if not beside[1:]:
        return (at, *onward(beside[0])) if beside else ()
    back, forth = max(combinations(sorted(beside), 2), key=lambda pair: distance(*pair))
    return (*reversed(onward(back)), at, *onward(forth))
