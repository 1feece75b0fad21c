"""Attacking on a front: the line deploys, goes forward abreast, and closes together."""

from collections.abc import Sequence

from kriegsspiel_server.conduct.battle.attacking import emplace, engage
from kriegsspiel_server.conduct.battle.believed_map import Board, nearest
from kriegsspiel_server.conduct.battle.intent import Aim
from kriegsspiel_server.conduct.battle.parts import (
    SECOND_LINE,
    behind_the_line,
    matched,
    open_flanks,
    parts_of,
    posts_on,
    room_near,
)
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.model.orders import Posture
from kriegsspiel_shared.geometry.fronts import Front, middle
from kriegsspiel_shared.geometry.hexes import Hex, distance, hex_at, straight

_DEPLOYS_AT = 7
"""In hexes from the objective, or from an enemy who stands before it."""
_BEYOND = 2.5
"""Enemies so many hexes beyond or beside the objective are part of it."""
_WHEEL = 4
_GUARDED = 3
_STAND_OFF = 2
_LEAST_BOUND = 2
"""A unit that is one hex from its place does not stir."""
_STRAGGLING = 4
"""The line does not wait for one who is so many hexes behind its foremost."""


def has_room_to_deploy(board: Board, front: Front, group: Sequence[Friend]) -> bool:
    """Not if water or a wall lies between. They must then go in as they come. A bridge over a
    brook that can be waded is no hindrance."""
    ground = board.ground
    way = straight(hex_at(*middle(unit.at for unit in group)), front.centre)
    bridges = (spot for spot in way if spot in ground and ground.at(spot).crossing)
    way = (*way, *(beside for bridge in bridges for beside in ground.around(bridge)))
    return all(spot in ground and ground.at(spot).passable for spot in way)


def advance(
    board: Board,
    front: Front,
    group: Sequence[Friend],
    posture: Posture,
    key: Hex | None,
    *,
    at_once: bool = False,
    pins: bool = False,
) -> dict[UnitId, Aim]:
    """`key` is a hex that must be taken. One who `pins` stays out of musket shot."""
    return _Advance(board, front, group, posture, key).aims(at_once, pins)


