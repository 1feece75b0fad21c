"""The quickest way from hex to hex."""

from collections.abc import Mapping, Set
from functools import lru_cache

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.search import Search
from kriegsspiel_shared.ground import Ground

PULSE = 6000
"""Marching time is counted in ticks, this many to a pulse, so that it stays in whole numbers."""
_HAZARD_TICKS = 3 * PULSE
"""Added to each hex of a hazard when a route is chosen, so that routes avoid it."""


@frozen(cache_hash=True)
class Pace:
    """Metres a pulse. Zero means not at all."""

    road: int
    open: int
    hindrance: int = 1
    """Difficult ground divides the open pace by this. Zero bars it."""


def can_enter(ground: Ground, pace: Pace, spot: Hex) -> bool:
    if spot not in ground:
        return False
    terrain = ground.at(spot)
    return terrain.passable and pace.open > 0 and (pace.hindrance > 0 or not terrain.difficult)


def step_ticks(ground: Ground, pace: Pace, start: Hex, end: Hex) -> int | None:
    """The time to step into a neighbouring hex, or None if that cannot be done."""
    if not can_enter(ground, pace, end) or ground.is_sheer(start, end):
        return None
    terrain = ground.at(end)
    length = ground.hex_metres * PULSE
    if terrain.road and ground.at(start).road:
        return max(1, length // pace.road)
    return max(1, length * (pace.hindrance if terrain.difficult else 1) // pace.open)


class _Exits(dict[Hex, list[tuple[Hex, int]]]):
    """The steps out of each hex, worked out when first asked for."""

    def __init__(self, ground: Ground, pace: Pace) -> None:
        self._ground, self._pace = ground, pace
        self._between: dict[str, int | None] = {}
        """A step's time depends only on the two terrains."""

    def __missing__(self, start: Hex) -> list[tuple[Hex, int]]:
        ground, between, found = self._ground, self._between, []
        here = ground.symbol(start)
        for end in ground.around(start):
            if (pair := here + ground.symbol(end)) not in between:
                ticks = step_ticks(ground, self._pace, start, end)
                between[pair] = ticks + _HAZARD_TICKS if ticks and ground.at(end).hazard else ticks
            if ticks := between[pair]:
                found.append((end, ticks))
        self[start] = found
        return found


exits = lru_cache(maxsize=256)(_Exits)


def find_route(
    ground: Ground,
    pace: Pace,
    start: Hex,
    goal: Hex,
    delays: Mapping[Hex, int] | None = None,
    terrain_delays: Mapping[str, int] | None = None,
    barred: Set[Hex] = frozenset(),
    corridor: Set[Hex] | None = None,
) -> tuple[Hex, ...]:
    """The hexes after `start` on the quickest way to `goal`, or as near to it as there is a way.

    `delays` adds ticks to hexes that are better avoided, and `terrain_delays` does so by the name
    of the terrain. Each hex outside the `corridor` adds a whole pulse.
    """
    if start == goal or pace.open == 0:
        return ()
    ways_out = exits(ground, pace)
    fastest = max(1, ground.hex_metres * PULSE // max(pace.road, pace.open))

    def steps_from(here: Hex) -> list[tuple[Hex, int]]:
        steps = ways_out[here]
        if barred:
            steps = [step for step in steps if step[0] not in barred]
        if delays:
            steps = [(spot, ticks + delays.get(spot, 0)) for spot, ticks in steps]
        if terrain_delays:
            steps = [(s, ticks + terrain_delays.get(ground.at(s).name, 0)) for s, ticks in steps]
        if corridor is not None:
            steps = [(spot, ticks if spot in corridor else ticks + PULSE) for spot, ticks in steps]
        return steps

    # Knowing that the goal itself is out of reach saves searching the whole map for it.
    close_enough = 0 if can_enter(ground, pace, goal) and goal not in barred else 1
    search, best, best_gap = Search({start: 0}), start, distance(start, goal)
    for here in search.visit(steps_from, lambda spot: fastest * distance(spot, goal)):
        if (gap := distance(here, goal)) < best_gap:
            best, best_gap = here, gap
        if gap <= close_enough:
            break
    return tuple(search.way_to(best))


@lru_cache(maxsize=1 << 10)
def nearby(ground: Ground, pace: Pace, centre: Hex, steps: int) -> Mapping[Hex, int]:
    """The hexes within so many steps of the centre on foot, with how many each takes."""
    ways_out = exits(ground, pace)
    found = {centre: 0}
    ring = [centre]
    for taken in range(1, steps + 1):
        reached = (there for here in ring for there, _ in ways_out[here] if there not in found)
        ring = list(dict.fromkeys(reached))
        found.update(dict.fromkeys(ring, taken))
    return found
