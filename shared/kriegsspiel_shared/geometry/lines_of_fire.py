"""What lies between two persons: the line of fire, cover and light."""

from functools import lru_cache

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.sight import field_of_view, sight_line
from kriegsspiel_shared.ground import Ground

OUT_OF_SIGHT = 9
"""The cover of a person who cannot be fired on at all."""
_SEARCH_RADIUS = 3


@frozen
class FireLine:
    between: tuple[Hex, ...]
    near_shelter: int
    far_shelter: int
    cover: int
    """The cover of a person at the far end."""


@lru_cache(maxsize=1 << 16)
def fire_line(ground: Ground, start: Hex, end: Hex) -> FireLine | None:
    crossed = sight_line(ground, start, end) if start != end else []
    if crossed is None:
        return None
    between = tuple(Hex(*spot) for spot in crossed)
    lower = min(start, end, key=ground.level)
    over_a_wall = any(ground.at(spot).obstacle and not ground.at(spot).aperture for spot in between)
    if over_a_wall and ground.at(lower).roofed:
        return None
    near, far = (ground.at(between[n]).shelter if between else 0 for n in (0, -1))
    return FireLine(between, near, far, max(far, ground.at(end).cover))


def within_arms_reach(ground: Ground, one: Hex, other: Hex) -> bool:
    return distance(one, other) <= 1 and not ground.is_sheer(one, other)


def cover_from(ground: Ground, threat: Hex | None, spot: Hex) -> int:
    """The cover that a spot has from a threat. With no threat, its best cover from any side."""
    if threat is None:
        return max(ground.at(spot).cover, *(ground.at(s).shelter for s in ground.around(spot)), 0)
    line = fire_line(ground, threat, spot)
    return line.cover if line else OUT_OF_SIGHT


def nearest_in_sight(ground: Ground, start: Hex, spot: Hex) -> Hex | None:
    """The spot itself, or what can be fired on beside it: for a room, its window."""
    near = (each for each in disc(spot, _SEARCH_RADIUS) if each in ground and each != start)
    seen = (each for each in near if ground.at(each).passable and fire_line(ground, start, each))
    indoors = ground.at(spot).stronghold
    return min(
        (each for each in seen if each == spot or indoors or distance(each, spot) == 1),
        key=lambda each: distance(each, spot),
        default=None,
    )


@lru_cache(maxsize=32)
def lit(ground: Ground) -> frozenset[Hex]:
    lamps = {symbol for symbol, terrain in ground.legend.items() if terrain.light_metres}
    return frozenset(
        spot
        for row, symbols in enumerate(ground.terrain, start=1)
        if lamps.intersection(symbols)
        for column, symbol in enumerate(symbols, start=1)
        if symbol in lamps
        for spot in field_of_view(
            ground, Hex(column, row), ground.hexes(ground.legend[symbol].light_metres)
        )
    )
