"""How long it takes to march to a place."""

from functools import lru_cache
from heapq import heappop, heappush

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import PULSE, Pace, exits
from kriegsspiel_shared.ground import Ground

_MOST_HEXES = 5000
"""Beyond so many about a place, the way to it is reckoned as the crow flies."""


def pulses_to(ground: Ground, pace: Pace, goal: Hex, start: Hex) -> float:
    ticks = _ticks_from(ground, pace, goal)
    if start in ticks:
        return ticks[start] / PULSE
    detour = 1 if len(ticks) >= _MOST_HEXES else 10
    return detour * ground.metres(start, goal) / max(1, pace.open)


@lru_cache(maxsize=64)
def _ticks_from(ground: Ground, pace: Pace, goal: Hex) -> dict[Hex, int]:
    ways_out = exits(ground, pace)
    found: dict[Hex, int] = {}
    waiting = [(0, goal)]
    while waiting and len(found) < _MOST_HEXES:
        spent, here = heappop(waiting)
        if here not in found:
            found[here] = spent
            queue = PULSE * ground.at(here).crossing
            for there, ticks in ways_out[here]:
                if there not in found:
                    heappush(waiting, (spent + ticks + queue, there))
    return found
