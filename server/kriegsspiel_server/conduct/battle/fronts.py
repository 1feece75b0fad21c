"""Choosing the front on which a command is to stand, or which it is to attack."""

from collections.abc import Sequence
from math import ceil

from attrs import evolve

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.goals import centre_of
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Attack, Charge, Duty, Foe, Manner, Spot, Task
from kriegsspiel_shared.geometry.fronts import Frame, Front, Vector, dot, heading, middle, traced
from kriegsspiel_shared.geometry.hexes import Hex, compass, disc, distance, hex_at, position, turned

MEN_A_METRE = 5
"""What a leader aims at, if the width is left to him."""
_IN_AN_ATTACK = 7
WIDEST_STEP = 3
"""In hexes, from one unit of a line to the next. Between them they still cover the ground."""
_FAR_OFF = 40
_NEAR = 7
_WATCHED = 12
"""Enemies within so many hexes settle which way a front faces."""
_SLANTS = (0.0, -0.5, 0.5)
"""How far a leader will turn his front to suit the ground: hexes forward for each to the right."""


def bodies_of(board: Board, units: Sequence[Friend]) -> list[Friend]:
    """Those that make a line: the foot, or if there is none, the horse."""
    kind = board.outlook.kind
    bodies = [unit for unit in units if kind(unit).fills_hex]
    return [unit for unit in bodies if not kind(unit).mounted] or bodies


def widest(board: Board, leader: Friend, units: Sequence[Friend]) -> int:
    """The most hexes that a command can cover, by its leader's radius and its numbers."""
    return min(2 * board.outlook.radius(leader) + 1, WIDEST_STEP * len(bodies_of(board, units)))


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
    elif isinstance(task, orders.March) and duty.done and not task.to.line:
        at = centre_of(board, duty) or task.to.at
        # He has arrived, and the enemy is near.
        task = orders.Defend(Spot(at, task.to.name)) if board.gap(at) <= _WATCHED else task
    if duty.front and _is_settled(board, duty, duty.front, group):
        return duty.front
    return front_for(board, me, group, task, duty.manner)


def _named(board: Board, duty: Duty) -> Spot:
    assert isinstance(duty.task, orders.Defend)
    return Spot(centre_of(board, duty) or duty.origin, duty.task.to.name if duty.task.to else None)


def key_of(board: Board, duty: Duty, front: Front) -> Hex | None:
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


def front_for(
    board: Board, leader: Friend, units: Sequence[Friend], task: Task, manner: Manner
) -> Front | None:
    """None for a task that is not done on a front, and for troops too few to make one."""
    attacks = isinstance(task, Attack | Charge | orders.Pin)
    if isinstance(task, Attack | Charge | orders.Pin):
        aim = task.target if isinstance(task.target, Spot) else None
    elif isinstance(task, orders.Defend):
        aim = task.to or Spot(leader.at)
    else:
        aim = task.to if isinstance(task, orders.GoingTo) and task.to and task.to.line else None
    bodies = bodies_of(board, units)
    if aim is None or not bodies or not (bodies[1:] or aim.line):
        return None
    via = task.via if isinstance(task, orders.Going) else ()
    start = position(via[-1].at) if via else middle(unit.at for unit in bodies)
    forward = heading(start, position(aim.at)) if attacks else None
    forward = forward or _facing(board, aim.at, manner)
    if aim.line:
        return _along(board, traced(aim.line), forward)
    men = sum(unit.strength for unit in units)
    wanted = ceil(men / (_IN_AN_ATTACK if attacks else MEN_A_METRE) / board.ground.hex_metres)
    width = max(1, min(wanted, widest(board, leader, units)))
    place = board.ground.by_name.get(aim.name or "")
    if place and (course := board.ground.course(place))[1:]:
        return _along(
            board, _stretch(course, place.at if place.points else None, bodies, width), forward
        )
    at = aim.at if attacks else _beside_friends(board, aim.at, forward, width, units)
    return _about(board, at, forward, width, adapts=not attacks and not manner.facing)


