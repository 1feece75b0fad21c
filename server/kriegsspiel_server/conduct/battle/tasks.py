"""What each task asks of a group of units."""

from collections.abc import Sequence

from attrs import frozen

from kriegsspiel_server.conduct.battle.advancing import advance, has_room_to_deploy
from kriegsspiel_server.conduct.battle.attacking import emplace, engage
from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.defending import defend
from kriegsspiel_server.conduct.battle.fronts import front_of, key_of
from kriegsspiel_server.conduct.battle.goals import FIGHT, centre_of
from kriegsspiel_server.conduct.battle.intent import Aim
from kriegsspiel_server.conduct.battle.parts import room_near
from kriegsspiel_server.conduct.battle.positions import stations
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Attack, Bombard, Charge, Duty, Spot
from kriegsspiel_shared.geometry.fronts import Frame, Front, heading, middle
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance, position

_PRESSED = 2
_BOUND = 3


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


def _on_a_front(
    board: Board, duty: Duty, front: Front, group: Sequence[Friend]
) -> dict[UnitId, Aim] | None:
    task, posture, key = duty.task, duty.manner.posture, key_of(board, duty, front)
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
        foes = [threat for threat in board.threats if distance(threat.at, centre) <= FIGHT]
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
    back = heading(middle(unit.at for unit in group), position(goal)) if pressed else None
    aims = {}
    for unit in group:
        spot = unit.at
        if back:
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
