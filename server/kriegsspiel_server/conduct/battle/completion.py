"""When a task is done."""

from collections.abc import Sequence

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.fronts import key_of
from kriegsspiel_server.conduct.battle.goals import FIGHT, centre_of, quarry
from kriegsspiel_server.conduct.battle.positions import spread
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Fate, Friend
from kriegsspiel_server.model.orders import Attack, Bombard, Charge, Duty, Foe, Form
from kriegsspiel_shared.geometry.fronts import Front
from kriegsspiel_shared.geometry.hexes import Hex, distance

_CLOSED_UP = 4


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
    key = key_of(board, duty, front)
    if key and not _stands_on(board, key, group, min(distance(u.at, key) for u in group)):
        return False
    if isinstance(duty.task, Attack | Charge):
        seen = [threat.at for threat in board.threats if threat.in_sight]
        ground = [key] if key else front.hexes
        return min(gaps) <= 1 and all(distance(at, spot) > 1 for at in seen for spot in ground)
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


def _is_gone(board: Board, duty: Duty, target: Foe, closest: int) -> bool:
    foe = quarry(board, duty, target)
    if foe is not None:
        return foe not in board.threats
    return duty.quarry is not None or closest <= FIGHT


def _stands_on(board: Board, centre: Hex, group: Sequence[Friend], closest: int) -> bool:
    """Whether the group is on its goal, or as near to it as it can come."""
    if closest == 0 or centre in board.enemy_hexes:
        return closest == 0
    shut_out = not any(board.free(centre, unit, group) for unit in group)
    return shut_out and closest <= spread(len(group))