def _beside_friends(
    board: Board, at: Hex, forward: Vector, width: int, units: Sequence[Friend]
) -> Hex:
    """If another command holds the place already, he prolongs its line on his own side."""
    if not board.held_by_others(at, units):
        return at
    frame = Frame(position(at), forward)
    side = 1 if sum(frame.right(unit.at) for unit in units) >= 0 else -1
    along = (frame.hex(side * n, 0) for n in range(_NEAR))
    held = [
        n for n, s in enumerate(along) if any(board.held_by_others(o, units) for o in disc(s, 1))
    ]
    spot = frame.hex(side * (max(held) + 1 + width // 2), 0)
    return spot if spot in board.ground and board.ground.at(spot).passable else at


def _is_settled(board: Board, duty: Duty, front: Front, units: Sequence[Friend]) -> bool:
    """A defender changes front only for an enemy who is all on one flank, or behind him."""
    frame = front.frame
    near = [threat.at for threat in board.threats if distance(threat.at, front.centre) <= _NEAR]
    if isinstance(duty.task, Attack | Charge | orders.Pin) and not duty.done:
        return any(distance(unit.at, front.centre) <= _NEAR for unit in units)
    turned_out = near and all(frame.ahead(at) < 0.3 * abs(frame.right(at)) for at in near)
    return bool(duty.done or near) and not (turned_out and not duty.manner.facing)


def _facing(board: Board, at: Hex, manner: Manner) -> Vector:
    """As he is told, or else toward the enemy, or else the way that the army faces."""
    if manner.facing:
        return compass(manner.facing)
    usual = compass(turned(board.outlook.muster.retreat, 2))
    near = [threat.at for threat in board.threats if distance(threat.at, at) <= _WATCHED]
    seen = heading(position(at), middle(near)) if near else None
    return usual if seen is None or dot(seen, usual) > 0.7 else seen


def _along(board: Board, hexes: Sequence[Hex], forward: Vector) -> Front:
    """It faces square to its ends, on the side that is nearer to `forward`."""
    hexes = [spot for spot in hexes if spot in board.ground]
    east, south = heading(position(hexes[0]), position(hexes[-1])) or (-forward[1], forward[0])
    if dot((south, -east), forward) < 0:
        hexes, east, south = hexes[::-1], -east, -south
    return Front(tuple(hexes), Frame(middle(hexes), (south, -east)).hex(0, _FAR_OFF))


def _stretch(
    course: Sequence[Hex], key: Hex | None, bodies: Sequence[Friend], width: int
) -> Sequence[Hex]:
    """The part of a long place that he can hold: that about its points, or else the nearest."""
    main = key or hex_at(*middle(unit.at for unit in bodies))
    nearest = min(range(len(course)), key=lambda n: distance(course[n], main))
    first = max(0, min(nearest - width // 2, len(course) - width))
    return course[first : first + width]


def _about(board: Board, at: Hex, forward: Vector, width: int, *, adapts: bool) -> Front:
    """Across the enemy's bearing, and along a crest, a bank or the edge of a wood if it can."""
    frame, half = Frame(position(at), forward), (width - 1) / 2
    lines = (
        traced((frame.hex(-half, -half * slant), at, frame.hex(half, half * slant)))
        for slant in (_SLANTS if adapts else _SLANTS[:1])
    )
    best = max(lines, key=lambda line: sum(_worth(board, frame, spot) for spot in line) // 2)
    return _along(board, best, forward)


def _worth(board: Board, frame: Frame, spot: Hex) -> int:
    ground = board.ground
    if spot not in ground or not ground.at(spot).passable:
        return -2
    before = [s for s in disc(spot, 1) if s in ground and frame.ahead(s) > frame.ahead(spot) + 0.4]
    commands = any(
        ground.level(s) < ground.level(spot) or not ground.at(s).passable for s in before
    )
    return commands or min(1, ground.at(spot).cover)
