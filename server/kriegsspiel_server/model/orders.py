"""Orders, and the duty of carrying one out."""

from collections.abc import Iterable

from attrs import frozen

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_shared.hexes import Hex
from kriegsspiel_shared.rulebook import Formation


@frozen
class Spot:
    at: Hex
    name: str | None = None


@frozen
class Foe:
    """Enemy troops. With no hex, the nearest that the addressee knows of."""

    at: Hex | None = None
    kind: str | None = None


Target = Spot | Foe


@frozen
class March:
    to: Spot
    via: tuple[Spot, ...] = ()


@frozen
class Withdraw:
    to: Spot | None = None
    via: tuple[Spot, ...] = ()


@frozen
class Defend:
    to: Spot | None = None
    via: tuple[Spot, ...] = ()


@frozen
class Attack:
    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Charge:
    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Bombard:
    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Hold:
    pass


@frozen
class Form:
    formation: Formation


Task = March | Withdraw | Defend | Attack | Charge | Bombard | Hold | Form


@frozen
class Order:
    to: UnitId
    tasks: tuple[Task, ...]

    @property
    def only_amends(self) -> bool:
        """Whether it leaves the standing order in force."""
        return all(isinstance(task, Form) for task in self.tasks)


def goals_of(tasks: Iterable[Task]) -> list[Hex]:
    """The hexes that some tasks send troops through and to, in order."""
    goals: list[Hex] = []
    for task in tasks:
        if isinstance(task, March | Withdraw | Defend) and task.to:
            goals += [*(spot.at for spot in task.via), task.to.at]
        elif isinstance(task, Attack | Charge) and task.target.at:
            goals += [*(spot.at for spot in task.via), task.target.at]
    return goals


@frozen(order=True)
class Stamp:
    """When an order was written. Of two orders, the later prevails."""

    written: Time
    number: int
    """Its place among the orders that its writer gave in that window."""


SET_UP = Stamp(-1, 0)


@frozen
class Duty:
    """A standing order, and how far it has been carried out."""

    tasks: tuple[Task, ...]
    """Empty when a unit has only been given a formation, and otherwise follows its leader."""
    stamp: Stamp
    origin: Hex
    """Where the addressee stood when the present task began."""
    step: int = 0
    pulses: int = 0
    """Spent at work on the present task."""
    done: bool = False
    """The last task is finished, and the troops keep the ground where it left them."""
    formation: Formation | None = None
    formation_stamp: Stamp = SET_UP
    passed_on: bool = False
    """He has handed it down to the leaders under him, and goes with them."""
    quarry: Hex | None = None
    """Where the enemy that the present task is aimed at was last known to be."""

    @property
    def task(self) -> Task:
        return self.tasks[self.step] if self.tasks else Hold()
