"""Scouting, screening, pursuit and support, each turned into a plain march or attack."""

from collections.abc import Sequence
from itertools import product

from attrs import evolve

from kriegsspiel_server.conduct.battle.bans import spares
from kriegsspiel_server.conduct.battle.believed_map import Board, nearest
from kriegsspiel_server.conduct.battle.fronts import bodies_of
from kriegsspiel_server.conduct.battle.parts import SECOND_LINE
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Attack, Deed, Duty, Foe, Hold, March, Spot, Stance, Task
from kriegsspiel_shared.geometry.fronts import Frame, traced
from kriegsspiel_shared.geometry.hexes import Hex, along, bearing, compass, distance, position

_ENGAGING = 4
_THERE = 3
_IN_RESERVE = 3
_IN_BATTLE = 12
"""With an enemy within so many hexes of his friend, a supporter keeps behind him."""
_SCREEN_HEXES = 3
_TOWARD_GUNS = 8


def stance_of(duty: Duty) -> Stance | None:
    """Scouts and screens keep out of fights unless they are told otherwise."""
    light = isinstance(duty.task, orders.Scout | orders.Screen)
    fights = isinstance(duty.task, Attack | orders.Charge | orders.Pursue)
    stance = duty.manner.stance or (Stance.AVOID if light else None)
    if any(ban.deed is Deed.FIGHT for ban in duty.bans):
        return Stance.AVOID
    return None if fights else stance


def is_suspended(duty: Duty) -> bool:
    """Whether the present task must wait for a ban to run out."""
    return not duty.done and any(ban.forbids(duty.task) for ban in duty.bans)


def plainly(board: Board, duty: Duty, owner: Friend, units: Sequence[Friend]) -> Duty:
    """The same duty, with its present task put as a march, an attack or the like."""
    if not duty.tasks:
        return duty
    if is_suspended(duty):
        return evolve(duty, tasks=(Hold(),), step=0)
    task = _plain_task(board, duty, owner, units)
    keeps_to_it = isinstance(task, Attack | orders.Withdraw | orders.Delay | orders.Pin)
    # A defender who has come up to his ground is never drawn off it.
    if isinstance(task, orders.Defend):
        ground = duty.front.hexes if duty.front else (task.to.at if task.to else duty.origin,)
        keeps_to_it = any(distance(u.at, spot) <= _THERE for u in units for spot in ground)
    if stance_of(duty) is Stance.ENGAGE and not keeps_to_it:
        seen = [
            c
            for c in board.threats
            if c.in_sight
            and not spares(duty.bans, c)
            and any(distance(c.at, u.at) <= _ENGAGING for u in units)
        ]
        if foe := nearest(seen, owner.at):
            attack = Attack(Foe(foe.at, foe.looks.kind))
            return evolve(duty, tasks=(attack,), step=0, done=False, quarry=None, front=None)
    if task is duty.task:
        return duty
    return evolve(duty, tasks=(*duty.tasks[: duty.step], task, *duty.tasks[duty.step + 1 :]))


def _plain_task(board: Board, duty: Duty, owner: Friend, units: Sequence[Friend]) -> Task:
    outlook, task = board.outlook, duty.task
    if isinstance(task, orders.GoingTo) and task.to and (shift := task.to.shift):
        task = evolve(task, to=Spot(shift.end(board.ground, duty.origin)))
    match task:
        case orders.Join() if duty.done:
            return Hold()
        case orders.Support(unit) if units and (
            foe := _troubling(board, duty, outlook.friends[unit])
        ):
            return Attack(foe, task.via)
        case orders.Support(unit) if board.gap(outlook.friends[unit].at) <= _IN_BATTLE:
            return March(_behind(board, outlook.friends[unit], owner, units, SECOND_LINE), task.via)
        case orders.Join(unit) | orders.Support(unit):
            return March(Spot(outlook.friends[unit].at), task.via)
        case orders.Reserve(unit, via):
            return March(_behind(board, outlook.friends[unit], owner, units, _IN_RESERVE), via)
        case orders.Relieve(unit, via):
            return orders.Defend(_ground_of(board, outlook.friends[unit], duty), via)
        case orders.Scout(to, via):
            return March(to, via)
        case orders.Screen(to, via):
            return March(Spot(_before(board, to.at)), via)
        case orders.Pursue(target, via):
            running = (c for c in outlook.enemies if c not in board.threats)
            if not isinstance(target, Foe) or target.at or duty.quarry:
                return Attack(target, via)
            # With no quarry named, he pursues only those who run.
            first = nearest((c for c in running if target.kind in (None, c.looks.kind)), owner.at)
            return Attack(Foe(first.at, first.looks.kind), via) if first else Hold()
        case orders.MarchToGuns():
            return _toward_the_guns(board, duty, owner)
        case orders.Detach():
            return Hold()
        case _:
            return task


