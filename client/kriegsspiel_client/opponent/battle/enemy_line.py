"""The enemy's line and its ends, from what has been seen of him."""

from collections.abc import Sequence

from attrs import frozen

from kriegsspiel_client.opponent.battle.assessment import Enemy
from kriegsspiel_shared.geometry.fronts import Frame
from kriegsspiel_shared.geometry.hexes import Hex, distance

_LINK = 4
"""Bodies that are no more than so many hexes apart are in one line."""


@frozen
class EnemyLine:
    bodies: tuple[Enemy, ...]

    def end(self, frame: Frame, side: int) -> Hex:
        """On our left for -1, and on our right for 1."""
        return max((body.at for body in self.bodies), key=lambda at: side * frame.right(at))


def line_about(enemies: Sequence[Enemy], spot: Hex) -> EnemyLine | None:
    """Those who are near a spot, and all who are linked to them."""
    found = [enemy for enemy in enemies if distance(enemy.at, spot) <= _LINK]
    rest = [enemy for enemy in enemies if distance(enemy.at, spot) > _LINK]
    for body in found:
        found += [enemy for enemy in rest if distance(enemy.at, body.at) <= _LINK]
        rest = [enemy for enemy in rest if distance(enemy.at, body.at) > _LINK]
    return EnemyLine(tuple(found)) if found else None
