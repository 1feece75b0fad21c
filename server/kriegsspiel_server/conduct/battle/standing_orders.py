"""An order's life: how it replaces or amends the last, goes from task to task, and ends."""

from collections.abc import Iterator

from attrs import evolve, frozen

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.completion import falls_short, is_done
from kriegsspiel_server.conduct.battle.conditions import is_met
from kriegsspiel_server.conduct.battle.fronts import front_of
from kriegsspiel_server.conduct.battle.goals import centre_of, quarry
from kriegsspiel_server.conduct.battle.plan import Group, groups_of
from kriegsspiel_server.conduct.battle.task_expansion import is_suspended, plainly
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import Either, Lasts
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Fate, Finished, Friend, Provided
from kriegsspiel_server.model.orders import SET_UP, Ban, Deed, Duty, Hold, Manner, Order, Stamp
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.rulebook.battle import Formation

_AIMED = orders.Attack | orders.Charge | orders.Bombard
_CLOSING = orders.Attack | orders.Charge | orders.Pursue


def adopt(standing: Duty | None, order: Order, stamp: Stamp, at: Hex) -> Duty | None:
    """The duty once an order has come, or None if a later one has made it void."""
    standing = standing or Duty((), SET_UP, at)
    if order.only_amends:
        if stamp.written < standing.stamp.written or stamp < standing.formation_stamp:
            return None
        formations = [task.formation for task in order.tasks if isinstance(task, orders.Form)]
        return evolve(
            _without_forbidden(standing, order.manner, at),
            formation=(standing.formation, *formations)[-1],
            formation_stamp=stamp,
            manner=evolve(standing.manner.amended(order.manner), permits=()),
        )
    if stamp < standing.stamp:
        return None
    duty = Duty(order.tasks, stamp, at, step=-1, manner=evolve(order.manner, permits=()))
    if standing.formation_stamp.written >= stamp.written:
        duty = evolve(
            duty,
            formation=standing.formation,
            formation_stamp=standing.formation_stamp,
            manner=evolve(_unbanned(standing.manner, order).amended(order.manner), permits=()),
        )
    return _next_task(duty, at)


def _unbanned(manner: Manner, later: Order) -> Manner:
    """Where two lines of one window conflict, the later wins."""
    kept = (b for b in manner.bans if b.until or not any(map(b.forbids, later.tasks)))
    return evolve(manner, bans=tuple(kept))


def _without_forbidden(duty: Duty, manner: Manner, at: Hex) -> Duty:
    """A standing order ends where it would do what is now forbidden for good."""
    bans = [ban for ban in manner.bans if ban.until is None]
    bans += [Ban(Deed.FIGHT)] if manner.stance is orders.Stance.AVOID else []
    for step in range(max(0, duty.step), len(duty.tasks)):
        if any(ban.forbids(duty.tasks[step]) for ban in bans):
            cut = evolve(duty, tasks=(*duty.tasks[:step], Hold()))
            return cut if step > duty.step else evolve(cut, origin=at, quarry=None, front=None)
    return duty


def gives_way(duty: Duty, leaders_order: Stamp) -> bool:
    """Whether a unit's own order ends when its leader is given a new one. An order that can be
    finished stands until it is. An endless one, or a chase, ends: it would hold the leader back."""
    if max(duty.stamp, duty.formation_stamp).written >= leaders_order.written:
        return False
    last = duty.step >= len(duty.tasks) - 1
    at_troops = isinstance(duty.task, _CLOSING) and isinstance(duty.task.target, orders.Foe)
    return duty.done or (last and (at_troops or isinstance(duty.task, orders.Endless)))


@frozen
class Progress:
    unit: UnitId
    duty: Duty | None
    garrison: bool
    finished: Finished | Provided | None = None
    starts_afresh: tuple[UnitId, ...] = ()
    """The units for which a new task begins."""


def review(outlook: Outlook, fired: frozenset[UnitId]) -> Iterator[Progress]:
    """How the orders of a leader and his units stand at the end of a pulse."""
    board, groups = Board(outlook), groups_of(outlook)
    corps = groups[0].duty
    on_the_move = not corps.done and not isinstance(corps.task, Hold | orders.Bombard)
    # A unit that follows its leader may still have a proviso of its own.
    following = (unit for unit in groups[0].units if unit.duty and unit.id != outlook.me.id)
    groups += [Group(unit, unit.duty, (unit,)) for unit in following if unit.duty]
    for group in groups:
        if provided := _provided(board, group):
            yield provided
            continue
        before, group = group.duty, evolve(group, duty=_with_bans_lapsed(board, group))
        if not group.duty.tasks:
            if group.duty is not before:
                yield Progress(group.owner.id, group.duty, group.owner.garrison)
            continue
        progress = _progress(board, group, fired)
        duty = progress.duty
        spent = duty and duty.done and not isinstance(duty.task, Hold | orders.Defend)
        if group.owner is not groups[0].owner and spent and on_the_move:
            progress = evolve(progress, duty=None, starts_afresh=(group.owner.id,))
        yield progress


