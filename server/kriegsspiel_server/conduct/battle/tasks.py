"""What each task asks of a group of units, and when it is done."""

from collections.abc import Sequence

from attrs import evolve, frozen

from kriegsspiel_server.conduct.battle.advancing import advance, has_room_to_deploy
from kriegsspiel_server.conduct.battle.attacking import emplace, engage
from kriegsspiel_server.conduct.battle.believed_map import Board, nearest
from kriegsspiel_server.conduct.battle.defending import defend
from kriegsspiel_server.conduct.battle.fronts import front_for, is_settled
from kriegsspiel_server.conduct.battle.intent import Aim
from kriegsspiel_server.conduct.battle.parts import room_near
from kriegsspiel_server.conduct.battle.positions import spread, stations
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Contact, Fate, Friend
from kriegsspiel_server.model.orders import Attack, Bombard, Charge, Duty, Foe, Form, Spot
from kriegsspiel_shared.geometry.fronts import Frame, Front, heading, middle
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance, position
from kriegsspiel_shared.geometry.routes import find_route, nearby

_FIGHT = 2
"""Enemies within this many hexes of an attack's object are part of it."""
_CLOSED_UP = 4
_CLEAR = 5
_PRESSED = 2
_BOUND = 3
_CHASE = 4
"""Enemy troops are followed if they turn up within this many hexes of where they were."""


@frozen
class Disposition:
    centre: Hex | None
    """None when everyone keeps his own station."""
    aims: dict[UnitId, Aim]


def dispose(board: Board, duty: Duty, group: Sequence[Friend]) -> Disposition:
    """Here and below, the duty's task has been simplified by `task_expansion.plainly`."""
    task, centre = duty.task, centre_of(board, duty)
    if centre is None:
        aims = {unit.id: Aim(_own_station(board, unit, group)) for unit in group}
        return Disposition(None, aims)
    front = front_of(board, duty, group)
    if front and (in_line := _on_a_front(board, duty, front, group)):
        return Disposition(front.centre, in_line)
    match task:
        case orders.Delay():
            return Disposition(None, _delay(board, centre, group))
        case orders.Pin():
            aims = _pin(board, centre, group)
        case Bombard():
            aims = _bombard(board, centre, group, blind=isinstance(task.target, Spot))
        case Attack() | Charge() if not duty.done:
            aims = _attack(board, centre, group, at_once=isinstance(task, Charge))
        case orders.Defend() | Attack() | Charge() if centre in board.enemy_hexes:
            aims = _attack(board, centre, group, at_once=False)
        case orders.Defend() | Attack() | Charge():
            aims = _stand(board, centre, group, cover=True)
        case _:
            aims = _stand(board, centre, group, cover=False)
    return Disposition(centre, aims)


def front_of(board: Board, duty: Duty, group: Sequence[Friend]) -> Front | None:
    """He keeps the one that he has chosen, once he is on it or the enemy is near it."""
    task, me = duty.task, board.outlook.me
    if isinstance(task, Attack | Charge | orders.Pin) and isinstance(task.target, Foe):
        at = centre_of(board, duty)
        return (
            front_for(board, me, group, evolve(task, target=Spot(at)), duty.manner) if at else None
        )
    if isinstance(task, orders.Defend):
        task = task if task.to and task.to.line else evolve(task, to=_named(board, duty))
    if duty.front and is_settled(board, duty, duty.front, group):
        return duty.front
    return front_for(board, me, group, task, duty.manner)


def _named(board: Board, duty: Duty) -> Spot:
    assert isinstance(duty.task, orders.Defend)
    return Spot(centre_of(board, duty) or duty.origin, duty.task.to.name if duty.task.to else None)


def _key(board: Board, duty: Duty, front: Front) -> Hex | None:
    """The hex that the order is about, or else an objective or a village on the front."""
    ground, aim = board.ground, _spot_of(duty)
    if (not aim or not aim.line) and (centre := centre_of(board, duty)) in front.hexes:
        return centre
    near = {spot for each in front.hexes for spot in disc(each, 1)}
    places = (place for place in ground.places if place.at in near)
    worth = (p for p in places if p.points or ground.at(p.at).stronghold)
    return next((p.at for p in sorted(worth, key=lambda place: -place.points)), None)


