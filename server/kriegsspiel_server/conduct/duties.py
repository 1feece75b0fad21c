"""An order's life: how it replaces or amends the last, goes from task to task, and ends."""

from collections.abc import Iterator

from attrs import evolve, frozen

from kriegsspiel_server.conduct.board import Board
from kriegsspiel_server.conduct.plan import Group, groups_of
from kriegsspiel_server.conduct.tasks import centre_of, falls_short, is_done, quarry
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Finished, Friend
from kriegsspiel_server.model.orders import (
    SET_UP,
    Attack,
    Bombard,
    Charge,
    Defend,
    Duty,
    Foe,
    Form,
    Hold,
    Order,
    Stamp,
)
from kriegsspiel_shared.hexes import Hex, distance
from kriegsspiel_shared.rulebook import Formation


def adopt(standing: Duty | None, order: Order, stamp: Stamp, at: Hex) -> Duty | None:
    """The duty once an order has come, or None if a later one has made it void."""
    standing = standing or Duty((), SET_UP, at)
    if order.only_amends:
        last = order.tasks[-1]
        assert isinstance(last, Form)
        if stamp.written < standing.stamp.written or stamp < standing.formation_stamp:
            return None
        return evolve(standing, formation=last.formation, formation_stamp=stamp)
    if stamp < standing.stamp:
        return None
    duty = Duty(order.tasks, stamp, at, step=-1)
    if standing.formation_stamp.written >= stamp.written:
        duty = evolve(duty, formation=standing.formation, formation_stamp=standing.formation_stamp)
    return _next_task(duty, at)


def gives_way(duty: Duty, leaders_order: Stamp) -> bool:
    """Whether a unit's own order ends when its leader is given a new one. One that has an end
    stands until it is done; one that has none would otherwise tie the leader down for good."""
    if max(duty.stamp, duty.formation_stamp).written >= leaders_order.written:
        return False
    last = duty.step >= len(duty.tasks) - 1
    return duty.done or (last and isinstance(duty.task, Hold | Defend | Bombard))


@frozen
class Progress:
    unit: UnitId
    duty: Duty | None
    garrison: bool
    finished: Finished | None = None
    starts_afresh: tuple[UnitId, ...] = ()
    """The units for which a new task begins."""


def review(outlook: Outlook, fired: frozenset[UnitId]) -> Iterator[Progress]:
    """How the orders of a leader and his units stand at the end of a pulse."""
    board, groups = Board(outlook), groups_of(outlook)
    corps = groups[0].duty
    on_the_move = not corps.done and not isinstance(corps.task, Hold | Bombard)
    for group in groups:
        if not group.duty.tasks:
            continue
        progress = _progress(board, group, fired)
        duty = progress.duty
        spent = duty and duty.done and not isinstance(duty.task, Hold | Defend)
        if group is not groups[0] and spent and on_the_move:
            progress = evolve(progress, duty=None, starts_afresh=(group.owner.id,))
        yield progress


def _progress(board: Board, group: Group, fired: frozenset[UnitId]) -> Progress:
    owner, duty = group.owner, group.duty
    units = group.units or (owner,)
    if duty.done:
        return Progress(owner.id, duty, _garrisons(board, owner, duty))
    duty = evolve(duty, pulses=duty.pulses + any(unit.id in fired for unit in units))
    task = duty.task
    aimed = isinstance(task, Attack | Charge | Bombard)
    if duty.passed_on and not group.units:
        done = _those_under_him_are_done(board.outlook, duty)
    else:
        done = bool(group.units or not aimed) and is_done(board, duty, units)
    if not done:
        if isinstance(task, Attack | Charge | Bombard) and isinstance(task.target, Foe):
            foe = quarry(board, duty, task.target)
            duty = evolve(duty, quarry=foe.at if foe else duty.quarry)
        return Progress(owner.id, duty, owner.garrison)
    here = centre_of(board, duty) or owner.at
    short = falls_short(duty, units, here) and all(distance(u.at, here) > 1 for u in units)
    told_already = isinstance(task, Hold) or (duty.passed_on and not group.units)
    finished = None if told_already else Finished(owner.id, task, here, short)
    duty = _next_task(duty, owner.at if short or isinstance(task, Bombard) else here)
    afresh = tuple(dict.fromkeys((owner.id, *(unit.id for unit in units))))
    return Progress(owner.id, duty, _garrisons(board, owner, duty), finished, afresh)


def _those_under_him_are_done(outlook: Outlook, duty: Duty) -> bool:
    theirs = [leader.duty for leader in outlook.leaders_under(outlook.me)]
    return all(
        each and each.stamp.written >= duty.stamp.written and (each.done or each.step > duty.step)
        for each in theirs
    )


def _next_task(duty: Duty, at: Hex) -> Duty:
    """Taking a formation needs no pulse of its own."""
    formation: Formation | None = None
    for step in range(duty.step + 1, len(duty.tasks)):
        task = duty.tasks[step]
        if not isinstance(task, Form):
            duty = evolve(duty, step=step, origin=at, pulses=0, quarry=None)
            break
        formation = task.formation
    else:
        duty = evolve(duty, done=True)
    if formation is None:
        return duty
    return evolve(duty, formation=formation, formation_stamp=max(duty.stamp, duty.formation_stamp))


def _garrisons(board: Board, unit: Friend, duty: Duty) -> bool:
    stays = duty.done and isinstance(duty.task, Hold | Defend)
    return not unit.leads and stays and board.ground.at(unit.at).stronghold