def _with_bans_lapsed(board: Board, group: Group) -> Duty:
    duty, bans = group.duty, group.duty.manner.bans
    kept = tuple(b for b in bans if not (b.until and is_met(board, b.until, group.owner, duty)))
    return duty if kept == bans else evolve(duty, manner=evolve(duty.manner, bans=kept))


def _afresh(group: Group) -> tuple[UnitId, ...]:
    return tuple(dict.fromkeys((group.owner.id, *(unit.id for unit in group.units))))


def _provided(board: Board, group: Group) -> Progress | None:
    owner, duty = group.owner, group.duty
    for proviso in duty.manner.provisos:
        if is_met(board, proviso.condition, owner, duty):
            others = tuple(each for each in duty.manner.provisos if each != proviso)
            rest = evolve(duty.manner, provisos=others)
            order = Order(owner.id, proviso.tasks, proviso.manner)
            stamp = max(duty.stamp, duty.formation_stamp)
            if order.only_amends:
                new = adopt(evolve(duty, manner=rest), order, stamp, owner.at)
            else:
                new = adopt(None, evolve(order, manner=rest.amended(order.manner)), stamp, owner.at)
            return Progress(owner.id, new, False, Provided(owner.id, proviso), _afresh(group))
    return None


def _progress(board: Board, group: Group, fired: frozenset[UnitId]) -> Progress:
    owner, duty = group.owner, group.duty
    units = group.units or (owner,)
    plain = plainly(board, duty, owner, units)
    if type(plain.task) is type(duty.task) or isinstance(duty.task, orders.Relieve):
        duty = evolve(duty, front=front_of(board, plain, group.units))
    if duty.done:
        return Progress(owner.id, duty, _garrisons(board, owner, duty))
    if any(unit.id in fired for unit in units):
        duty = evolve(duty, pulses=duty.pulses + 1)
    if _is_timed(duty):
        duty = evolve(duty, waited=duty.waited + 1)
    task, plain = duty.task, plainly(board, duty, owner, units)
    if not _is_over(board, group, duty, plain):
        chasing = plain.task if isinstance(task, _AIMED | orders.Pursue) else None
        if isinstance(chasing, _AIMED) and isinstance(chasing.target, orders.Foe):
            foe = quarry(board, duty, chasing.target)
            duty = evolve(duty, quarry=foe.at if foe else duty.quarry)
        return Progress(owner.id, duty, owner.garrison)
    here = centre_of(board, plain) or owner.at
    short = falls_short(plain, units, here) and all(distance(u.at, here) > 1 for u in units)
    delegated = duty.passed_on and not group.units
    quiet = isinstance(task, Hold | orders.Detach) or duty.until or delegated
    finished = None if quiet else Finished(owner.id, task, here, short)
    stays = short or duty.until or isinstance(task, orders.Bombard)
    duty = _next_task(duty, owner.at if stays else here)
    if duty.done and group.duty.until:
        duty = evolve(duty, tasks=(Hold(),), step=0, front=None)
    return Progress(owner.id, duty, _garrisons(board, owner, duty), finished, _afresh(group))


def _is_timed(duty: Duty) -> bool:
    until = duty.until
    return any(
        isinstance(each, Lasts)
        for each in (until.conditions if isinstance(until, Either) else [until])
    )


def _is_over(board: Board, group: Group, duty: Duty, plain: Duty) -> bool:
    task, units = duty.task, group.units or (group.owner,)
    if duty.passed_on and not group.units:
        return _those_under_him_are_done(board.outlook, duty)
    if duty.until:
        return is_met(board, duty.until, group.owner, duty)
    if is_suspended(duty):
        return False
    if isinstance(task, orders.Pursue) and isinstance(task.target, orders.Foe):
        return duty.quarry is not None and quarry(board, duty, task.target) is None
    if isinstance(task, orders.Scout) and any(
        unit.snag in (Fate.KEPT_CLEAR, Fate.KEPT_BACK) for unit in units
    ):
        return True
    aimed = isinstance(task, _AIMED)
    diverted = isinstance(plain.task, orders.Attack) and not aimed
    endless = isinstance(task, orders.Support | orders.Screen | orders.MarchToGuns | orders.Reserve)
    if diverted or endless or (aimed and not group.units):
        return False
    return is_done(board, plain, units)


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
        if not isinstance(task, orders.Form | orders.Until):
            duty = evolve(duty, step=step, origin=at, pulses=0, waited=0, quarry=None, front=None)
            break
        formation = task.formation if isinstance(task, orders.Form) else formation
    else:
        duty = evolve(duty, done=True)
    if formation is None:
        return duty
    return evolve(duty, formation=formation, formation_stamp=max(duty.stamp, duty.formation_stamp))


def _garrisons(board: Board, unit: Friend, duty: Duty) -> bool:
    stays = duty.done and isinstance(duty.task, Hold | orders.Defend)
    return not unit.leads and stays and board.ground.at(unit.at).stronghold