def _spot_of(duty: Duty) -> Spot | None:
    task = duty.task
    aim = task.target if isinstance(task, orders.Aimed) else getattr(task, "to", None)
    return aim if isinstance(aim, Spot) else None


def _on_a_front(
    board: Board, duty: Duty, front: Front, group: Sequence[Friend]
) -> dict[UnitId, Aim] | None:
    task, posture, key = duty.task, duty.manner.posture, _key(board, duty, front)
    if key and board.held_by_others(key, group):
        key = None
    pins = isinstance(task, orders.Pin)
    if not (pins or (isinstance(task, Attack | Charge) and not duty.done)):
        fights = not isinstance(task, orders.March | orders.Withdraw | orders.Screen)
        return defend(board, front, group, posture, key, fights=fights)
    on_the_way = isinstance(task, orders.Going) and any(u.waypoints < len(task.via) for u in group)
    if on_the_way or not has_room_to_deploy(board, front, group):
        return None
    return advance(board, front, group, posture, key, at_once=isinstance(task, Charge), pins=pins)


def is_done(board: Board, duty: Duty, group: Sequence[Friend]) -> bool:
    task, centre = duty.task, centre_of(board, duty)
    if centre is None or not isinstance(task, orders.Going):
        return True
    if falls_short(duty, group, centre):
        return True
    if any(unit.waypoints < len(task.via) for unit in group):
        return False
    closest = min((distance(unit.at, centre) for unit in group), default=0)
    front, at_troops = duty.front, isinstance(getattr(task, "target", None), Foe)
    if front and not at_troops and not isinstance(task, orders.Pin | orders.Delay):
        return _holds(board, duty, front, group)
    match task:
        case orders.Pin():
            return False
        case orders.Delay():
            return closest <= 1
        case Bombard():
            followed = not all(isinstance(t, Form) for t in duty.tasks[duty.step + 1 :])
            if followed and duty.pulses >= board.rules.fire.bombard_pulses:
                return True
            return isinstance(task.target, Foe) and _is_gone(board, duty, task.target, closest)
        case Attack() | Charge():
            if isinstance(task.target, Foe):
                return _is_gone(board, duty, task.target, closest)
            return not board.is_exposed(centre) and _stands_on(board, centre, group, closest)
        case _:
            closed_up = all(distance(unit.at, centre) <= spread(len(group)) for unit in group)
            return closed_up and _stands_on(board, centre, group, closest)


def _holds(board: Board, duty: Duty, front: Front, group: Sequence[Friend]) -> bool:
    """Whether he has come up to his front, or in an attack, has cleared it."""
    gaps = [min(distance(unit.at, spot) for spot in front.hexes) for unit in group]
    key = _key(board, duty, front)
    if key and not _stands_on(board, key, group, min(distance(u.at, key) for u in group)):
        return False
    if isinstance(duty.task, Attack | Charge):
        return min(gaps) <= 1 and not any(map(board.is_exposed, [key] if key else front.hexes))
    return min(gaps) <= 1 and max(gaps) <= _CLOSED_UP


def falls_short(duty: Duty, group: Sequence[Friend], centre: Hex) -> bool:
    """Some can find no way on, and the rest are there or are tied to them by the radius."""
    if isinstance(duty.task, Bombard) or all(unit.snag is not Fate.NO_WAY for unit in group):
        return False
    return all(
        unit.snag in (Fate.NO_WAY, Fate.AT_RADIUS, Fate.HOLDS_BACK)
        or distance(unit.at, centre) <= spread(len(group))
        for unit in group
    )


def centre_of(board: Board, duty: Duty) -> Hex | None:
    """The hex that the present task is about."""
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


def _is_gone(board: Board, duty: Duty, target: Foe, closest: int) -> bool:
    foe = quarry(board, duty, target)
    if foe is not None:
        return foe not in board.threats
    return duty.quarry is not None or closest <= _FIGHT


