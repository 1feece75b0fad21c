"""Covering fire: who keeps a watcher's head down, and from where."""

from collections.abc import Sequence, Set

from kriegsspiel_client.opponent.skirmish.assessment import Enemy, Man, Scene
from kriegsspiel_client.opponent.skirmish.danger import Danger, hit_chance
from kriegsspiel_client.opponent.skirmish.map_analysis import can_stop, sightlines
from kriegsspiel_client.opponent.skirmish.orders import Order, Urgency, mark_of
from kriegsspiel_client.opponent.skirmish.routes import legs, ways_from
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line
from kriegsspiel_shared.typed_orders import Step, Verb

_FURTHEST = 8
"""Steps that a man will go to find a shot."""
_TOLL = 12
_GOOD_COVER = 2


def is_covering(scene: Scene, man: Man, enemy: Enemy) -> bool:
    """Whether he is firing on him, or on his way to."""
    mark = mark_of(man.steps, Verb.FIRE)
    return mark is not None and distance(mark, enemy.at) <= 1


def covering_fire(
    scene: Scene, danger: Danger, man: Man, enemy: Enemy, taken: Set[Hex]
) -> tuple[Hex, Order] | None:
    """From the nearest good cover that has a shot, clear of his friends."""
    if man.weapon is None:
        return None

    def toll(spot: Hex) -> float:
        return _TOLL * danger[spot]

    ways, seen = ways_from(scene, man, toll, _FURTHEST), sightlines(scene.map, enemy.at)
    spots = [
        spot
        for spot in ways.cost
        if spot in seen and seen[spot].cover >= _GOOD_COVER and spot not in taken
        if can_stop(scene.ground, spot) and hit_chance(scene, man.weapon, seen[spot].hexes)
        if ways.cost[spot] <= _FURTHEST + 2 and _is_clear(scene, spot, enemy.at, [*taken])
    ]
    if not spots:
        return None
    spot = min(spots, key=lambda spot: ways.cost[spot] + 2 * toll(spot))
    going = legs(scene, man, ways.way_to(spot), Verb.RUN, toll)
    return spot, Order((*going, Step(Verb.CROUCH), Step(Verb.FIRE, enemy.at)), Urgency.FIGHT)


def _is_clear(scene: Scene, start: Hex, end: Hex, friends: Sequence[Hex]) -> bool:
    line = fire_line(scene.ground, start, end)
    return line is not None and not any(spot in friends for spot in line.between)
