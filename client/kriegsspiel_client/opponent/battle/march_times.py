"""How long it takes to march to a place."""

from functools import lru_cache
from itertools import islice

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import PULSE, Pace, exits
from kriegsspiel_shared.geometry.search import Search
from kriegsspiel_shared.ground import Ground

_MOST_HEXES = 5000
"""The search covers this many hexes around a place. Beyond them, a straight line is used."""


def pulses_to(ground: Ground, pace: Pace, goal: Hex, start: Hex) -> float:
    ticks = _ticks_from(ground, pace, goal)
    if start in ticks:
        return ticks[start] / PULSE
    detour = 1 if len(ticks) >= _MOST_HEXES else 10
    return detour * ground.metres(start, goal) / max(1, pace.open)


@lru_cache(maxsize=64)
def _ticks_from(ground: Ground, pace: Pace, goal: Hex) -> dict[Hex, int]:
    ways_out, search = exits(ground, pace), Search({goal: 0})

    def steps_from(here: Hex) -> list[tuple[Hex, int]]:
        if ground.at(here).crossing:  # Troops queue there for about a pulse.
            return [(there, ticks + PULSE) for there, ticks in ways_out[here]]
        return ways_out[here]

    return {spot: search.cost[spot] for spot in islice(search.visit(steps_from), _MOST_HEXES)}
