"""What one person can see and hear at one instant. He decides from this alone."""

from attrs import frozen

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.person import Injury
from kriegsspiel_server.model.skirmish_orders import Act, Verb
from kriegsspiel_shared.geometry.hexes import Hex, along, direction, distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line, within_arms_reach
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.rulebook.battle import Kind
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.rulebook.skirmish import Posture, Weapon, within
from kriegsspiel_shared.rulebook.wounds import Care, Grade

_SAME_MAN_METRES = 25
"""An enemy within this distance of where his target was is taken to be that target."""
_A_BEARING_METRES = 30
"""Told to cover a point of the compass, he aims so far off."""


@frozen
class Enemy:
    at: Hex
    kind: str
    down: bool
    stirring: bool
    """He is moving or firing at this instant."""


@frozen
class Mate:
    at: Hex
    posture: Posture
    down: bool
    injury: Injury | None
    """Known only from beside him."""
    carried: bool


@frozen
class Senses:
    rules: Rulebook
    ground: Ground
    me: Friend
    enemies: tuple[Enemy, ...]
    """Those in sight, nearest first."""
    mates: dict[UnitId, Mate]
    """The friends whom he can see or hear."""
    skills: frozenset[str]
    under_fire: bool
    grenade: Hex | None
    """One that lies near him, and has not yet burst."""

    @property
    def kind(self) -> Kind:
        return self.rules.kinds[self.me.kind]

    @property
    def weapon(self) -> Weapon | None:
        return self.rules.for_skirmish.weapons.get(self.me.body.weapon or "")

    @property
    def threats(self) -> list[Enemy]:
        return [enemy for enemy in self.enemies if not enemy.down]

    @property
    def act(self) -> Act:
        task = self.me.duty.task if self.me.duty and not self.me.duty.done else None
        return task if isinstance(task, Act) else Act(Verb.HOLD)

    @property
    def care(self) -> Care:
        """The best that he can give."""
        return Care.PHYSICIAN if "medicine" in self.skills else Care.AID

    def can_help(self, injury: Injury | None) -> bool:
        if injury is None or injury.grade is Grade.DEAD:
            return False
        return list(Care).index(injury.care) < list(Care).index(self.care)

    def quarry(self, *, down: bool = False) -> Enemy | None:
        """The enemy whom his present act is aimed at, if he can see him."""
        act, last = self.act, self.last_seen()
        fitting = [e for e in self.enemies if e.down == down and act.kind in (None, e.kind)]
        if last is None or act.at is None:
            return next(iter(fitting), None)
        near = (e for e in fitting if self.ground.metres(e.at, last) <= _SAME_MAN_METRES)
        return min(near, key=lambda enemy: distance(enemy.at, last), default=None)

    def last_seen(self) -> Hex | None:
        return (self.me.duty.quarry if self.me.duty else None) or self.act.at

    def mark(self) -> Hex | None:
        """Where the place, friend or enemy of his present act is, as far as he can tell."""
        act = self.act
        if act.at is None and act.name:
            far = self.ground.hexes(_A_BEARING_METRES)
            return self.ground.clamped(along(self.me.at, act.name, far))
        if act.friend and act.verb is Verb.COVER and self.me.body.threat:
            return self.me.body.threat
        if act.friend == self.me.id:
            return self.me.at
        if act.friend in self.mates:
            return self.mates[act.friend].at
        seen = self.quarry() if act.foe else None
        return seen.at if seen else self.last_seen()

    def is_beside(self, spot: Hex | None) -> bool:
        return spot is not None and within_arms_reach(self.ground, self.me.at, spot)

    def facing_for_mark(self) -> int:
        """A point of the compass can be faced even from the edge of the map."""
        act, me, mark = self.act, self.me, self.mark()
        if act.at is None and act.name:
            mark = along(me.at, act.name, self.ground.hexes(_A_BEARING_METRES))
        return direction(me.at, mark) if mark and mark != me.at else me.facing

    def reaches(self, spot: Hex) -> bool:
        metres = self.ground.metres(self.me.at, spot)
        return self.weapon is not None and within(self.weapon.bands, metres) is not None

    def has_clear_shot(self, spot: Hex) -> bool:
        """He will fire over a friend who is prone, and through no other."""
        line = fire_line(self.ground, self.me.at, spot)
        up = (mate.at for mate in self.mates.values() if mate.posture is not Posture.PRONE)
        return line is not None and self.reaches(spot) and not {*line.between, spot} & set(up)
