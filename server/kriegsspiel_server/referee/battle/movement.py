"""One side's units move, hex by hex and all at once, each on its own clock of ticks."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from attrs import define, field

from kriegsspiel_server.conduct.battle.intent import Intent, Stride
from kriegsspiel_server.model.events import Moved
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Fate
from kriegsspiel_server.referee.battle.standing import bars_the_way
from kriegsspiel_server.referee.objectives import pass_through
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Marched, Marching, Stood, Unit
from kriegsspiel_shared.geometry.hexes import Hex, direction, distance, step
from kriegsspiel_shared.geometry.routes import PULSE, can_enter, step_ticks
from kriegsspiel_shared.rulebook.battle import Formation

_WAIT = PULSE // 20
_ONWARD = 6
"""How much of its route a unit remembers, to march on by when friction takes it."""


class Halt(Enum):
    ARRIVED = auto()
    OUT_OF_TIME = auto()
    ENEMY = auto()
    SURPRISE = auto()
    QUEUE = auto()
    FRIENDS = auto()
    RADIUS = auto()
    FOR_HIS_UNITS = auto()
    GROUND = auto()
    RESTING = auto()
    ROAD_FULL = auto()


@define
class Mover:
    intent: Intent
    route: list[Stride]
    path: list[Hex]
    ticks: int = 0
    halt: Halt | None = None
    waiting: Halt | None = None
    banked: int = 0
    unforeseen: list[UnitId] = field(factory=list)
    """The enemies that it came upon unawares."""

    @property
    def moved(self) -> bool:
        return len(self.path) > 1


class MarchLimits:
    """What limits one side's marching in one pulse, besides the ground. In a battle, nothing."""

    weather_pace = 100
    """In percent."""
    needs_escort = False
    """Whether guns and wagons must keep behind the head of their column."""

    def must_rest(self, unit: Unit, intent: Intent) -> bool:
        return False

    def road_is_full(self, unit: Unit, way: Sequence[Hex]) -> bool:
        return False

    def note(self, unit: Unit, way: Sequence[Hex], ticks: int) -> None:
        """The unit has marched this way."""

    def take_their_toll(self) -> None:
        """All have finished marching."""


def move(pulse: Pulse, intents: Iterable[Intent], limits: MarchLimits) -> dict[UnitId, Mover]:
    return _March(pulse, intents, limits).run()


