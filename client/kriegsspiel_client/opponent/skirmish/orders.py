"""An order as the computer thinks of it, and the words in which it writes one."""

from enum import IntEnum

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.typed_orders import OrderView, Step, Verb

GAITS = (Verb.RUN, Verb.WALK, Verb.CRAWL)
_WORDS = {
    Verb.RUN: "run to",
    Verb.WALK: "move to",
    Verb.CRAWL: "crawl to",
    Verb.PRONE: "go prone",
    Verb.FIRE: "fire at",
    Verb.THROW: "throw a grenade at",
    Verb.AID: "give first aid to",
    Verb.LIFT: "carry",
    Verb.PUT_DOWN: "put him down",
}
"""Any other verb is written as it is."""

Steps = tuple[Step, ...]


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
        return ", then ".join(map(_words, self.steps))


Orders = dict[str, Order | None]
"""By each man's id. None means that he goes on as he is."""


def _words(step: Step) -> str:
    verb, aim = _WORDS.get(step.verb, step.verb.value), step.unit or step.at
    return f"{verb} {aim}" if aim else verb


def steps_of(order: OrderView | None) -> Steps:
    """Those that are still to be done."""
    return () if order is None or order.done or order.is_only(Verb.HOLD) else order.steps


def mark_of(steps: Steps, *verbs: Verb) -> Hex | None:
    """The hex of the last step that has one of these verbs."""
    return next((step.at for step in reversed(steps) if step.verb in verbs), None)
