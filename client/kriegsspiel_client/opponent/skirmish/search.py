"""Looking for an enemy, when there is nothing else to play for."""

from kriegsspiel_client.opponent.skirmish.approaches import ways_to
from kriegsspiel_client.opponent.skirmish.assessment import Man, Scene
from kriegsspiel_client.opponent.skirmish.orders import Order
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.typed_orders import Step, Verb

_ROUND = ((2, 2), (3, 1), (3, 3), (2, 2), (1, 3), (1, 1))
"""In quarters of the map's width and height."""
_TURNS_A_LEG = 3


def likeliest(scene: Scene, man: Man) -> Hex:
    """Where an enemy was last seen; or else each part of the map in its turn."""
    enemy = scene.nearest_enemy(man.at)
    if enemy and not enemy.gone:
        return enemy.at
    ground = scene.map
    across, down = _ROUND[scene.view.status.turn // _TURNS_A_LEG % len(_ROUND)]
    wanted = Hex(ground.columns * across // 4, ground.rows * down // 4)
    reached = ways_to(ground, scene.pace, man.at).steps
    return min(reached, key=lambda spot: distance(spot, wanted))


def search(scene: Scene, man: Man) -> Order | None:
    spot = likeliest(scene, man)
    if man.moving or distance(spot, man.at) <= 1:
        return None
    return Order((Step(Verb.WALK if man.weapon else Verb.RUN, spot),))