class _March:
    def __init__(self, pulse: Pulse, intents: Iterable[Intent], limits: MarchLimits) -> None:
        self.pulse, self.eyesight, self.limits = pulse, Eyesight(pulse), limits
        self.drill = PULSE * pulse.rules.march.drill_share // 100
        self.crossing_free: dict[Hex, int] = {}
        self.movers = {
            intent.unit: Mover(intent, list(intent.route), [pulse.units[intent.unit].at])
            for intent in intents
        }

    def run(self) -> dict[UnitId, Mover]:
        commands: dict[UnitId, list[Mover]] = {}
        for unit, mover in self.movers.items():
            mover.halt = None if mover.route else Halt.ARRIVED
            commands.setdefault(self.pulse.leader_of(self.pulse.units[unit]).id, []).append(mover)
        # A unit that is part way over a crossing finishes before another command starts.
        in_order = sorted(
            commands.values(), key=lambda c: -max(self._unit(m).march.filed for m in c)
        )
        for command in in_order:
            self._march_command(command)
        for mover in self.movers.values():
            self._come_to_rest(mover)
        self.limits.take_their_toll()
        return self.movers

    def _unit(self, mover: Mover) -> Unit:
        return self.pulse.units[mover.intent.unit]

    def _march_command(self, command: list[Mover]) -> None:
        while active := [mover for mover in command if mover.halt is None]:
            if all(mover.waiting for mover in active) and not self._close_up(active):
                for mover in active:
                    mover.halt = mover.waiting
                return
            mover = min(
                active,
                key=lambda m: (bool(m.waiting), m.ticks, -self._unit(m).march.filed, len(m.route)),
            )
            before = len(mover.path)
            self._try_step(mover, command)
            stepped = len(mover.path) > before
            for other in active:
                # A leader who was hanging back must come on when a unit reaches his radius.
                called = other.waiting is Halt.FOR_HIS_UNITS and mover.waiting is Halt.RADIUS
                if other.waiting and (stepped or called):
                    other.waiting, other.ticks = None, other.ticks + (_WAIT if stepped else 0)

    def _try_step(self, mover: Mover, command: list[Mover]) -> None:
        unit = self._unit(mover)
        hop = Halt.RESTING if self.limits.must_rest(unit, mover.intent) else self._hop(mover, unit)
        if isinstance(hop, Halt):
            mover.waiting, mover.halt = (hop, None) if hop is Halt.FRIENDS else (None, hop)
            return
        strides, ticks = hop
        mover.waiting = self._tether(mover, unit, strides[-1].to, command)
        if mover.waiting:
            return
        way, cost = [stride.to for stride in strides], ticks
        if self.limits.road_is_full(unit, way):
            mover.halt = Halt.ROAD_FULL
            return
        ticks -= 0 if mover.moved else min(unit.march.banked, ticks)
        over = self._file_over(mover, unit, strides)
        if over is None:
            mover.halt = Halt.QUEUE
        elif mover.ticks + ticks <= PULSE:
            mover.ticks = max(over, mover.ticks + ticks)
            self.limits.note(unit, way, cost)
            self._arrive(mover, strides)
        elif len(strides) > 1 and self._may_clear(strides[0].to, unit, command):
            mover.waiting = Halt.FRIENDS
        else:
            mover.banked = max(0, PULSE - mover.ticks) + (0 if mover.moved else unit.march.banked)
            mover.halt = Halt.OUT_OF_TIME
            if strides[0].formation is not unit.formation and mover.banked >= self.drill:
                mover.banked -= self.drill
                self.pulse.put(evolve(self._unit(mover), formation=strides[0].formation))

    def _hop(self, mover: Mover, unit: Unit) -> tuple[list[Stride], int] | Halt:
        """The steps to the next hex with room in it, through any friends, and their cost."""
        pulse, kind = self.pulse, self.pulse.kind(unit)
        here, formation, ticks = unit.at, unit.formation, 0
        for taken, stride in enumerate(mover.route, start=1):
            barred = (
                kind.troops
                and not mover.intent.retiring
                and bars_the_way(pulse, unit, here, stride.to)
            )
            if barred or pulse.enemies_within(unit.side, stride.to, 0):
                return Halt.ENEMY if taken == 1 else Halt.FRIENDS
            cost = step_ticks(pulse.ground, kind.paces[stride.formation], here, stride.to)
            if cost is None:
                return Halt.GROUND
            ticks += cost * 100 // self.limits.weather_pace
            ticks += 0 if stride.formation is formation else self.drill
            here, formation = stride.to, stride.formation
            if pulse.has_room(unit, here):
                return mover.route[:taken], ticks
        return Halt.FRIENDS

    def _may_clear(self, spot: Hex, unit: Unit, command: list[Mover]) -> bool:
        return any(
            other.halt is None and not other.waiting and other.path[-1] == spot
            for other in command
            if other.intent.unit != unit.id and self.pulse.kind(self._unit(other)).fills_hex
        )

    def _tether(self, mover: Mover, unit: Unit, to: Hex, command: list[Mover]) -> Halt | None:
        """Units stay inside their leader's radius, and he waits for those that are marching."""
        pulse = self.pulse
        if not unit.leads:
            stray = not pulse.in_radius(unit)
            free = pulse.in_radius(unit, to) and pulse.in_radius(unit, self._safe(mover, unit, to))
            if not (stray or free):
                return Halt.RADIUS
            return Halt.FOR_HIS_UNITS if self._outruns_its_escort(mover, unit, command) else None
        if self._left_behind(unit, to):
            return Halt.RADIUS
        others = [m for m in command if m is not mover and m.intent.route]
        others = [m for m in others if pulse.in_radius(self._unit(m))]
        if pulse.kind(unit).troops or not others or any(m.waiting is Halt.RADIUS for m in others):
            return None
        ahead = min(len(other.route) for other in others) >= len(mover.route)
        return Halt.FOR_HIS_UNITS if ahead and not pulse.ground.at(unit.at).hazard else None

    def _outruns_its_escort(self, mover: Mover, unit: Unit, command: list[Mover]) -> bool:
        pulse = self.pulse
        if not self.limits.needs_escort or pulse.kind(unit).fills_hex:
            return False
        if mover.intent.aim.target or mover.intent.retiring or (unit.duty and unit.duty.tasks):
            return False
        bodies = [m for m in command if m.intent.route and pulse.kind(self._unit(m)).fills_hex]
        if any(each.waiting is Halt.RADIUS for each in command):
            return False
        return bool(bodies) and min(len(each.route) for each in bodies) >= len(mover.route)

    def _safe(self, mover: Mover, unit: Unit, to: Hex) -> Hex:
        """The far side of a hazard that it is about to enter, so that it need not halt in it."""
        ground = self.pulse.ground
        if not ground.at(to).hazard or ground.at(unit.at).hazard:
            return to
        ahead = [stride.to for stride in mover.route]
        near = ahead[ahead.index(to) :][: self.pulse.radius(self.pulse.leader_of(unit))]
        return next((spot for spot in near if not ground.at(spot).hazard), to)

    def _left_behind(self, leader: Unit, to: Hex) -> list[Unit]:
        radius = self.pulse.radius(leader)
        return [
            unit
            for unit in self.pulse.units_of(leader.id)
            if not (unit.broken or unit.troops.garrison)
            and distance(unit.at, leader.at) <= radius < distance(unit.at, to)
        ]

    def _close_up(self, stalled: list[Mover]) -> bool:
        """When a leader and a unit each wait for the other, the unit comes in toward him."""
        lead = next((m for m in stalled if self._unit(m).leads and m.waiting is Halt.RADIUS), None)
        if lead is None:
            return False
        pulse, toward = self.pulse, lead.route[0].to
        for unit in self._left_behind(self._unit(lead), toward):
            mover = self.movers.get(unit.id)
            if mover not in stalled or mover is None:
                continue
            pace = pulse.kind(unit).marching
            for spot in pulse.ground.around(unit.at):
                nearer = distance(spot, toward) < distance(unit.at, toward)
                open_to_it = can_enter(pulse.ground, pace, spot) and pulse.has_room(unit, spot)
                if nearer and open_to_it and pulse.in_radius(unit, spot):
                    mover.route, mover.waiting = [Stride(spot, Formation.COLUMN)], None
                    return True
        return False

    def _file_over(self, mover: Mover, unit: Unit, strides: list[Stride]) -> int | None:
        """The tick when its last man is over any crossing on the way. None if not this pulse."""
        ground, rate = self.pulse.ground, self.pulse.rules.march.crossing_men
        crossing = next((s.to for s in strides if ground.at(s.to).crossing), None)
        men = unit.strength - unit.march.filed
        if crossing is None or men <= 0 or ground.at(unit.at).crossing:
            return 0
        start = max(mover.ticks, self.crossing_free.get(crossing, 0))
        end = start - (-men * PULSE // rate)
        self.crossing_free[crossing] = min(PULSE, end)
        passed = men if end <= PULSE else max(0, PULSE - start) * rate // PULSE
        unit = unit.with_march(filed=unit.march.filed + passed)
        self.pulse.put(evolve(unit, formation=Formation.COLUMN))
        return end if end <= PULSE else None

    def _arrive(self, mover: Mover, strides: list[Stride]) -> None:
        pulse, unit, last = self.pulse, self._unit(mover), strides[-1]
        mover.path += [stride.to for stride in strides]
        del mover.route[: len(strides)]
        passed = unit.march.waypoints + sum(stride.waypoints for stride in strides)
        unit = unit.with_march(waypoints=passed, filed=0)
        facing = direction(mover.path[-2], last.to)
        unit = pulse.put(evolve(unit, at=last.to, formation=last.formation, facing=facing))
        pass_through(pulse, unit)
        mover.unforeseen = self._unforeseen(unit, mover.path[0])
        if mover.unforeseen and not mover.intent.retiring:
            mover.halt = Halt.SURPRISE
        elif not mover.route:
            mover.halt = Halt.ARRIVED
        elif pulse.kind(unit).troops and pulse.in_contact(unit.side, unit.at):
            mover.halt = Halt.ENEMY

    def _unforeseen(self, unit: Unit, start: Hex) -> list[UnitId]:
        """Enemies that have just come into its sight, where its leader knew of none."""
        pulse = self.pulse
        if not pulse.kind(unit).troops and pulse.units_of(unit.id):
            return []
        reach = max(1, pulse.ground.hexes(pulse.rules.march.alarm_metres))
        near = [e for e in pulse.enemies_within(unit.side, unit.at, reach) if not e.broken]
        witness = pulse.witness(unit) if near else None
        known = [c.at for c in pulse.knowledge[witness].contacts] if witness else []
        return [
            enemy.id
            for enemy in near
            if all(distance(enemy.at, spot) > 1 for spot in known)
            and self.eyesight.sees_into(unit.at, enemy.at)
            and not self.eyesight.sees_into(start, enemy.at)
        ]

    def _come_to_rest(self, mover: Mover) -> None:
        pulse, unit, intent = self.pulse, self._unit(mover), mover.intent
        formation = self._last_formation(mover, unit)
        turns = mover.halt is Halt.ARRIVED or formation is not Formation.COLUMN
        face = intent.face if turns else None
        if mover.unforeseen:
            face = pulse.units[mover.unforeseen[0]].at
        snag = self._snag(mover, unit)
        march = Marching(
            waypoints=unit.march.waypoints,
            banked=mover.banked,
            filed=unit.march.filed if mover.route else 0,
            snag=snag or (None if mover.moved else unit.march.snag),
        )
        rested = evolve(
            unit,
            formation=formation,
            facing=direction(unit.at, face) if face and face != unit.at else unit.facing,
            march=march,
            last_action=Marched(self._onward(mover, unit)) if mover.moved else Stood(),
        )
        if mover.moved:
            station = unit.station if intent.keeps_station else unit.at
            rested = evolve(rested.with_troops(garrison=False), station=station)
            pulse.moved.add(unit.id)
            pulse.events.append(Moved(unit.id, tuple(mover.path)))
        elif pulse.friction.get(unit.id) is False and not isinstance(unit.last_action, Marched):
            rested = evolve(rested, last_action=unit.last_action)
        pulse.put(rested)
        if snag and (snag is not unit.march.snag or snag is Fate.HALTED):
            pulse.befall(rested, snag)

    def _last_formation(self, mover: Mover, unit: Unit) -> Formation:
        if self.pulse.ground.at(unit.at).crossing:
            return Formation.COLUMN
        has_time = not mover.moved or mover.ticks + self.drill <= PULSE
        if not has_time or self.pulse.friction.get(unit.id) is False:
            return unit.formation
        meant = mover.intent.formation
        if mover.halt in (Halt.ENEMY, Halt.SURPRISE) and not mover.intent.retiring:
            deployed = unit.formation is not Formation.COLUMN
            return unit.formation if deployed else self.pulse.kind(unit).deployed
        return meant if mover.halt in (Halt.ARRIVED, Halt.FRIENDS) else unit.formation

    def _onward(self, mover: Mover, unit: Unit) -> tuple[Hex, ...]:
        ahead = step(unit.at, direction(mover.path[-2], unit.at))
        straight_on = (ahead,) if ahead in self.pulse.ground else ()
        return tuple(stride.to for stride in mover.route[:_ONWARD]) or straight_on

    def _is_tied(self, lead: Mover) -> bool:
        """Whether a leader is kept back by a unit that is not merely slow."""
        behind = self._left_behind(self._unit(lead), lead.route[0].to)
        return any(
            self.movers[unit.id].halt in (Halt.ARRIVED, Halt.RADIUS)
            for unit in behind
            if unit.id in self.movers
        )

    def _snag(self, mover: Mover, unit: Unit) -> Fate | None:
        """What is worth reporting of a march that fell short."""
        if mover.halt is Halt.SURPRISE:
            return Fate.HALTED
        if mover.halt is Halt.QUEUE:
            return Fate.QUEUED
        if mover.halt is Halt.ROAD_FULL and not mover.moved:
            return Fate.ROAD_FULL
        if mover.intent.no_way:
            return Fate.NO_WAY
        if mover.intent.keeps_back and not mover.route:
            return Fate.KEPT_BACK
        if mover.intent.keeps_clear:
            return Fate.KEPT_CLEAR
        if mover.intent.aim.declines:
            return Fate.STOOD_OFF if self.pulse.kind(unit).mounted else Fate.FELL_OUT
        lead = self.movers.get(self.pulse.leader_of(unit).id)
        if lead is None or lead is mover or lead.moved or mover.moved:
            return None
        if mover.halt is Halt.RADIUS and (not lead.route or self._is_tied(lead)):
            return Fate.AT_RADIUS
        held_up = lead.halt is Halt.RADIUS and not mover.intent.route
        behind = held_up and unit in self._left_behind(self._unit(lead), lead.route[0].to)
        return Fate.HOLDS_BACK if behind else None