def _stands_on(board: Board, centre: Hex, group: Sequence[Friend], closest: int) -> bool:
    """Whether the group is on its goal, or as near to it as it can come."""
    if closest == 0 or centre in board.enemy_hexes:
        return closest == 0
    shut_out = not any(board.free(centre, unit, group) for unit in group)
    return shut_out and closest <= spread(len(group))


def _own_station(board: Board, unit: Friend, group: Sequence[Friend]) -> Hex:
    return board.claim(unit.station if board.free(unit.station, unit, group) else unit.at, unit)


def _stand(
    board: Board, centre: Hex, group: Sequence[Friend], *, cover: bool, take_centre: bool = True
) -> dict[UnitId, Aim]:
    chosen = stations(board, centre, group, cover=cover, take_centre=take_centre)
    return {unit: Aim(spot) for unit, spot in chosen.items()}


def _attack(
    board: Board, centre: Hex, group: Sequence[Friend], *, at_once: bool
) -> dict[UnitId, Aim]:
    foes = [enemy for enemy in board.outlook.enemies if enemy.at == centre]
    aims: dict[UnitId, Aim] = {}
    bodies = [unit for unit in group if board.outlook.kind(unit).fills_hex]
    if not foes:
        foes = [threat for threat in board.threats if distance(threat.at, centre) <= _FIGHT]
        if not foes:
            # Until the ground is won, the guns cover the advance from behind.
            for unit in group if bodies else ():
                if board.outlook.kind(unit).serves_guns:
                    aims[unit.id] = emplace(board, unit, centre, blind=False)
            return aims | _stand(board, centre, [u for u in group if u.id not in aims], cover=True)
        if bodies:
            first = min(bodies, key=lambda unit: distance(unit.at, centre))
            if board.free(centre, first, [first]):
                aims[first.id] = Aim(board.claim(centre, first))
    for unit in sorted(group, key=lambda unit: distance(unit.at, centre)):
        if unit.id not in aims and (aim := engage(board, unit, foes, at_once=at_once)):
            aims[unit.id] = aim
    in_support = [unit for unit in group if unit.id not in aims]
    return aims | _stand(board, centre, in_support, cover=False, take_centre=False)


def _delay(board: Board, goal: Hex, group: Sequence[Friend]) -> dict[UnitId, Aim]:
    """They stand and fire until the enemy is about to close, and then all go back a bound."""
    pressed = any(board.gap(unit.at) <= _PRESSED for unit in group)
    back = heading(middle(unit.at for unit in group), position(goal))
    aims = {}
    for unit in group:
        spot = unit.at
        if pressed and back:
            spot = Frame(position(unit.at), back).hex(0, min(_BOUND, distance(unit.at, goal)))
            spot = room_near(board, spot, unit, group)
        aims[unit.id] = Aim(spot, retires=pressed)
    return aims


def _pin(board: Board, target: Hex, group: Sequence[Friend]) -> dict[UnitId, Aim]:
    """For one unit, or across water: the guns fire, and the rest show themselves."""
    guns = [unit for unit in group if board.outlook.kind(unit).serves_guns]
    aims = {unit.id: emplace(board, unit, target, blind=False) for unit in guns}
    for unit in (unit for unit in group if unit not in guns):
        short = min(disc(target, _PRESSED + 1), key=lambda spot: distance(spot, unit.at))
        aims[unit.id] = Aim(room_near(board, short, unit, group))
    return aims


def _bombard(
    board: Board, target: Hex, group: Sequence[Friend], *, blind: bool
) -> dict[UnitId, Aim]:
    aims = {
        unit.id: emplace(board, unit, target, blind=blind)
        for unit in group
        if board.outlook.kind(unit).serves_guns
    }
    escort = [unit for unit in group if unit.id not in aims]
    if not aims:
        return {unit.id: Aim(_own_station(board, unit, group)) for unit in escort}
    return aims | _stand(board, next(iter(aims.values())).goal, escort, cover=True)
