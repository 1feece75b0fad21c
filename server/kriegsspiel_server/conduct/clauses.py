"""The finer points of an order: its conditions, and the tasks that come down to plainer ones."""

from collections.abc import Sequence

from attrs import evolve

from kriegsspiel_server.conduct.board import Board, nearest
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import (
    Arrives,
    Condition,
    Holds,
    Loses,
    Omen,
    Senses,
    Strikes,
)
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Attack, Duty, Foe, Hold, March, Spot, Stance, Task
from kriegsspiel_shared.hexes import Hex, along, bearing, distance

_THERE = 2
_SUPPORTING = 4
"""An enemy within this many hexes of a friend is his supporter's business too."""
_ENGAGING = 4
_SCREEN_HEXES = 3
_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}


def is_met(board: Board, condition: Condition, owner: Friend) -> bool:
    outlook = board.outlook
    units = outlook.units_of(owner) or [owner]
    match condition:
        case Senses(Omen.GUNS):
            return outlook.knowledge.hears_guns
        case Senses(Omen.CONTACT):
            reach = board.ground.hexes(board.rules.sight.arm_metres)
            seen = [threat.at for threat in board.threats if threat.in_sight]
            return any(distance(unit.at, spot) <= reach for unit in units for spot in seen)
        case Senses():
            return any(unit.fighting for unit in units)
        case Loses(percent):
            men = sum(unit.full_strength for unit in units)
            return 100 * (men - sum(unit.strength for unit in units)) > percent * men
        case Strikes(time):
            return outlook.clock >= time
        case Arrives(unit, at):
            friend = outlook.friends[unit]
            near = (
                distance(friend.at, at) <= _THERE
                if at
                else distance(friend.at, owner.at) <= 2 * _THERE
            )
            return near and friend.presence is Presence.PRESENT
        case Holds(at, _, ours):
            place = board.ground.named.get(at)
            holding = outlook.knowledge.holdings.get(place.name) if place else None
            if at in board.enemy_hexes or holding:
                return ours == (
                    at not in board.enemy_hexes
                    and holding is not None
                    and outlook.is_ours(holding.side)
                )
            return ours and any(f.at == at and f.strength for f in outlook.friends.values())


def stance_of(duty: Duty) -> Stance | None:
    """Scouts and screens keep out of fights unless they are told otherwise."""
    light = isinstance(duty.task, orders.Scout | orders.Screen)
    fights = isinstance(duty.task, Attack | orders.Charge | orders.Pursue)
    stance = duty.manner.stance or (Stance.AVOID if light else None)
    return None if fights else stance


def plainly(board: Board, duty: Duty, owner: Friend, units: Sequence[Friend]) -> Duty:
    """The same duty, with its present task put as a march, an attack or the like."""
    if not duty.tasks:
        return duty
    task = _plain_task(board, duty, owner)
    if stance_of(duty) is Stance.ENGAGE and not isinstance(task, Attack | orders.Withdraw):
        seen = [
            c
            for c in board.threats
            if c.in_sight and any(distance(c.at, u.at) <= _ENGAGING for u in units)
        ]
        if foe := nearest(seen, owner.at):
            return evolve(
                duty, tasks=(Attack(Foe(foe.at, foe.looks.kind)),), step=0, done=False, quarry=None
            )
    if task is duty.task:
        return duty
    return evolve(duty, tasks=(*duty.tasks[: duty.step], task, *duty.tasks[duty.step + 1 :]))


def _plain_task(board: Board, duty: Duty, owner: Friend) -> Task:
    outlook, task = board.outlook, duty.task
    if isinstance(task, orders.GoingTo) and task.to and (shift := task.to.shift):
        task = evolve(task, to=Spot(shift.end(board.ground, duty.origin)))
    match task:
        case orders.Join() if duty.done:
            return Hold()
        case orders.Support(unit) if foe := _troubling(board, outlook.friends[unit]):
            return Attack(foe, task.via)
        case orders.Join(unit) | orders.Support(unit):
            return March(Spot(outlook.friends[unit].at), task.via)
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
        case orders.Detach():
            return Hold()
        case _:
            return task


def _troubling(board: Board, friend: Friend) -> Foe | None:
    foe = board.nearest_threat(friend.at)
    return (
        Foe(foe.at, foe.looks.kind) if foe and distance(foe.at, friend.at) <= _SUPPORTING else None
    )


def _before(board: Board, place: Hex) -> Hex:
    """Between a place and the enemy, or the way that he would come, and on this side of water."""
    threat = board.nearest_threat(place)
    front = _OPPOSITE[board.outlook.muster.retreat]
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
