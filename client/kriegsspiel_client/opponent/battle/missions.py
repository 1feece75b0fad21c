"""An order as the computer thinks of it.

It remembers nothing between windows, so it finds its own last orders in its view.
"""

from attrs import frozen

from kriegsspiel_client.opponent.battle.assessment import Command, Goal
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.typed_orders import OrderView, Step, Verb

_THERE = 5
_WORDS = {Verb.MARCH: "march to", Verb.SCOUT: "scout towards"}


@frozen
class Mission:
    words: str
    gist: Step
    """A standing order that has this step need not be replaced. With no hex, any hex will do."""
    at: Hex | None = None
    """The place about which he is to fight."""
    engages: bool = False
    forced: bool = False

    @property
    def line(self) -> str:
        clauses = {"engage on contact": self.engages, "by forced marches": self.forced}
        return "; ".join((self.words, *(words for words, wanted in clauses.items() if wanted)))

    def is_near(self, command: Command) -> bool:
        return self.at is not None and distance(command.at, self.at) <= _THERE

    def is_in(self, order: OrderView | None) -> bool:
        if order is None or (self.forced and not order.forced):
            return False
        if self.engages and order.on_contact != "engage":
            return False
        steps = (step for some in (order.steps, *order.provisos) for step in some)
        return any(self._is_met_by(step) for step in steps)

    def _is_met_by(self, step: Step) -> bool:
        if step.verb is not self.gist.verb:
            return False
        if self.gist.unit:
            return step.unit == self.gist.unit
        if self.gist.at is None:
            return step.at is not None or step.verb is Verb.HOLD
        return _aim(step) == _aim(self.gist)


def _aim(step: Step) -> tuple[object, ...]:
    return step.at, step.place or str(step.at), step.enemy, step.kind


def is_about(order: OrderView | None, goal: Goal) -> bool:
    return order is not None and goal.name in order.places


def plain(verb: Verb, goal: Goal) -> Mission:
    return Mission(f"{_WORDS.get(verb, verb)} {goal.name}", Step(verb, goal.at, goal.name), goal.at)