class _Advance:
    def __init__(
        self, board: Board, front: Front, group: Sequence[Friend], posture: Posture, key: Hex | None
    ) -> None:
        self.board, self.front, self.frame, self.group = board, front, front.frame, group
        self.posture, self.key = posture, key
        self.parts = parts_of(board, front, group, posture, attacks=True)
        frame = self.frame
        half = max(abs(frame.right(end)) for end in (front.hexes[0], front.hexes[-1]))
        rear = min(frame.ahead(unit.at) for unit in group)
        self.foes = [
            enemy
            for enemy in board.outlook.enemies
            if (enemy in board.threats or enemy.at == key)
            and abs(frame.right(enemy.at)) <= half + _BEYOND
            and rear - 1 <= frame.ahead(enemy.at) <= _BEYOND
        ]

    def aims(self, at_once: bool, pins: bool) -> dict[UnitId, Aim]:
        board, front, frame, parts = self.board, self.front, self.frame, self.parts
        bound = self._bound(pins)
        posts = posts_on(front, len(parts.first), self.key)
        line = list(zip(matched(front, parts.first, posts), posts, strict=True))
        aims: dict[UnitId, Aim] = {}
        for unit, post in sorted(line, key=lambda each: board.gap(each[0].at)):
            aim = None if pins else self._closing(unit, post, bound, at_once)
            aims[unit.id] = aim or self._in_lane(unit, post, bound, pins)
        near = [frame.ahead(aim.goal) for aim in aims.values()]
        depth = -min(near, default=min(bound, self._nearest_enemy() - 1))
        for unit in parts.guns:
            foe = nearest(self.foes, unit.at)
            in_range = foe and frame.ahead(foe.at) + depth <= _DEPLOYS_AT - 2
            if foe and in_range:
                aims[unit.id] = emplace(board, unit, foe.at, blind=foe.in_sight)
        for unit in () if pins else (*parts.horse, *parts.second):
            if aim := self._joining_in(unit, at_once):
                aims[unit.id] = aim
        horse = [unit for unit in parts.horse if unit.id not in aims]
        for unit, side in zip(horse, open_flanks(board, front, self.group), strict=False):
            spot = frame.hex(frame.right(front.hexes[-1 if side > 0 else 0]), -depth - 1.5)
            aims[unit.id] = Aim(room_near(board, spot, unit, self.group))
        rows = ((parts.guns, 1), (parts.second, SECOND_LINE), ((*horse, *parts.resting), 3))
        for units, behind in rows:
            waiting = [unit for unit in units if unit.id not in aims]
            spots = behind_the_line(board, front, waiting, self.group, depth + behind)
            aims |= {unit: Aim(spot) for unit, spot in spots.items()}
        return aims

    def _nearest_enemy(self) -> float:
        return min((self.frame.ahead(foe.at) for foe in self.foes), default=0)

    def _bound(self, pins: bool) -> float:
        """How far the line is to get in this pulse, in hexes from the objective. It is 0 there."""
        board, frame, first = self.board, self.frame, self.parts.first
        bodies = (foe.at for foe in self.foes if not board.is_guns(foe))
        limit = min(0, min(map(frame.ahead, bodies), default=0) - _STAND_OFF) if pins else 0
        if not first:
            return min(limit, max(frame.ahead(unit.at) for unit in self.group))
        foremost = max(frame.ahead(unit.at) for unit in first)
        moving = [frame.ahead(u.at) for u in first if not (u.snag or board.is_exposed(u.at))]
        last = min((each for each in moving if each >= foremost - _STRAGGLING), default=foremost)
        kind = board.outlook.kind(first[0])
        step = max(_LEAST_BOUND, board.ground.hexes(kind.marching.open))
        bound = max(last + step, min(0, self._nearest_enemy()) - _DEPLOYS_AT)
        if (friend := board.outlook.friends.get(self.posture.abreast_of or "")) is not None:
            bound = min(bound, max(foremost, frame.ahead(friend.at) + step))
        return min(limit, bound)

    def _closing(self, unit: Friend, post: Hex, bound: float, at_once: bool) -> Aim | None:
        """At the enemy in his lane, or once the lane is clear, at the flank of the next."""
        board, frame = self.board, self.frame
        lane = frame.right(post)
        empty = post == self.key and board.free(post, unit, self.group)
        if empty and distance(unit.at, post) <= 2:
            return Aim(board.claim(post, unit))
        reached = [
            f for f in self.foes if frame.ahead(f.at) <= max(bound, frame.ahead(unit.at)) + 2
        ]
        his = [foe for foe in reached if abs(frame.right(foe.at) - lane) <= 1.6]
        level = frame.ahead(unit.at) >= self._nearest_enemy() - 2
        if not his and level and not empty:
            near = (foe for foe in reached if distance(foe.at, unit.at) <= _WHEEL)
            rides = board.outlook.kind(unit).mounted
            his = [foe for foe in near if rides or not board.as_horse(foe)]
        his = his or [threat for threat in board.threats if distance(threat.at, unit.at) == 1]
        return engage(board, unit, his, at_once=at_once) if his else None

    def _in_lane(self, unit: Friend, post: Hex, bound: float, pins: bool) -> Aim:
        board, frame = self.board, self.frame
        if bound >= 0 and not pins and board.free(post, unit, self.group):
            return Aim(board.claim(post, unit))
        ahead = bound if pins else min(0, max(bound, frame.ahead(unit.at)))
        spot = frame.hex(frame.right(post), frame.ahead(post) + ahead)
        deploys = bound >= min(0, self._nearest_enemy()) - _DEPLOYS_AT + 2
        face = frame.hex(frame.right(post), 40) if deploys and self.foes else None
        return Aim(room_near(board, spot, unit, self.group), face=face)

    def _joining_in(self, unit: Friend, at_once: bool) -> Aim | None:
        """Horse charge at a fair chance. The second line goes at those who have got round,
        and at an open flank."""
        board, frame = self.board, self.frame
        mounted = board.outlook.kind(unit).mounted
        near: list[Contact] = [t for t in board.threats if distance(t.at, unit.at) <= _WHEEL]
        if not (mounted or at_once):
            near = [
                t
                for t in near
                if frame.ahead(t.at) <= frame.ahead(unit.at) + 1 or self._is_alone(t)
            ]
        claimed = set(board.claimed)
        aim = engage(board, unit, near, at_once=at_once) if near else None
        if aim and (aim.charge or not mounted):
            return aim
        board.claimed.intersection_update(claimed)
        return None

    def _is_alone(self, foe: Contact) -> bool:
        """Whether he is held by the first line, and lacks a friend on one hand or the other."""
        held = any(distance(unit.at, foe.at) == 1 for unit in self.parts.first)
        beside = [t for t in self.board.threats if 0 < distance(t.at, foe.at) <= _GUARDED]
        return held and len(beside) < 2
