"""The ways by which the enemy may come to a place."""

from collections import Counter
from functools import lru_cache

from attrs import frozen

from kriegsspiel_client.opponent.skirmish.assessment import Scene
from kriegsspiel_client.opponent.skirmish.routes import Ways
from kriegsspiel_shared.geometry.hexes import Hex, distance, turned
from kriegsspiel_shared.geometry.routes import Pace
from kriegsspiel_shared.ground import Ground

_VARIANTS = 2
_MOST_GROUPS = 2
_APART = 5
_STALE = 12


@frozen
class Approach:
    way: tuple[Hex, ...]
    age: float
    """Pulses since he was at the start of it."""


@lru_cache(maxsize=32)
def ways_to(ground: Ground, pace: Pace, place: Hex) -> Ways:
    return Ways(ground, pace, [place])


def approaches(scene: Scene, place: Hex) -> list[Approach]:
    """From the enemies who are nearest to it; or with none known, from the far side of the map."""
    steps = ways_to(scene.map, scene.pace, place).steps
    known = [enemy for enemy in scene.enemies if enemy.at in steps and enemy.age < _STALE]
    starts: dict[Hex, float] = {}
    for enemy in sorted(known, key=lambda enemy: steps[enemy.at] + enemy.age):
        if len(starts) < _MOST_GROUPS and all(distance(enemy.at, s) > _APART for s in starts):
            starts[enemy.at] = enemy.age
    if not starts:
        far = turned(scene.briefing.retreat or "west", 2)
        starts = dict.fromkeys(_far_ends(scene.map, scene.pace, place, far), 0)
    return [
        Approach(way, age)
        for start, age in starts.items()
        for way in _variants(scene.map, scene.pace, start, place)
    ]


@lru_cache(maxsize=32)
def _far_ends(ground: Ground, pace: Pace, place: Hex, edge: str) -> tuple[Hex, Hex]:
    steps = ways_to(ground, pace, place).steps
    opposite = ground.edge(place, edge)
    return (
        max(steps, key=lambda s: steps[s] - 2 * distance(s, ground.edge(s, edge))),
        min(steps, key=lambda s: distance(s, opposite) - steps[s] / 2),
    )


@lru_cache(maxsize=1 << 10)
def _variants(ground: Ground, pace: Pace, start: Hex, place: Hex) -> tuple[tuple[Hex, ...], ...]:
    """The quickest way, and then each that best keeps off those before it."""
    found = [(start, *ways_to(ground, pace, place).back_from(start))]
    used: Counter[Hex] = Counter()
    while len(found) < _VARIANTS:
        used.update({near for spot in found[-1] for near in (spot, *ground.around(spot))})
        found.append((start, *Ways(ground, pace, [place], used.__getitem__).back_from(start)))
    return tuple(found)
