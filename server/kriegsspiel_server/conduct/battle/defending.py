"""Holding a front. A defender fights from his ground, and leaves it only to win it back."""

from collections.abc import Sequence

from attrs import evolve

from kriegsspiel_server.conduct.battle.attacking import engage
from kriegsspiel_server.conduct.battle.believed_map import Board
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
from kriegsspiel_shared.geometry.fronts import Front
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.sight import sight_line
from kriegsspiel_shared.rulebook.battle import Formation

_SALLY = 1.6
"""How many hexes before his front a defender will go to strike."""
_AT_HAND = 4
_OF_THE_FRONT = 3
"""Troops within so many hexes of a front have come up to it."""


def defend(
    board: Board,
    front: Front,
    group: Sequence[Friend],
    posture: Posture,
    key: Hex | None,
    *,
    fights: bool = True,
) -> dict[UnitId, Aim]:
    """`key` is a hex that must be held, such as the village that the order names."""
    return _Defence(board, front, group, posture, key).aims(fights)


class _Defence:
    def __init__(
        self, board: Board, front: Front, group: Sequence[Friend], posture: Posture, key: Hex | None
    ) -> None:
        self.board, self.front, self.frame, self.group = board, front, front.frame, group
        self.posture, self.key = posture, key
        self.parts = parts_of(board, front, group, posture, attacks=False)
        self.open = open_flanks(board, front, group)

    def aims(self, fights: bool) -> dict[UnitId, Aim]:
        board, front, parts = self.board, self.front, self.parts
        foes = [threat for threat in board.threats if fights and self._is_at_the_line(threat)]
        posts = self._posts()
        line = list(zip(matched(front, parts.first, posts), posts, strict=True))
        aims: dict[UnitId, Aim] = {}
        # Those who are fighting keep their ground, so they choose first, and then the key's.
        line.sort(key=lambda each: (not board.is_exposed(each[0].at), each[1] != self.key))
        for unit, post in line:
            aims[unit.id] = self._in_line(unit, post, foes)
        held = [aim.goal for aim in aims.values()]
        pressing = [foe for foe in foes if self._has_broken_in(foe) or self._outnumber(foe, foes)]
        for unit in (*parts.second, *parts.horse):
            if aim := self._sally(unit, foes if unit in parts.horse else pressing):
                aims[unit.id] = aim
        for unit in parts.guns:
            aims[unit.id] = Aim(self._gun_site(unit, held), face=self._facing(unit.at))
        horse = [unit for unit in parts.horse if unit.id not in aims]
        for unit, side in zip(horse, self.open, strict=False):
            end = front.hexes[-1 if side > 0 else 0]
            spot = self.frame.hex(self.frame.right(end), self.frame.ahead(end) - SECOND_LINE)
            aims[unit.id] = Aim(room_near(board, spot, unit, self.group), face=self._facing(spot))
        for units, depth in ((parts.second, SECOND_LINE), ((*horse, *parts.resting), 3)):
            waiting = [unit for unit in units if unit.id not in aims]
            spots = behind_the_line(board, front, waiting, self.group, depth)
            aims |= {unit: Aim(spot, face=self._facing(spot)) for unit, spot in spots.items()}
        return aims

    def _facing(self, spot: Hex) -> Hex:
        return self.frame.hex(self.frame.right(spot), 40)

    def _nearest_of_the_front(self, spot: Hex) -> Hex:
        return min(self.front.hexes, key=lambda each: distance(each, spot))

    def _before(self, spot: Hex) -> float:
        return self.frame.ahead(spot) - self.frame.ahead(self._nearest_of_the_front(spot))

    def _is_at_the_line(self, foe: Contact) -> bool:
        near = distance(foe.at, self._nearest_of_the_front(foe.at)) <= _OF_THE_FRONT
        return near and self._before(foe.at) <= _SALLY

    def _has_broken_in(self, foe: Contact) -> bool:
        return self._before(foe.at) < 0.5 or foe.at == self.key

    def _outnumber(self, foe: Contact, foes: Sequence[Contact]) -> bool:
        """Whether he is one of several who have set upon one unit of the line."""
        beset = (unit.at for unit in self.parts.first if distance(unit.at, foe.at) == 1)
        return any(sum(distance(at, other.at) == 1 for other in foes) > 1 for at in beset)

    def _posts(self) -> list[Hex]:
        frame, ground = self.frame, self.board.ground
        posts = posts_on(self.front, len(self.parts.first), self.key)
        for side, end, name in ((-1, 0, "left"), (1, -1, "right")) if posts[1:] else ():
            beyond = (t for t in self.board.threats if distance(t.at, posts[end]) <= _AT_HAND)
            turning = any(side * (frame.right(t.at) - frame.right(posts[end])) > 2 for t in beyond)
            ordered = name in self.posture.refused
            if posts[end] != self.key and (ordered or (turning and side in self.open)):
                posts[end] = frame.hex(frame.right(posts[end]), frame.ahead(posts[end]) - 1.5)
        if self.posture.behind_crest:
            posts = [self._sheltered(post) if post in ground else post for post in posts]
        return [ground.clamped(post) for post in posts]

    def _sheltered(self, post: Hex) -> Hex:
        """The first lower ground behind it, if that is near."""
        frame, ground = self.frame, self.board.ground
        behind = (frame.hex(frame.right(post), frame.ahead(post) - n) for n in (0.9, 1.8))
        lower = (s for s in behind if s in ground and ground.level(s) < ground.level(post))
        return post if ground.at(post).stronghold else next(lower, post)

    def _in_line(self, unit: Friend, post: Hex, foes: Sequence[Contact]) -> Aim:
        board, gap = self.board, distance(unit.at, post)
        if post in board.enemy_hexes and (aim := self._sally(unit, foes, retakes=post)):
            return aim
        takes_key = post == self.key and gap and board.free(post, unit, self.group)
        if board.is_exposed(unit.at) and gap <= 2 and not takes_key:
            return Aim(board.claim(unit.at, unit), face=self._facing(unit.at))
        # With nobody before him, he turns on those who attack his neighbour.
        free = all(t in foes for t in board.threats if distance(t.at, post) <= _OF_THE_FRONT)
        if free and post != self.key and (aim := self._sally(unit, foes)):
            return aim
        spot = post if takes_key or unit.at == post == self.key else self._best_near(unit, post)
        return Aim(board.claim(spot, unit), face=self._facing(spot))

    def _best_near(self, unit: Friend, post: Hex) -> Hex:
        board, ground, mounted = (
            self.board,
            self.board.ground,
            self.board.outlook.kind(unit).mounted,
        )
        near = (s for s in disc(post, 2) if s in ground and board.free(s, unit, self.group))

        def fault(spot: Hex) -> tuple[bool, float, int]:
            terrain, off = ground.at(spot), distance(spot, post)
            good = -terrain.conceals if mounted else terrain.cover
            good += 0 if self.posture.behind_crest else ground.level(spot) - ground.level(post)
            crowded = not terrain.stronghold and board.is_crowded(spot, unit, self.group)
            lost = off + 2 * max(0, off - 1) + (2 if crowded else 0) - good
            unfit = terrain.hazard is not None or terrain.crossing
            return unfit, lost - (0.7 if spot == unit.at else 0), distance(spot, unit.at)

        return min(near, key=fault, default=unit.at)

    def _sally(
        self, unit: Friend, foes: Sequence[Contact], retakes: Hex | None = None
    ) -> Aim | None:
        """A blow that keeps him on or just before his own ground. Horse only charge."""
        board = self.board
        near = [f for f in foes if f.at == retakes or distance(f.at, unit.at) <= _AT_HAND]
        claimed = set(board.claimed)
        aim = engage(board, unit, near, at_once=False) if near else None
        strikes = aim and aim.target and (aim.charge or not board.outlook.kind(unit).mounted)
        if aim and strikes and self._before(aim.goal) <= _SALLY:
            return evolve(aim, declines=False)
        board.claimed.intersection_update(claimed)
        return None

    def _gun_site(self, battery: Friend, held: Sequence[Hex]) -> Hex:
        """On the front, with a field of fire, and with foot to guard it."""
        board, ground, frame = self.board, self.board.ground, self.frame
        sites = [s for s in (*held, *self.front.hexes) if board.free(s, battery, ())]
        up = distance(battery.at, self._nearest_of_the_front(battery.at)) <= 1
        guarded = battery.at in held or not self._needs_a_guard(battery.at)
        if up and guarded and battery.formation is not Formation.COLUMN:
            return battery.at

        def fault(spot: Hex) -> tuple[bool, int, int]:
            marks = (frame.hex(frame.right(spot) + n, frame.ahead(spot) + 3) for n in (-2, 0, 2))
            blind = sum(m not in ground or sight_line(ground, spot, m) is None for m in marks)
            alone = spot not in held
            unfit = ground.at(spot).crossing or (alone and self._needs_a_guard(spot))
            return unfit, 2 * blind + alone, distance(spot, battery.at)

        return min(sites, key=fault, default=battery.at)

    def _needs_a_guard(self, spot: Hex) -> bool:
        """Whether guns there could be rushed by foot, or ridden down in the next pulse."""
        board = self.board
        return board.is_exposed(spot) or any(
            board.ground.metres(threat.at, spot) <= 2 * horse.charge_metres
            for threat in board.threats
            if (horse := board.as_horse(threat))
        )
