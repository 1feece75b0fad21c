"""Orders, and the duty of carrying one out."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import frozen

from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.hexes import Hex, along
from kriegsspiel_shared.rulebook import Formation


@frozen
class Shift:
    metres: int
    bearing: str

    def end(self, ground: Ground, start: Hex) -> Hex:
        return ground.clamped(along(start, self.bearing, self.metres / ground.hex_metres))


@frozen
class Spot:
    at: Hex
    name: str | None = None
    """The words for it, which parse to the same spot."""
    shift: Shift | None = None
    """It is so far from wherever the addressee is. `at` is then only its writer's guess."""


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


@frozen
class Scout:
    to: Spot
    via: tuple[Spot, ...] = ()


@frozen
class Screen:
    to: Spot
    via: tuple[Spot, ...] = ()


@frozen
class Pursue:
    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Support:
    unit: UnitId
    via: tuple[Spot, ...] = ()


@frozen
class Join:
    unit: UnitId
    via: tuple[Spot, ...] = ()


@frozen
class Detach:
    """The unit gets an officer of its own, who answers to this leader."""

    under: UnitId


@frozen
class Until:
    """The task before this lasts until the condition is met, and no longer."""

    condition: Condition


GoingTo = March | Withdraw | Defend | Scout | Screen
Going = GoingTo | Attack | Charge | Bombard | Pursue | Support | Join
Endless = Hold | Defend | Bombard | Screen | Support
Task = Going | Hold | Form | Detach | Until


class Stance(StrEnum):
    """What to do on meeting the enemy. With none, he is fought if he is in the way."""

    AVOID = "avoid"
    HALT = "halt"
    ENGAGE = "engage"


@frozen
class Proviso:
    """If the condition is ever met, these tasks take the place of the rest of the order."""

    condition: Condition
    tasks: tuple[Task, ...]


@frozen
class Manner:
    """How an order is to be carried out. Sent alone, it amends the standing order."""

    facing: str | None = None
    stance: Stance | None = None
    avoiding: tuple[Spot, ...] = ()
    reports: bool = False
    provisos: tuple[Proviso, ...] = ()

    def amended(self, later: "Manner") -> "Manner":
        restated = [proviso.condition for proviso in later.provisos]
        return Manner(
            later.facing or self.facing,
            later.stance or self.stance,
            tuple(dict.fromkeys((*self.avoiding, *later.avoiding))),
            self.reports or later.reports,
            (*(p for p in self.provisos if p.condition not in restated), *later.provisos),
        )


@frozen
class Order:
    to: UnitId
    tasks: tuple[Task, ...]
    manner: Manner = Manner()
    starts: Time | None = None
    """Until then, the old order runs."""

    @property
    def only_amends(self) -> bool:
        """Whether it leaves the standing order in force."""
        return all(isinstance(task, Form) for task in self.tasks)


def goals_of(tasks: Iterable[Task]) -> list[Hex]:
    """The hexes that some tasks send troops through and to, in order."""
    goals: list[Hex] = []
    for task in tasks:
        if isinstance(task, GoingTo) and task.to:
            goals += [*(spot.at for spot in task.via), task.to.at]
        elif isinstance(task, Attack | Charge | Pursue) and task.target.at:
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
    manner: Manner = Manner()
    passed_on: bool = False
    """He has handed it down to the leaders under him, and goes with them."""
    quarry: Hex | None = None
    """Where the enemy that the present task is aimed at was last known to be."""

    @property
    def task(self) -> Task:
        return self.tasks[self.step] if self.tasks else Hold()

    @property
    def until(self) -> Condition | None:
        following = self.tasks[self.step + 1 : self.step + 2]
        return next((task.condition for task in following if isinstance(task, Until)), None)
