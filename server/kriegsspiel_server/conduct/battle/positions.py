"""Choosing where each unit of a group, and its leader, should stand."""

from collections.abc import Sequence
from functools import cache

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.routes import can_enter, nearby


def spread(units: int) -> int:
    """How many hexes out from its centre a group of this size may need."""
    return 2 + units // 8


def stations(
    board: Board, centre: Hex, group: Sequence[Friend], *, cover: bool, take_centre: bool = True
) -> dict[UnitId, Hex]:
    """One unit on the centre, and the rest as close about it as the ground allows."""
    ground, kind = board.ground, board.outlook.kind
    chosen: dict[UnitId, Hex] = {}
    able = [unit for unit in group if can_enter(ground, kind(unit).marching, centre)]
    if take_centre and able and not _taken(board, centre, able, group):
        first = min(
            able, key=lambda u: (not kind(u).fills_hex, kind(u).mounted, distance(u.at, centre))
        )
        chosen[first.id] = board.claim(centre, first)
    for unit in sorted(group, key=lambda unit: distance(unit.at, centre)):
        if unit.id not in chosen:
            chosen[unit.id] = board.claim(_station(board, centre, unit, group, cover), unit)
    return chosen


def _taken(board: Board, centre: Hex, able: Sequence[Friend], group: Sequence[Friend]) -> bool:
    bodies = any(board.outlook.kind(unit).fills_hex for unit in able)
    return bodies and (centre in board.claimed or board.held_by_others(centre, group))


def _station(board: Board, centre: Hex, unit: Friend, group: Sequence[Friend], cover: bool) -> Hex:
    ground, kind = board.ground, board.outlook.kind(unit)
    foot = kind.fills_hex and not kind.mounted
    steps = nearby(ground, kind.marching, centre, spread(len(group)) + 1)

    def fault(spot: Hex) -> tuple[int, ...]:
        terrain = ground.at(spot)
        return (
            terrain.hazard is not None,
            terrain.crossing,
            not foot and board.is_exposed(spot),
            max(1, steps[spot]),
            (-terrain.cover if cover else 0) if foot else terrain.conceals or terrain.difficult,
            -ground.level(spot) if cover else 0,
            distance(unit.at, spot),
        )

    free = (spot for spot in steps if board.free(spot, unit, group))
    return min(free, key=fault, default=centre)


def leader_post(board: Board, leader: Friend, anchor: Hex, goals: Sequence[Hex]) -> Hex:
    """The hex nearest the anchor from which his units are in his radius, and he is not exposed."""
    if not goals:
        return anchor
    radius = board.outlook.radius(leader)

    @cache
    def fault(spot: Hex) -> tuple[int, bool]:
        unsafe = board.is_exposed(spot) or board.ground.at(spot).hazard is not None
        return max(0, *[distance(spot, goal) - radius for goal in goals]), unsafe

    if fault(anchor) == (0, False):
        return anchor
    # Troops who are to stop well short of the anchor cannot be led from near it.
    among = min(goals, key=lambda spot: max(distance(spot, goal) for goal in goals))
    posts = []
    for centre in (anchor, among):
        steps = nearby(board.ground, board.outlook.kind(leader).marching, centre, radius)
        handiest = sorted(steps, key=lambda spot: distance(leader.at, spot) + steps[spot])
        if sound := next((spot for spot in handiest if fault(spot) == (0, False)), None):
            return sound
        posts += handiest
    return min(posts, key=fault)
