"""From a flat list of clauses to one order: which task each clause belongs to."""

from collections.abc import Sequence
from enum import Enum, auto

from attrs import define, evolve, field, frozen

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import Condition, Loses, Omen, Senses, Strikes
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Form, Hold, Manner, Order, Proviso, Spot, Task, Until
from kriegsspiel_shared.hexes import Hex, along, bearing, distance
from kriegsspiel_shared.rulebook import Formation

_APPROACH_HEXES = 3


class Joint(Enum):
    THEN = auto()
    STOP = auto()
    OTHERWISE = auto()


@frozen
class Via:
    spots: tuple[Spot, ...]
    for_next: bool = False
    """'Cross at the ford and attack' gives the way of what follows."""


@frozen
class Approach:
    bearing: str


@frozen
class FaceToward:
    at: Hex


@frozen
class If:
    condition: Condition
    trailing: bool = False
    """It comes after the task that it governs."""
    waits: bool = False
    """It was written with 'when'."""


@frozen
class InFormation:
    formation: Formation


Clause = (
    Task
    | tuple[Task, ...]
    | Manner
    | Joint
    | Via
    | Approach
    | FaceToward
    | If
    | InFormation
    | Strikes
)


@define
class _Assembly:
    outlook: Outlook
    addressee: Friend
    main: list[Task] = field(factory=list)
    provisos: list[tuple[Condition, list[Task]]] = field(factory=list)
    manner: Manner = Manner()
    starts: Time | None = None
    open: list[Task] | None = None
    """The tasks of the proviso that is being read."""
    via: tuple[Spot, ...] = ()
    joined: bool = True
    """A 'then' or a stop has come since the last task."""

    @property
    def tasks(self) -> list[Task]:
        return self.main if self.open is None else self.open

    def _last(self) -> int | None:
        steps = [n for n, task in enumerate(self.tasks) if not isinstance(task, Form | Until)]
        return steps[-1] if steps else None

    def _where(self) -> Hex:
        return (self.addressee.at, *orders.goals_of((*self.main, *(self.open or ()))))[-1]

    def take(self, clause: Clause, following: list[Clause]) -> None:
        match clause:
            case Joint():
                self.joined = True
                if clause is not Joint.THEN and self.open:
                    self.open = None
            case tuple():
                for task in clause:
                    self._task(task)
            case Manner():
                self.manner = self.manner.amended(clause)
            case FaceToward(at):
                self.manner = self.manner.amended(Manner(facing=bearing(self._where(), at)))
            case Via() | Approach():
                self._way(clause, following)
            case InFormation(formation):
                last = self._last()
                self.tasks.insert(
                    len(self.tasks) if self.joined or last is None else last, Form(formation)
                )
            case Strikes():
                self._time(clause, following)
            case If():
                self._proviso(clause, following)
            case Until() if self._last() is None or isinstance(self.tasks[-1], Until):
                self.tasks.extend((Hold(), clause))
            case _:
                self._task(clause)

    def _task(self, task: Task) -> None:
        if isinstance(task, orders.Going):
            task = evolve(task, via=(*self.via, *task.via))
            self.via = ()
        if isinstance(task, orders.GoingTo) and task.to and task.to.shift:
            at = task.to.shift.end(self.outlook.ground, self._where())
            task = evolve(task, to=evolve(task.to, at=at))
        self.tasks.append(task)
        self.joined = False

    def _way(self, clause: Via | Approach, following: list[Clause]) -> None:
        last = self._last()
        task = None if last is None else self.tasks[last]
        goes_on = any(isinstance(each, orders.Going) for each in following)
        if isinstance(clause, Approach):
            at = along(self._where(), clause.bearing, _APPROACH_HEXES)
            if not isinstance(task, orders.Attack | orders.Charge) or at not in self.outlook.ground:
                raise RefusalError(
                    "cannot", f"'From the {clause.bearing}' needs a place to attack."
                )
            clause = Via((Spot(at),))
        if any(spot.shift for spot in clause.spots):
            raise RefusalError("cannot", "Give the way by places, not by a direction alone.")
        if clause.for_next:
            # Whatever he does next must be what takes him over, or the crossing is a step itself.
            goes_on = isinstance(next((c for c in following if _has_task([c])), None), orders.Going)
        if goes_on and (clause.for_next or not isinstance(task, orders.Going)):
            self.via += clause.spots
        elif (
            last is not None
            and isinstance(task, orders.Going)
            and not (clause.for_next and self.joined)
        ):
            self.tasks[last] = evolve(task, via=(*task.via, *clause.spots))
        elif clause.for_next:
            self._task(orders.March(self._far_side(clause.spots[-1]), clause.spots))
        else:
            raise RefusalError("incomplete", "That gives a way, but not where it is to lead.")

    def _far_side(self, crossing: Spot) -> Spot:
        ground, start = self.outlook.ground, self._where()
        banks = [spot for spot in ground.around(crossing.at) if ground.at(spot).passable]
        return Spot(
            max(banks, key=lambda s: (distance(start, s), ground.at(s).road), default=crossing.at)
        )

    def _time(self, clock: Strikes, following: list[Clause]) -> None:
        """'At nine, attack', or 'attack at nine'."""
        last = self._last()
        before = last is not None and not self.joined and not _has_task(following[:1])
        place = last if before and last is not None else len(self.tasks)
        earlier = [task for task in self.tasks[:place] if not isinstance(task, Form)]
        if not earlier and self.open is None and self.starts is None and place == 0:
            self.starts = clock.time
        else:
            self.tasks[place:place] = self._waiting(earlier, clock)

    def _waiting(self, earlier: Sequence[Task], condition: Condition) -> list[Task]:
        stays = earlier and isinstance(earlier[-1], orders.Endless)
        return [Until(condition)] if stays else [Hold(), Until(condition)]

    def _proviso(self, clause: If, following: list[Clause]) -> None:
        condition, last = clause.condition, self._last()
        sentence = (
            following[: following.index(Joint.STOP)] if Joint.STOP in following else following
        )
        mishap = isinstance(condition, Loses) or condition in (
            Senses(Omen.CONTACT),
            Senses(Omen.ATTACKED),
        )
        governed: list[Task] = []
        # In 'defend the mill if attacked retreat', the task that comes next is the one governed.
        if (clause.trailing and not _has_task(following[:1])) or not (
            _has_task(sentence) or any(isinstance(c, Manner) for c in sentence)
        ):
            if not self.tasks:
                raise RefusalError("incomplete", "Say what is to be done in that case.")
            start = (
                len(self.tasks) - 1 if last is None or isinstance(self.tasks[-1], Form) else last
            )
            governed, self.tasks[start:] = self.tasks[start:], []
        if clause.waits and not mishap and (self.main or governed) and self.open is None:
            self.main += [*self._waiting(self.main, condition), *governed]
        else:
            self.open = governed
            self.provisos.append((condition, governed))

    def order(self) -> Order:
        provisos = []
        for condition, tasks in self.provisos:
            if tasks:
                provisos.append(Proviso(condition, tuple(tasks)))
            elif condition != Senses(Omen.CONTACT) or not (
                self.manner.stance or self.manner.reports
            ):
                raise RefusalError("incomplete", "A condition must be followed by something to do.")
        manner = evolve(self.manner, provisos=tuple(provisos))
        return Order(self.addressee.id, tuple(self.main), manner, self.starts)


def _has_task(clauses: list[Clause]) -> bool:
    return any(
        isinstance(clause, orders.Task | tuple) and not isinstance(clause, Until)
        for clause in clauses
    )


def assemble(outlook: Outlook, addressee: Friend, clauses: list[Clause]) -> Order:
    assembly = _Assembly(outlook, addressee)
    for number, clause in enumerate(clauses, start=1):
        assembly.take(clause, clauses[number:])
    return assembly.order()
