"""The plan of a battle: a front, a reserve, and a stroke at a flank.

A command that has work in hand is left to it. The figures here were chosen by playing generated
battles, and have no other authority.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil, sqrt

from kriegsspiel_client.opponent.battle.assessment import ENGAGED, Command, Goal, Situation
from kriegsspiel_client.opponent.battle.enemy_line import line_about
from kriegsspiel_client.opponent.battle.levels import Doctrine
from kriegsspiel_client.opponent.battle.missions import Mission, plain
from kriegsspiel_client.opponent.battle.sectors import Sector, sector_at, sectors_for, width_of
from kriegsspiel_shared.geometry.fronts import Frame, dot, heading, middle
from kriegsspiel_shared.geometry.hexes import Hex, compass, distance, turned
from kriegsspiel_shared.typed_orders import OrderView, Step, Verb

_AT = 3
"""In hexes: troops so near a place are at it."""
_FACING = 7
"""In hexes: an enemy so near a command keeps it where it is."""
_ONE_BELT = 5
"""Objectives that are no further than so many hexes behind one another are on one front."""
_PREPARATION = 6
"""The most pulses for which the guns fire before an assault."""
_HOLDING = 3
_LAST_CHANCE = 7
_WORN = 0.7
_HARD_PRESSED = 1.3
_BOLD = 0.6
_FAR = 100
_OUTFLANK = 3
_WORK = (Verb.ATTACK, Verb.PIN, Verb.CHARGE, Verb.BOMBARD, Verb.RELIEVE)


def _reserve_behind(command: Command) -> Mission:
    leader = command.leader.id
    return Mission(f"stay in reserve behind {leader}", Step(Verb.RESERVE, unit=leader))


class BattlePlan:
    def __init__(self, situation: Situation, doctrine: Doctrine, fit: Sequence[Command]) -> None:
        self.situation, self.doctrine = situation, doctrine
        self.fit = [command for command in fit if not command.due]
        self.foot = [command for command in self.fit if not command.mounted] or self.fit
        self.chosen: dict[str, Mission] = {}

    def missions(self) -> dict[str, Mission]:
        if not self.fit:
            return {}
        if self._is_opening:
            self._lay_out()
        for command in sorted(self.fit, key=self.situation.gap):
            if command.leader.id not in self.chosen and (mission := self._next(command)):
                self.chosen[command.leader.id] = mission
        return self.chosen

    @cached_property
    def frame(self) -> Frame:
        """It looks the way that the army faces, unless the enemy is plainly elsewhere."""
        situation, origin = self.situation, middle(command.at for command in self.foot)
        usual = compass(turned(situation.rear, 2))
        aims = [goal.at for goal in self._to_take] or [enemy.at for enemy in situation.enemies]
        toward = heading(origin, middle(aims)) if aims else None
        elsewhere = self._is_opening and toward and dot(toward, usual) < 0.3
        return Frame(origin, toward if toward and elsewhere else usual)

    @cached_property
    def _unclaimed(self) -> list[Goal]:
        """Those behind its own line that need only be ridden through."""
        situation = self.situation
        frame = Frame(middle(c.at for c in self.foot), compass(turned(situation.rear, 2)))
        free = (g for g in situation.goals if not (g.ours or g.theirs))
        return [g for g in free if frame.ahead(g.at) < 0 and not situation.enemy_near(g.at, _AT)]

    @cached_property
    def _to_take(self) -> list[Goal]:
        """The handiest objectives that would put it ahead."""
        situation, here = self.situation, [command.at for command in self.foot]
        others = [g for g in situation.goals if not g.ours and g not in self._unclaimed]
        marches = {g: sum(situation.march(at, g.at) for at in here) / len(here) for g in others}

        def cost(goal: Goal) -> float:
            held = situation.enemy_near(goal.at, _AT) / situation.typical
            nearer = (g for g in others if marches[g] < marches[goal] - 0.5)
            masked = any(distance(g.at, goal.at) <= _FACING for g in nearer)
            return (2 + marches[goal] + held) * (3 if masked else 1) / sqrt(goal.points)

        short = sum(g.points if g in others else -g.points for g in situation.goals)
        # One who has come to help an ally goes on, though their points would be enough.
        helps = situation.briefing.camp(situation.briefing.side)[1:] and not self._has_a_front
        short = max(0, short) if helps else short
        wanted: list[Goal] = []
        for goal in sorted(others, key=cost):
            if short >= 0:
                wanted.append(goal)
                short -= 2 * goal.points
        return wanted

    @property
    def _has_a_front(self) -> bool:
        """Whether any of its commands is defending one."""
        return any(self._step(c).verb is Verb.DEFEND and self._step(c).line for c in self.foot)

    def _order_of(self, command: Command) -> OrderView | None:
        return self.situation.order_of(command)

    @property
    def _is_opening(self) -> bool:
        untold = all(command.leader.told_data is None for command in self.foot)
        return untold and all(self.situation.gap(command) > 1 for command in self.foot)

    def _lay_out(self) -> None:
        """A command keeps the part that the scenario has given it, and an army that is ahead and
        already in line keeps its ground."""
        situation, frame = self.situation, self.frame
        goals = self._to_take or [goal for goal in situation.goals if goal.ours]
        sign = 1 if self._to_take else -1
        first = min((sign * frame.ahead(goal.at) for goal in goals), default=0)
        belt = [goal for goal in goals if sign * frame.ahead(goal.at) <= first + _ONE_BELT]
        given = _WORK if self._to_take else (*_WORK, Verb.DEFEND)
        busy = [c for c in self.foot if self._step(c).verb in (*given, Verb.MARCH)]
        free = [command for command in self.foot if command not in busy]
        if not belt or (not self._to_take and (busy or self._is_deployed)):
            return
        line = [command for command in free if self._is_in_line(command)] or list(free)
        most = max(2, len(belt), len(self.foot) - ceil(len(self.foot) / 4)) - len(busy)
        while len(line) > max(1, most):
            line.remove(min(line, key=lambda c: frame.ahead(c.at) + abs(frame.right(c.at)) / 4))
        taken = [at for command in busy if (at := self._step(command).at)]
        belt = [g for g in belt if all(distance(g.at, at) > 1 for at in taken)] or belt
        beside = [g for g in situation.goals if g not in belt and self._is_held(g) and not g.ours]
        beside = [g for g in beside if abs(frame.ahead(g.at) - first) <= _AT and not busy]
        belt = [*sorted(belt, key=lambda goal: -goal.points), *(beside if sign > 0 else ())]
        belt = belt[: len(line)]
        sectors = sectors_for(situation, frame, line, belt) if line else {}
        march = max((situation.arrival(c, sectors[c.leader.id].centre) for c in line), default=0)
        for command in line:
            self.chosen[command.leader.id] = self._on(command, sectors[command.leader.id], march)
        for command in free:
            if command not in line and (mission := self._in_reserve(command)):
                self.chosen[command.leader.id] = mission

    @property
    def _is_deployed(self) -> bool:
        """Whether most of its foot stand apart, and not in one mass."""
        kind = self.situation.kind
        spots = [u.at for c in self.foot for u in c.units if kind(u).fills_hex]
        apart = [at for at in spots if all(distance(at, other) != 1 for other in spots)]
        return 2 * len(apart) > len(spots)

    def _step(self, command: Command) -> Step:
        order = self._order_of(command)
        return order.steps[0] if order and order.steps else Step(Verb.HOLD)

    def _on(self, command: Command, sector: Sector, march: float | None = None) -> Mission:
        """With `march`, the pulses that all need to come up, the guns prepare the assault."""
        situation, goal = self.situation, sector.goal
        if goal.ours and not situation.enemy_near(goal.at, 0):
            return Mission(
                f"defend {sector.words}", Step(Verb.DEFEND, sector.centre), sector.centre
            )
        attack = f"attack {sector.words}"
        spare = 0 if march is None else (situation.pulses_left - march - _LAST_CHANCE) * 2 / 3
        if march is not None and self._is_held(goal) and spare >= 1:
            # One whose objective is not needed holds the enemy there until the rest have gone in.
            wait = min(_PREPARATION, spare) + (0 if goal in self._to_take else _HOLDING)
            until = self._hour(march + wait)
            attack = f"pin {sector.words} until {until}, then {attack}"
        return Mission(attack, Step(Verb.ATTACK, sector.centre), sector.centre)

    def _is_held(self, goal: Goal) -> bool:
        seen = self.situation.enemy_near(goal.at, _AT) > 0
        return goal.theirs or seen or self._is_his_ground(goal)

    def _is_his_ground(self, goal: Goal) -> bool:
        situation = self.situation
        ours = situation.ground.edge(goal.at, situation.rear)
        return distance(goal.at, ours) > 1.6 * distance(goal.at, situation.his_edge(goal.at))

    def _hour(self, pulses: float) -> str:
        seconds = round(pulses) * self.situation.rules.pulse_seconds
        later = datetime.fromisoformat(self.situation.view.status.clock) + timedelta(
            seconds=seconds
        )
        return f"{later:%H:%M}"

    def _next(self, command: Command) -> Mission | None:
        situation, order, step = self.situation, self._order_of(command), self._step(command)
        done = order is not None and order.done
        on_its_way = step.at and distance(command.at, step.at) > _AT + 1
        moves = on_its_way and step.verb in (Verb.DEFEND, Verb.MARCH, Verb.SCOUT)
        if not done and (step.verb in _WORK or moves):
            return None
        if self._guards(command):
            return None
        in_line = step.verb is not Verb.RESERVE and self._is_in_line(command)
        if need := self._need(command, _AT + 2 if in_line and not command.mounted else None):
            return need
        # A defender regains his own ground, and goes further only when the day is running out.
        defends = self._is_defending and situation.desperation < _BOLD
        reach = _AT + 2 if in_line else _FACING + 2
        goals = [g for g in self._to_take if not defends or distance(g.at, command.at) <= reach]
        if goals and command in self.foot:
            return self._assault(command, goals, in_reserve=not (in_line or done or defends))
        if in_line or step.verb in (Verb.RESERVE, Verb.DEFEND) or self._is_defending:
            stroke = self._counterstroke(command, is_reserve=not in_line or command.mounted)
            shifts = step.verb is Verb.RESERVE and self._is_defending
            return stroke or (self._shifting(command) if shifts else None)
        return self._in_reserve(command)

    @cached_property
    def _is_defending(self) -> bool:
        orders = [self._step(command).verb for command in self.foot]
        begun = not self._is_opening or not self._to_take
        return begun and orders.count(Verb.DEFEND) > sum(verb in _WORK for verb in orders)

    def _is_in_line(self, command: Command) -> bool:
        foremost = max(self.frame.ahead(each.at) for each in self.foot)
        holds_a_front = self._step(command).verb is Verb.DEFEND and bool(self._step(command).line)
        return holds_a_front or self.frame.ahead(command.at) >= foremost - _AT + 0.5

    def _guards(self, command: Command) -> bool:
        """Whether he stands on an objective that would be lost without him."""
        situation = self.situation
        for goal in (goal for goal in situation.goals if goal.ours):
            his = sum(situation.power(u) for u in command.units if distance(u.at, goal.at) <= 2)
            others = situation.friends_near(goal.at, 2) - his
            if his and others <= his and situation.enemy_near(goal.at, _FACING) > others:
                return situation.desperation < 1 or situation.enemy_near(goal.at, _AT) > 0
        return False

    def _sent_to(self, spot: Hex) -> float:
        """The power of those who are on their way there."""
        aims = {
            c.leader.id: o.steps[0].at for c in self.fit if (o := self._order_of(c)) and o.steps
        }
        aims |= {who: mission.at for who, mission in self.chosen.items()}
        going = (c for c in self.fit if (at := aims.get(c.leader.id)) and distance(at, spot) <= _AT)
        return sum(c.power for c in going if distance(c.at, spot) > _AT)

    def _need(self, command: Command, reach: int | None) -> Mission | None:
        """One who is not fighting goes to an objective that is about to be lost. Horse go to one
        that is there for the taking."""
        situation = self.situation
        if situation.gap(command) <= ENGAGED:
            return None

        def want(goal: Goal) -> float:
            held = situation.friends_near(goal.at, _AT) * situation.defence_bonus(goal.at)
            threat = situation.enemy_near(goal.at, 2 if held else _AT + 2)
            short = threat - held - self._sent_to(goal.at)
            return short * goal.points / (3 + situation.arrival(command, goal.at))

        ours = (goal for goal in situation.goals if goal.ours and not self._is_an_outpost(goal))
        ours = (g for g in ours if not (command.mounted and situation.friends_near(g.at, 0)))
        far = (g for g in ours if 2 < distance(g.at, command.at) <= (reach or _FAR))
        if (goal := max(far, key=want, default=None)) and want(goal) > 0:
            return plain(Verb.DEFEND, goal)
        neutral = [g for g in self._to_take if not g.theirs and not self._is_his_ground(g)]
        neutral = [
            g for g in neutral if self._is_opening and not situation.enemy_near(g.at, _FACING)
        ]
        riders = [c for c in self.fit if c.mounted] or [
            c for c in self.fit if c.leader.id not in self.chosen
        ]
        for goal in (*self._unclaimed, *(neutral if command.mounted else ())):
            handiest = min(riders, key=lambda each: distance(each.at, goal.at), default=None)
            if handiest is command and (goal in neutral or not self._sent_to(goal.at)):
                return plain(Verb.SCOUT, goal)
        return None

    def _is_an_outpost(self, goal: Goal) -> bool:
        """Whether it lies before the front, so that help for it would have to leave the line."""
        fronts = (self._step(c) for c in self.foot if self._step(c).verb is Verb.DEFEND)
        ends = [spot for step in fronts for spot in step.line]
        nearest = min(ends, key=lambda spot: distance(spot, goal.at), default=goal.at)
        return self.frame.ahead(goal.at) - self.frame.ahead(nearest) > 1.5

    def _assault(
        self, command: Command, goals: Sequence[Goal], *, in_reserve: bool
    ) -> Mission | None:
        """A reserve goes in when the first line has closed, or is worn, or time is short."""
        situation = self.situation
        others = (each for each in self.foot if each is not command)
        attacking = [each for each in others if self._is_at_work(each)]
        if in_reserve and attacking and not self._is_time_for_a_reserve(attacking):
            return self._turning(command, attacking) or self._in_reserve(command)
        goal = min(goals, key=lambda each: situation.arrival(command, each.at))
        frame = self.frame
        width = width_of(situation, command, attacks=True)
        off = frame.right(command.at) - frame.right(goal.at)
        taken = self._sent_to(goal.at) or any(distance(c.at, goal.at) <= 2 for c in attacking)
        if frame.ahead(goal.at) - frame.ahead(command.at) < 2 or not taken:
            return plain(Verb.ATTACK, goal)
        right = frame.right(goal.at) + (width / 2 + 1) * (1 if off > 0 else -1)
        return self._on(command, sector_at(situation, frame, goal, right, width))

    def _is_at_work(self, command: Command) -> bool:
        if mission := self.chosen.get(command.leader.id):
            return mission.gist.verb in _WORK
        order = self._order_of(command)
        return order is not None and not order.done and self._step(command).verb in _WORK

    def _is_time_for_a_reserve(self, attacking: Sequence[Command]) -> bool:
        """One goes in at a time, when the rest have closed and begin to tire."""
        situation = self.situation
        if situation.pulses_left <= _LAST_CHANCE + 2:
            return True
        fresh = (
            c for c in attacking if c.leader.id in self.chosen or self._step(c).verb is Verb.PIN
        )
        coming = (c for c in attacking if situation.gap(c) > 1 and c.fitness > _WORN)
        return not any(fresh) and not any(coming)

    def _in_reserve(self, command: Command) -> Mission | None:
        """Behind the middle of the line, or for horse, behind the nearer end."""
        others = (c for c in self.foot if c is not command and not self._is_reserve(c))
        line = [each for each in others if self._is_in_line(each) or self._is_at_work(each)]
        if not line or self._is_reserve(command):
            return None
        frame = self.frame
        aim = frame.right(command.at) if command.mounted else 0
        return _reserve_behind(min(line, key=lambda each: abs(frame.right(each.at) - aim)))

    def _shifting(self, command: Command) -> Mission | None:
        """A reserve moves behind the part of the line that the enemy is gathering against."""
        line = [c for c in self.foot if c is not command and not self._is_reserve(c)]
        worst = max(line, key=self._pressure, default=None)
        now = (self._pressure(c) for c in line if c.leader.id == self._step(command).unit)
        if worst and self._pressure(worst) > _HARD_PRESSED * max(1, next(now, 0)):
            return _reserve_behind(worst)
        return None

    def _pressure(self, command: Command) -> float:
        """The enemies who are nearer to him than to any other of the line, for each of his men."""
        line = [each for each in self.foot if each is command or not self._is_reserve(each)]
        near = (e for e in self.situation.enemies if distance(e.at, command.at) <= _FACING + 2)
        his = (e for e in near if min(line, key=lambda c: distance(c.at, e.at)) is command)
        return sum(enemy.power for enemy in his) / max(1, command.power)

    def _is_reserve(self, command: Command) -> bool:
        if mission := self.chosen.get(command.leader.id):
            return mission.gist.verb is Verb.RESERVE
        order = self._order_of(command)
        return order is not None and order.begins_with(Verb.RESERVE)

    def _counterstroke(self, command: Command, *, is_reserve: bool) -> Mission | None:
        """A reserve strikes at those who have worn a friend down. One of the line who has nobody
        before him falls on the flank of those who attack his neighbour."""
        situation = self.situation
        beset = [c for c in self.foot if c is not command and situation.gap(c) <= 1]
        if is_reserve:
            beset = [c for c in beset if c.fitness < _WORN or self._pressure(c) > _HARD_PRESSED]
        elif not self.doctrine.manoeuvres or situation.gap(command) <= _AT + 1:
            return None
        spots = [unit.at for each in beset for unit in each.units]
        foes = [e.at for e in situation.enemies if any(distance(e.at, at) <= 1 for at in spots)]
        foe = min(foes, key=lambda at: distance(at, command.at), default=None)
        if foe is None or distance(foe, command.at) > _FACING + 2 or self._is_struck_at(foe):
            return None
        return Mission(f"attack {foe}", Step(Verb.ATTACK, foe), foe)

    def _is_struck_at(self, spot: Hex) -> bool:
        """Whether a counterstroke is being made there already. A second would only crowd it."""
        strokes = [m.at for m in self.chosen.values() if m.gist.verb is Verb.ATTACK]
        at_work = (self._step(c) for c in self.fit if self._is_at_work(c))
        strokes += [step.at for step in at_work if not (step.line or step.place)]
        return any(at and distance(at, spot) <= _AT for at in strokes)

    def _turning(self, command: Command, pinning: Sequence[Command]) -> Mission | None:
        """While the rest pin the enemy's line, he goes round the nearer end that is open."""
        situation, frame = self.situation, self.frame
        if not self.doctrine.manoeuvres or any(situation.gap(c) > _AT + 1 for c in pinning):
            return None
        if any(self._step(c).via or c.leader.id in self.chosen for c in pinning):
            return None
        first = min(pinning, key=situation.gap).at
        limit = frame.ahead(first) + _FACING - 1
        line = line_about([e for e in situation.enemies if frame.ahead(e.at) <= limit], first)
        if line is None:
            return None
        for side in sorted((-1, 1), key=lambda side: -side * frame.right(command.at)):
            end = line.end(frame, side)
            own = max(side * frame.right(unit.at) for each in pinning for unit in each.units)
            way = frame.hex(
                side * (max(own, side * frame.right(end)) + _OUTFLANK), frame.ahead(end)
            )
            is_open = way in situation.ground and situation.ground.at(way).passable
            is_open = is_open and not situation.enemy_near(way, 2)
            if is_open and situation.march(way, end) <= 2 and situation.arrival(command, way) <= 3:
                return Mission(f"attack {end} via {way}", Step(Verb.ATTACK, end), end)
        return None
