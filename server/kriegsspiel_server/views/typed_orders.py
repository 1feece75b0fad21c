"""Orders as data, for a view."""

import re
from functools import lru_cache

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Duty, Foe, Manner, Order, Spot, Stamp, Task
from kriegsspiel_server.model.skirmish_orders import Act
from kriegsspiel_shared.typed_orders import OrderView, Step, Verb

_OFFSET = re.compile(r"^(\d+ m \S+|the (north|south|east|west)\S* \S+) of ")
"""A spot such as '500 m east of Aldenau' records its place only in its name."""


def sent_order(theatre: Theatre, order: Order, *, confirmed: bool = False) -> OrderView:
    starts = None if order.starts is None else theatre.iso(order.starts)
    return _order(order.tasks, order.manner, False, confirmed, starts)


def standing_order(duty: Duty | None) -> OrderView:
    """One who has no order holds."""
    if duty is None:
        return _order((orders.Hold(),), Manner(), False, True, None)
    remaining = duty.tasks[duty.step : duty.step + 1 if duty.done else None]
    done = duty.done and not isinstance(duty.task, orders.Endless)
    return _order(remaining, duty.manner, done, True, None)


def is_confirmed(friend: Friend, sent: Stamp) -> bool:
    """Whether he is known to have taken up the order that has this stamp, or a later one."""
    return friend.duty is not None and friend.duty.stamp >= sent


@lru_cache(maxsize=1 << 12)
def _order(
    tasks: tuple[Task, ...], manner: Manner, done: bool, confirmed: bool, starts: str | None
) -> OrderView:
    every = (*tasks, *(task for proviso in manner.provisos for task in proviso.tasks))
    places = [step.place or str(step.at) for step in map(_step, every) if step.at]
    places += (name for task in every if isinstance(task, orders.Going) for name in _passed(task))
    return OrderView(
        steps=tuple(map(_step, tasks)),
        done=done,
        confirmed=confirmed,
        places=tuple(dict.fromkeys(places)),
        provisos=tuple(tuple(map(_step, proviso.tasks)) for proviso in manner.provisos),
        starts=starts,
        facing=manner.facing,
        on_contact=manner.stance.value if manner.stance else None,
        forced=manner.forced,
        bans=tuple(ban.deed.value for ban in manner.bans),
        kept_back=manner.posture.kept_back,
    )


def _passed(task: orders.Going) -> list[str]:
    if isinstance(task, orders.March) and task.along:
        return [task.along]
    return [_place(spot) or str(spot.at) for spot in task.via]


def _step(task: Task) -> Step:
    if isinstance(task, Act):
        return _act(task)
    if isinstance(task, orders.MarchToGuns):
        return Step(Verb.MARCH_TO_GUNS)
    verb = Verb[type(task).__name__.upper()]
    if isinstance(task, orders.Attach):
        return Step(verb, unit=task.under)
    if not isinstance(task, orders.Going):
        return Step(verb, detail=task.formation.value if isinstance(task, orders.Form) else None)
    via = tuple(spot.at for spot in task.via)
    if isinstance(task, orders.WithFriend):
        return Step(verb, via=via, unit=task.unit)
    aim = task.to if isinstance(task, orders.GoingTo) else task.target
    if isinstance(aim, Foe):
        return Step(verb, aim.at, via=via, enemy=True, kind=aim.kind)
    return Step(verb, aim.at, _place(aim), via, line=aim.line) if aim else Step(verb, via=via)


def _act(act: Act) -> Step:
    verb = Verb[act.verb.name]
    if act.friend:
        return Step(verb, unit=act.friend)
    if act.at or act.foe:
        return Step(verb, act.at, act.name, enemy=act.foe, kind=act.kind)
    return Step(verb, detail=str(act.metres) if act.metres else act.name)


def _place(spot: Spot) -> str | None:
    return _OFFSET.sub("", spot.name) if spot.name and not (spot.shift or spot.line) else None
