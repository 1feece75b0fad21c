"""The quickest way from hex to hex."""

from collections.abc import Mapping, Set
from functools import lru_cache
from heapq import heappop, heappush

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.ground import Ground

PULSE = 6000
"""Marching time is counted in ticks, this many to a pulse, so that it stays in whole numbers."""
_SHUNNED = 3 * PULSE
"""A way is chosen as if each hex of a hazard took so much longer."""
_NEVER, _ROWS = 2**62, 1 << 10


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
        self[start] = self.steps_from(start)
        return self[start]

    def steps_from(self, start: Hex) -> list[tuple[Hex, int]]:
        ground, between, found = self._ground, self._between, []
        here = ground.symbol(start)
        for end in ground.around(start):
            if (pair := here + ground.symbol(end)) not in between:
                ticks = step_ticks(ground, self._pace, start, end)
                between[pair] = ticks and ticks + _SHUNNED * bool(ground.at(end).hazard)
            if ticks := between[pair]:
                found.append((end, ticks))
        return found


exits = lru_cache(maxsize=256)(_Exits)


def _number(spot: Hex) -> int:
    """It sorts as the hex does, and is much quicker to look up."""
    return spot[0] * _ROWS + spot[1]


def _halves_east(spot: Hex) -> int:
    return 2 * spot[0] - (spot[1] & 1)


class _NumberedExits(dict[int, list[tuple[int, int, Hex, int]]]):
    def __init__(self, ground: Ground, pace: Pace) -> None:
        self._steps_from = _Exits(ground, pace).steps_from

    def __missing__(self, start: int) -> list[tuple[int, int, Hex, int]]:
        steps = self._steps_from(Hex(*divmod(start, _ROWS)))
        self[start] = [(_number(end), ticks, end, _halves_east(end)) for end, ticks in steps]
        return self[start]


_numbered_exits = lru_cache(maxsize=256)(_NumberedExits)


def find_route(
    ground: Ground,
    pace: Pace,
    start: Hex,
    goal: Hex,
    *,
    delays: Mapping[Hex, int] | None = None,
    barred: Set[Hex] = frozenset(),
    corridor: Set[Hex] | None = None,
) -> tuple[Hex, ...]:
    """The hexes after `start` on the quickest way to `goal`, or as near to it as there is a way.

    `delays` adds ticks to hexes that are better avoided. Each hex outside the `corridor` adds
    a whole pulse.
    """
    if start == goal or pace.open == 0:
        return ()
    ways_out = _numbered_exits(ground, pace)
    fastest = max(1, ground.hex_metres * PULSE // max(pace.road, pace.open))
    first, goal_east, goal_row = _number(start), _halves_east(goal), goal.row
    spent, came_from = {first: 0}, {}
    best, best_gap = first, distance(start, goal)
    # Knowing that the goal itself is out of reach saves searching the whole map for it.
    close_enough = 0 if can_enter(ground, pace, goal) and goal not in barred else 1
    frontier = [(0, best_gap, 0, first)]
    while frontier:
        _, gap, so_far, here = heappop(frontier)
        if so_far > spent[here]:
            continue
        if gap < best_gap:
            best, best_gap = here, gap
        if gap <= close_enough:
            break
        for there, ticks, spot, east in ways_out[here]:
            if (total := so_far + ticks) >= (known := spent.get(there, _NEVER)):
                continue
            if delays:
                total += delays.get(spot, 0)
            if corridor is not None and spot not in corridor:
                total += PULSE
            if known <= total or (barred and spot in barred):
                continue
            spent[there], came_from[there] = total, here
            # This is `distance`, without the cost of a call.
            across, down = abs(east - goal_east), abs(spot[1] - goal_row)
            left = (across + down) // 2 if across > down else down
            heappush(frontier, (total + left * fastest, left, total, there))
    route = []
    while best != first:
        route.append(Hex(*divmod(best, _ROWS)))
        best = came_from[best]
    return tuple(reversed(route))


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
