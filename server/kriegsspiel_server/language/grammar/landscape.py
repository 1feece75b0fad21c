"""Finding on the map the ground that an order describes and does not name."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import dist

from kriegsspiel_shared.geometry import hexes
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import Hex, direction, distance, extreme, position
from kriegsspiel_shared.ground import Ground, Place, PlaceKind, Terrain

_FURTHEST = 30
_WIDEST_PLACE = 6
_WIDEST_RIVER = 8
_TESTS: dict[str, Callable[[Terrain], bool]] = {
    "crossing": lambda terrain: terrain.crossing,
    "wet": lambda terrain: terrain.wet,
    "river": lambda terrain: terrain.crossing or terrain.name == "water",
    "road": lambda terrain: terrain.road and not terrain.crossing,
    "town": lambda terrain: terrain.stronghold,
}


def _fits(terrain: Terrain, feature: str) -> bool:
    return _TESTS[feature](terrain) if feature in _TESTS else terrain.name == feature


def _hexes(ground: Ground, feature: str, centre: Hex, reach: int) -> Iterator[Hex]:
    symbols = "".join(s for s, terrain in ground.legend.items() if _fits(terrain, feature))
    pattern = re.compile(f"[{re.escape(symbols)}]" if symbols else "(?!)")
    left = max(0, centre.col - reach - 1)
    for row in range(max(1, centre.row - reach), min(ground.rows, centre.row + reach) + 1):
        for found in pattern.finditer(ground.terrain[row - 1], left, centre.col + reach):
            yield Hex(found.end(), row)


@lru_cache(maxsize=1 << 12)
def nearest(ground: Ground, feature: str, start: Hex, reach: int = _FURTHEST) -> Hex | None:
    for within in (min(4, reach), reach):
        near = (s for s in _hexes(ground, feature, start, within) if distance(start, s) <= within)
        if found := min(near, key=lambda spot: distance(start, spot), default=None):
            return found
    return None


def stands_out(gap: int, next_gap: int) -> bool:
    """Whether the nearest of some places is so much the nearest that no other could be meant."""
    return 3 * gap + 2 <= 2 * next_gap


@lru_cache(maxsize=1 << 10)
def evident(ground: Ground, feature: str, start: Hex) -> Hex | None:
    """The nearest such hex, unless another crossing, wood or marsh is nearly as near."""
    first = nearest(ground, feature, start)
    if first is None:
        return None
    gap = distance(start, first)
    near = _hexes(ground, feature, start, 3 * gap // 2 + 2)
    others = {spot for spot in near if not stands_out(gap, distance(start, spot))}
    _joined(ground, first, others)
    return None if others else first


def is_a(ground: Ground, at: Hex, name: str | None, feature: str) -> bool:
    """Whether a place could be called 'the bridge', 'the hill' and so on."""
    words, terrain = (name or "").lower().split(), ground.at(at)
    if feature in ("bridge", "ford"):
        return terrain.crossing and ("ford" in words) == (feature == "ford")
    if feature in words:
        return True
    if feature == "hill":
        return ground.level(at) > 0 and not terrain.stronghold
    return _fits(terrain, feature)


@lru_cache(maxsize=64)
def places_like(ground: Ground, feature: str) -> tuple[Place, ...]:
    drawn = [p for p in ground.landmarks if feature == "ridge" and p.kind is PlaceKind.RIDGE]
    return tuple(p for p in ground.landmarks if p in drawn or is_a(ground, p.at, p.name, feature))


def banks(ground: Ground, water: Hex) -> list[Hex]:
    return [s for s in ground.around(water) if ground.at(s).passable and not ground.at(s).crossing]


def _joined(ground: Ground, first: Hex, among: set[Hex]) -> list[Hex]:
    """Those that lead to the first through each other. They are taken out of `among`."""
    found = [first]
    among.discard(first)
    for spot in found:
        found += (beside := sorted(among.intersection(ground.around(spot))))
        among.difference_update(beside)
    return found


@lru_cache(maxsize=16)
def _waterside(ground: Ground) -> set[Hex]:
    wet = set(_hexes(ground, "wet", Hex(1, 1), max(ground.rows, ground.columns)))
    return {spot for each in wet for spot in ground.around(each)} - wet


@lru_cache(maxsize=1 << 7)
def _sides(ground: Ground, crossing: Hex) -> tuple[list[list[Hex]], dict[Hex, int]]:
    """The shores that a crossing joins, and the banks that run on from each of them."""
    whole = _joined(ground, crossing, set(_hexes(ground, "crossing", crossing, _WIDEST_RIVER)))
    land = _waterside(ground)
    for span in ([crossing], whole):
        ends = {end for spot in span for end in ground.around(spot)} & land
        shores = [_joined(ground, end, ends) for end in sorted(ends) if end in ends]
        if shores[1:]:
            break
    sides = {spot: n for n, shore in enumerate(shores) for spot in shore}
    for spot in (reached := list(sides)):
        reached += (onward := [s for s in hexes.neighbours(spot) if s in land and s not in sides])
        sides |= dict.fromkeys(onward, sides[spot])
    return shores, sides


@lru_cache(maxsize=1 << 10)
def far_bank(ground: Ground, crossing: Hex, start: Hex) -> Hex:
    """Over the water from `start`, though on a winding river that may be the nearer end."""
    shores, sides = _sides(ground, crossing)
    own = sides[min(sides, key=lambda spot: distance(start, spot))] if sides else None
    across = {spot for n, shore in enumerate(shores) if n != own for spot in shore}
    beside = banks(ground, crossing)
    ways = [s for s in beside if s in across] or sorted(across) or beside or [crossing]
    return max(ways, key=lambda spot: (distance(start, spot), ground.at(spot).road))


def closest(spots: Iterable[Hex], to: Hex) -> Hex:
    return min(spots, key=lambda spot: _gap(spot, to))


def _gap(one: Hex, other: Hex) -> float:
    return round(dist(position(one), position(other)), 4)


def banks_from(ground: Ground, river: Place, start: Hex, home: Hex) -> list[tuple[Hex, ...]]:
    """The near bank of a river, and the far. For troops who are in it, the near is toward home."""
    viewpoint = home if start in river.course else start
    return sorted(
        (_bank(ground, river.course, hand) for hand in (1, -1)),
        key=lambda bank: min((_gap(spot, viewpoint) for spot in bank), default=float("inf")),
    )


@lru_cache(maxsize=1 << 7)
def _bank(ground: Ground, course: tuple[Hex, ...], hand: int) -> tuple[Hex, ...]:
    """The first firm ground all along the right of a course, or for -1 its left."""
    shores, bed = [], set(course)
    for n, spot in enumerate(course):
        back = direction(spot, course[n - 1]) if n else direction(spot, course[1]) + 3
        forth = direction(spot, course[n + 1]) if n + 1 < len(course) else back + 3
        ways = (back - hand * turns for turns in range(1, hand * (back - forth) % 6))
        ends = filter(None, (_shore(ground, bed, spot, way) for way in ways))
        shores.append([(distance(spot, end), end) for end in ends])
    found = []
    for n, here in enumerate(shores):
        # A shore much further out than those beside it was found by going up a side stream.
        usual = min((gap for each in shores[max(0, n - 2) : n + 3] for gap, _ in each), default=0)
        found += [shore for gap, shore in here if gap <= usual + 1]
    return tuple(s for s in traced(found) if s in ground and ground.at(s).passable and s not in bed)


def _shore(ground: Ground, bed: set[Hex], spot: Hex, way: int) -> Hex | None:
    for _ in range(_WIDEST_RIVER):
        if (spot := hexes.step(spot, way)) not in ground or spot in bed:
            return None
        if not ground.at(spot).wet:
            return spot
    return None


@lru_cache(maxsize=1 << 10)
def edge(ground: Ground, centre: Hex, point: str) -> Hex:
    """The furthest that way of the woods, houses or high ground that a place stands in. For water
    or a crossing it is the bank. A place that has an outline ends there."""
    if (place := ground.named.get(centre)) and place.at == centre and place.outline:
        firm = sorted(spot for spot in ground.area(place) if ground.at(spot).passable)
        return extreme(centre, firm or [centre], point)
    if _fits(ground.at(centre), "river"):
        return extreme(centre, banks(ground, centre) or [centre], point)
    symbol, hill = ground.symbol(centre), ground.level(centre) > 0
    part = {centre: None}
    waiting = [centre] if hill or symbol not in ".+" else []
    for spot in waiting:
        for other in ground.around(spot):
            alike = ground.level(other) > 0 if hill else ground.symbol(other) == symbol
            if alike and other not in part and distance(centre, other) <= _WIDEST_PLACE:
                part[other] = None
                waiting.append(other)
    return extreme(centre, part, point)


def _standing_room(ground: Ground, spot: Hex) -> Hex:
    spot = ground.clamped(spot)
    return next((s for s in hexes.disc(spot, 2) if s in ground and ground.at(s).passable), spot)


def halfway(ground: Ground, one: Hex, other: Hex, *, on_road: bool = False) -> Hex:
    middle = Hex((one.col + other.col) // 2, (one.row + other.row) // 2)
    return (on_road and nearest(ground, "road", middle, 4)) or _standing_room(ground, middle)


def approach(ground: Ground, target: Hex, point: str, away: int) -> Hex | None:
    """A place from which to come at the target from that side."""
    spots = (hexes.along(target, point, steps) for steps in (away, away - 1, away + 1))
    return next((spot for spot in spots if spot in ground and ground.at(spot).passable), None)
