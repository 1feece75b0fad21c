"""The tasks that a branch's steps have come to so far, and where they leave the addressee."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Manner, Task
from kriegsspiel_shared.geometry.hexes import Hex


class Tasker:
    def __init__(
        self, outlook: Outlook, who: Friend, before: list[Task], *, peaceable: bool
    ) -> None:
        """`before` is the order that a proviso would break into. One who is `peaceable` has been
        told not to fight, so 'take the mill' only sends him there."""
        self.outlook, self.ground, self.who = outlook, outlook.ground, who
        self.before, self.peaceable = before, peaceable
        self.tasks: list[Task] = []
        self.manner = Manner()
        self.by_a_way = False

    @property
    def trail(self) -> list[Hex]:
        return [self.who.at, *orders.goals_of((*self.before, *self.tasks))]

    @property
    def here(self) -> Hex:
        return self.trail[-1]
