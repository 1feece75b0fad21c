"""From a unit's aim to its route and formations: what officers do without being told."""

from collections.abc import Sequence, Set

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.intent import Aim, Intent, Stride
from kriegsspiel_server.model.news import Friend
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.routes import Pace, can_enter
from kriegsspiel_shared.rulebook.battle import Formation

_WATCH = 8
"""Troops at rest deploy when an enemy is within this many hexes."""

_UPON_IT = 2

Way = list[tuple[Hex, int]]
"""Each hex of a route, with how many `via` places it reaches."""


def way_through(
    board: Board,
    pace: Pace,
    start: Hex,
    via: Sequence[Hex],
    goal: Hex,
    corridor: Set[Hex] | None = None,
) -> Way:
    way: Way = []
    owed = 0
    for number, stop in enumerate((*via, goal)):
        leg = board.route(pace, way[-1][0] if way else start, stop, corridor)
        way += [(spot, 0) for spot in leg]
        owed += 1 if number < len(via) else 0
        # A place where the unit already stands is reached with its next step.
        if way:
            way[-1], owed = (way[-1][0], way[-1][1] + owed), 0
    return way


def intend(
    board: Board,
    unit: Friend,
    aim: Aim,
    way: Way,
    ordered: Formation | None,
    *,
    retiring: bool = False,
    keeps_station: bool = False,
) -> Intent:
    kind = board.outlook.kind(unit)
    ordered = ordered if ordered in kind.paces else None
    end = way[-1][0] if way else unit.at
    threat = board.nearest_threat(end)
    short = distance(end, aim.goal)
    close = board.gap(end) <= _UPON_IT
    return Intent(
        unit.id,
        aim,
        tuple(Stride(to, _marching(board, unit, to, aim, ordered), passed) for to, passed in way),
        _resting(board, unit, end, aim, ordered),
        face=aim.target or (threat.at if threat and (close or not aim.face) else aim.face),
        retiring=retiring,
        keeps_station=keeps_station,
        no_way=not way and short > (0 if can_enter(board.ground, kind.marching, aim.goal) else 1),
    )


def _marching(
    board: Board, unit: Friend, to: Hex, aim: Aim, ordered: Formation | None
) -> Formation:
    kind = board.outlook.kind(unit)
    if board.ground.at(to).crossing or not kind.paces[ordered or kind.deployed].open:
        return Formation.COLUMN
    if ordered:
        return ordered
    if unit.formation is Formation.SQUARE and _fears_horse(board, unit, unit.at):
        return Formation.SQUARE
    near = board.gap(to) <= board.ground.hexes(board.rules.march.deploy_metres)
    return kind.deployed if near or (aim.charge and kind.mounted) else Formation.COLUMN


def _resting(board: Board, unit: Friend, at: Hex, aim: Aim, ordered: Formation | None) -> Formation:
    kind = board.outlook.kind(unit)
    if board.ground.at(at).crossing:
        return Formation.COLUMN
    if ordered and not (kind.serves_guns and aim.target):
        return ordered
    if not aim.charge and _fears_horse(board, unit, at):
        return Formation.SQUARE
    if (
        aim.target
        or (aim.face and at == aim.goal)
        or board.gap(at) <= _WATCH
        or unit.formation is Formation.SQUARE
    ):
        return kind.deployed
    return unit.formation if at == unit.at else Formation.COLUMN


def _fears_horse(board: Board, unit: Friend, at: Hex) -> bool:
    """Whether cavalry could charge it here, with no infantry near enough to punish a square."""
    terrain = board.ground.at(at)
    if Formation.SQUARE not in board.outlook.kind(unit).paces or terrain.conceals:
        return False
    feared = False
    for threat in board.threats:
        enemy = board.rules.kinds.get(threat.looks.kind or "")
        metres = board.ground.metres(at, threat.at)
        if enemy and threat.in_sight and metres <= enemy.charge_metres:
            if not enemy.mounted:
                return False
            feared = True
    return feared and not terrain.difficult
