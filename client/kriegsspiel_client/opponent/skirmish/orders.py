"""An order as the computer thinks of it: its steps, in the words in which they are read back."""

import re
from enum import IntEnum

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground

RUN, WALK, CRAWL = GAITS = ("run to", "move to", "crawl to")
COVER, FIRE, THROW, CHARGE = "cover", "fire at", "throw a grenade at", "charge"
AID, CARRY, PUT_DOWN, RELOAD = "give first aid to", "carry", "put him down", "reload"
_THEN = ", then "
_HEX = re.compile(r"(\d+),(\d+)$")

Steps = tuple[str, ...]


class Urgency(IntEnum):
    """Who has first call on the pool."""

    FIGHT = 0
    MOVE = 1
    SPARE = 2


@frozen
class Order:
    steps: Steps
    urgency: Urgency = Urgency.MOVE

    def __str__(self) -> str:
        return _THEN.join(self.steps)


Orders = dict[str, Order | None]
"""By each man's id. None is that he is to go on as he is."""


def steps_of(order: str | None) -> Steps:
    """Those that are still to be done."""
    idle = order is None or order == "hold" or order.endswith("(done)")
    return () if order is None or idle else tuple(order.split(_THEN))


def mark_of(ground: Ground, steps: Steps, *verbs: str) -> Hex | None:
    """The hex or place of the last step that has one of these verbs."""
    for step in reversed(steps):
        if step.startswith(verbs):
            if figures := _HEX.search(step):
                return Hex(int(figures[1]), int(figures[2]))
            return next((place.at for place in ground.places if step.endswith(place.name)), None)
    return None