def _ground_of(board: Board, friend: Friend, relief: Duty) -> Spot:
    """What he takes over. It does not go with the friend when he leaves it."""
    if front := relief.front if relief.done else friend.duty and friend.duty.front:
        return Spot(front.centre, line=(front.hexes[0], front.centre, front.hexes[-1]))
    if relief.done:
        return Spot(relief.origin)
    his = [unit.at for unit in bodies_of(board, board.outlook.units_of(friend))]
    near = [at for at in his if distance(at, friend.at) <= board.outlook.radius(friend)]
    ends = max(product(near or [friend.at], repeat=2), key=lambda pair: distance(*pair))
    return Spot(ends[0], line=ends)


def _behind(
    board: Board, friend: Friend, owner: Friend, units: Sequence[Friend], most: int
) -> Spot:
    """A second line, which faces as the army does."""
    ground, at = board.ground, _post_behind(board, friend, owner, most)
    half = min(len(bodies_of(board, units)) - 1, board.outlook.radius(owner) - 1)
    frame = Frame(position(at), compass(board.outlook.muster.retreat))
    ends = tuple(ground.clamped(frame.hex(side * half, 0)) for side in (-1, 1))
    is_open = half > 0 and all(s in ground and ground.at(s).passable for s in traced(ends))
    return Spot(at, line=(ends[0], at, ends[1]) if is_open else ())


def _post_behind(board: Board, friend: Friend, owner: Friend, most: int) -> Hex:
    """One who is well placed does not stir."""
    ground, rear = board.ground, board.outlook.muster.retreat
    frame = Frame(position(friend.at), compass(rear))
    if most - 1 <= frame.ahead(owner.station) <= most + 1 and abs(frame.right(owner.station)) <= 2:
        return owner.station
    spots = (along(friend.at, rear, steps) for steps in range(most, 0, -1))
    return next((s for s in spots if s in ground and ground.at(s).passable), friend.at)


def _toward_the_guns(board: Board, duty: Duty, owner: Friend) -> Task:
    known = board.outlook.knowledge
    seen = (c for c in board.threats if c.in_sight and not spares(duty.bans, c))
    foe = nearest(seen, owner.at)
    near = foe and distance(foe.at, owner.at) <= _ENGAGING
    if foe and known.hears_guns and (near or not known.gunfire):
        return Attack(Foe(foe.at, foe.looks.kind))
    if known.gunfire:
        return March(Spot(board.ground.clamped(along(owner.at, known.gunfire[0], _TOWARD_GUNS))))
    return Hold()


def _troubling(board: Board, duty: Duty, friend: Friend) -> Foe | None:
    """One who has closed with the friend's troops. One who only threatens does not draw him out."""
    his = [friend.at, *(unit.at for unit in board.outlook.units_of(friend))]
    foes = (c for c in board.threats if any(distance(c.at, at) <= 1 for at in his))
    foe = nearest((c for c in foes if not spares(duty.bans, c)), friend.at)
    return Foe(foe.at, foe.looks.kind) if foe else None


def _before(board: Board, place: Hex) -> Hex:
    """Between a place and the enemy, or the way that he would come, and on this side of water."""
    threat = board.nearest_threat(place)
    front = board.outlook.muster.front
    way = bearing(place, threat.at) if threat and threat.at != place else front
    spot = place
    for steps in range(1, _SCREEN_HEXES + 1):
        further = along(place, way, steps)
        if further not in board.ground or not board.ground.at(further).passable:
            break
        spot = spot if board.ground.at(further).crossing else further
        if board.ground.at(further).crossing:
            break
    return spot
