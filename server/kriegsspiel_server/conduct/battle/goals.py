"""The hex that a task is about."""

from kriegsspiel_server.conduct.battle.believed_map import Board, nearest
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Contact
from kriegsspiel_server.model.orders import Attack, Bombard, Charge, Duty, Foe, Spot
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.routes import find_route, nearby

FIGHT = 2
"""Enemies within this many hexes of an attack's object are part of it."""
_CLEAR = 5
_CHASE = 4
"""Enemy troops are followed if they turn up within this many hexes of where they were."""


def centre_of(board: Board, duty: Duty) -> Hex | None:
    match task := duty.task:
        case orders.Delay(None):
            return board.ground.edge(duty.origin, board.outlook.muster.retreat)
        case orders.Withdraw(None):
            return rearward(board, duty.origin, board.rules.march.withdraw_metres)
        case orders.Defend(None):
            return duty.origin
        case orders.March() | orders.Withdraw() | orders.Defend() | orders.Delay():
            assert task.to is not None
            return _near_bank(board, duty, task.to.at)
        case Attack() | Charge() | Bombard() | orders.Pin():
            if isinstance(task.target, Spot):
                return task.target.at
            if duty.done:
                return None
            foe = quarry(board, duty, task.target)
            return foe.at if foe else duty.quarry or task.target.at
        case _:
            return None


def quarry(board: Board, duty: Duty, target: Foe) -> Contact | None:
    """The contact that he takes to be the enemy in his order."""
    last = duty.quarry or target.at
    if last is None:
        fitting = (c for c in board.threats if target.kind in (None, c.looks.kind))
        return nearest(fitting, duty.origin)
    likely = (
        contact
        for contact in board.outlook.enemies
        if distance(contact.at, last) <= _CHASE
        and (target.kind is None or contact.looks.kind in (None, target.kind))
    )
    return nearest(likely, last)


def rearward(board: Board, start: Hex, metres: int) -> Hex:
    """So far back along the way to the side's own edge of the map, and not on a bridge. If that
    would bring him nearer to an enemy, he goes off to one side."""
    outlook, ground = board.outlook, board.ground
    edge = ground.edge(start, outlook.muster.retreat)
    way = board.route(outlook.rules.post.courier, start, edge)
    beyond = way[max(1, ground.hexes(metres)) - 1 :]
    back = next((spot for spot in beyond if not ground.at(spot).crossing), (start, *way)[-1])
    if board.gap(back) >= min(_CLEAR, board.gap(start)):
        return back
    near = nearby(ground, outlook.rules.post.courier, start, max(1, ground.hexes(metres)))
    clear = (spot for spot in near if not ground.at(spot).crossing)
    far_enough = board.gap(start) + 1
    return max(
        clear, key=lambda s: (min(board.gap(s), far_enough), -distance(s, edge)), default=back
    )


def _near_bank(board: Board, duty: Duty, goal: Hex) -> Hex:
    """Troops sent to a bridge halt before it, unless it is itself an objective."""
    ground = board.ground
    place = ground.named.get(goal)
    if not ground.at(goal).crossing or (place and place.points):
        return goal
    via = duty.task.via if isinstance(duty.task, orders.Going) else ()
    start = via[-1].at if via else duty.origin
    way = (start, *find_route(ground, board.rules.post.courier, start, goal))
    bank = next((spot for spot in reversed(way) if not ground.at(spot).crossing), None)
    return bank or rearward(board, goal, ground.hex_metres)
