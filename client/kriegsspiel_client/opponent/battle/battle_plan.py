"""The plan of a battle: a front, a reserve, and a stroke at a flank.

A command that has work in hand is left to it.
"""

from collections.abc import Sequence
from functools import cached_property

from kriegsspiel_client.opponent.battle import opening, reserves
from kriegsspiel_client.opponent.battle.assessment import ENGAGED, Command, Enemy, Goal, Situation
from kriegsspiel_client.opponent.battle.deployment import AT, FACING, LAST_CHANCE, WORK, Deployment
from kriegsspiel_client.opponent.battle.levels import Doctrine
from kriegsspiel_client.opponent.battle.missions import Mission, plain
from kriegsspiel_client.opponent.battle.strokes import stroke, turning
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Formation
from kriegsspiel_shared.typed_orders import Verb

_BOLD, _RESTLESS = 0.6, 0.4
"""The desperation at which it leaves a prepared position, and a line formed on the march."""
_FAR = 100
_HELD = 0.7
"""A command cannot leave its ground when the enemy before it is this share of its own power."""
_COMING_ON = 0.3
"""It waits for enemies who are coming on, if they are as strong as this share of its own army."""


class BattlePlan:
    def __init__(self, situation: Situation, doctrine: Doctrine, fit: Sequence[Command]) -> None:
        self.situation, self.doctrine, self.army = situation, doctrine, Deployment(situation, fit)

    def missions(self) -> dict[str, Mission]:
        army = self.army
        if not army.fit:
            return {}
        if army.is_opening:
            opening.lay_out(army)
        if self.doctrine.manoeuvres and army.is_mobile:
            opening.change_position(army)
        for command in sorted(army.fit, key=self.situation.gap):
            if command.leader.id in army.chosen or self._is_raiding(command):
                continue
            if mission := self._raid(command) or self._next(command):
                army.chosen[command.leader.id] = mission
        return army.chosen

    def _next(self, command: Command) -> Mission | None:
        situation, army = self.situation, self.army
        step, done = army.step(command), army.is_done(command)
        in_line = step.verb is not Verb.RESERVE and army.is_in_line(command)
        if not done and step.verb in WORK and not self._strikes_at_nothing(command):
            return None
        if army.is_mobile and (help_ := self._help(command, in_line)):
            return help_
        on_its_way = step.at and distance(command.at, step.at) > AT + 1
        if not done and on_its_way and step.verb in (Verb.DEFEND, Verb.MARCH, Verb.SCOUT):
            return None
        if command.mounted and step.verb is Verb.SCOUT and done and not self._is_late:
            return self._need(command, 0) or reserves.in_reserve(army, command)
        waits = army.is_mobile and army.is_defending and self._is_coming_on
        if self._guards(command) or (waits and not army.is_reserve(command)):
            return None
        if need := self._need(command, AT + 2 if in_line and not command.mounted else _FAR):
            return need
        bold = _RESTLESS if army.is_mobile else _BOLD
        defends = army.is_defending and (situation.desperation < bold or self._is_coming_on)
        goals = self._goals_for(command)
        goals = [g for g in goals if not defends or self._is_lost_ground(g, command, in_line)]
        if goals and command in army.foot:
            return self._assault(command, goals, in_reserve=not (in_line or done or defends))
        if help_ := self._help(command, in_line):
            return help_
        if step.verb is Verb.RESERVE:
            return reserves.shifting(army, command) if army.is_defending else None
        is_placed = in_line or step.verb is Verb.DEFEND or army.is_defending
        return (
            None
            if is_placed and not self._is_left_out(command)
            else reserves.in_reserve(army, command)
        )

    def _goals_for(self, command: Command) -> list[Goal]:
        """Those that the army needs, or if they are far off, any in his own part of the field."""
        army = self.army
        nearest = min((distance(goal.at, command.at) for goal in army.to_take), default=0)
        others = (goal for goal in self.situation.goals if not goal.ours)
        his = [goal for goal in others if distance(goal.at, command.at) <= nearest - AT]
        return his if his and nearest > FACING and army.is_in_line(command) else army.to_take

    def _help(self, command: Command, in_line: bool) -> Mission | None:
        gap, is_reserve = self.situation.gap(command), not in_line or command.mounted
        is_held = gap <= 1 or (gap <= AT and self.army.pressure(command) > _HELD)
        if (is_held and not command.mounted) or not (is_reserve or self.doctrine.manoeuvres):
            return None
        return reserves.counterstroke(self.army, command, is_reserve=is_reserve)

    def _strikes_at_nothing(self, command: Command) -> bool:
        """Whether those whom it sent him against have gone."""
        situation, step = self.situation, self.army.step(command)
        if step.verb is not Verb.ATTACK or step.at is None or not command.leader.told_data:
            return False
        spots = traced(step.line or (step.at,))
        aims = [goal.at for goal in situation.goals if not goal.ours]
        aims += [enemy.at for enemy in situation.enemies]
        return all(distance(spot, at) > ENGAGED for spot in spots for at in aims)

    def _is_left_out(self, command: Command) -> bool:
        """Whether there is fighting, and he is far from it and from any enemy."""
        gap = self.situation.gap
        return gap(command) > FACING + AT and any(gap(each) <= 1 for each in self.army.foot)

    @cached_property
    def _is_coming_on(self) -> bool:
        """Whether the enemy is marching up, or is upon it, and there is time to wait for him."""
        situation, army = self.situation, self.army

        def comes(enemy: Enemy) -> bool:
            halted = enemy.contact.formation not in (None, Formation.COLUMN)
            reach = AT if halted else FACING + AT
            return any(distance(enemy.at, command.at) <= reach for command in army.foot)

        coming = sum(enemy.power for enemy in situation.enemies if comes(enemy))
        strong = coming > _COMING_ON * sum(command.power for command in army.fit)
        return strong and situation.pulses_left > LAST_CHANCE + 1 and situation.desperation < 1

    def _is_lost_ground(self, goal: Goal, command: Command, in_line: bool) -> bool:
        """A defender regains it, but goes further only when the day is running out."""
        near = distance(goal.at, command.at) <= (AT + 2 if in_line else FACING + 2)
        before = self.army.frame.ahead(goal.at) - self.army.frame.ahead(command.at)
        return near and goal.theirs and (before < AT or not in_line)

    @property
    def _is_late(self) -> bool:
        return self.situation.pulses_left < LAST_CHANCE

    def _is_raiding(self, command: Command) -> bool:
        step = self.army.step(command)
        goes = step.verb in (Verb.MARCH, Verb.ATTACK) and not self.army.is_done(command)
        return goes and self._is_late and any(step.at == goal.at for goal in self._unguarded)

    @cached_property
    def _unguarded(self) -> list[Goal]:
        situation = self.situation
        return [g for g in situation.goals if not g.ours and not situation.enemy_near(g.at, 2)]

    def _raid(self, command: Command) -> Mission | None:
        """At the end of the day, horse make for an unguarded place. If it is losing, so do any foot
        who are free."""
        situation = self.situation
        is_tied = situation.is_ahead or situation.gap(command) <= 1 or self._guards(command)
        if not (self._is_late and self.doctrine.manoeuvres) or (is_tied and not command.mounted):
            return None
        pulses = {goal: situation.arrival(command, goal.at) for goal in self._unguarded}
        open_ = (g for g in pulses if not self.army.sent_to(g.at))
        in_time = (g for g in open_ if pulses[g] < situation.pulses_left)
        goal = max(in_time, key=lambda g: g.points / (2 + pulses[g]), default=None)
        return plain(Verb.MARCH if command.mounted else Verb.ATTACK, goal) if goal else None

    def _guards(self, command: Command) -> bool:
        """Whether he stands on an objective that would be lost without him."""
        situation = self.situation
        for goal in (goal for goal in situation.goals if goal.ours):
            his = sum(situation.power(u) for u in command.units if distance(u.at, goal.at) <= 2)
            others = situation.friends_near(goal.at, 2) - his
            if his and others <= his and situation.enemy_near(goal.at, FACING) > others:
                return situation.desperation < 1 or situation.enemy_near(goal.at, AT) > 0
        return False

    def _need(self, command: Command, reach: int) -> Mission | None:
        """One who is not fighting goes to an objective that is about to be lost. Horse go to one
        that is there for the taking."""
        situation, army = self.situation, self.army
        if situation.gap(command) <= ENGAGED:
            return None

        def want(goal: Goal) -> float:
            held = situation.friends_near(goal.at, AT) * situation.defence_bonus(goal.at)
            threat = situation.enemy_near(goal.at, 2 if held else AT + 2)
            short = threat - held - army.sent_to(goal.at)
            return short * goal.points / (3 + situation.arrival(command, goal.at))

        ours = (g for g in situation.goals if g.ours and not army.is_before_the_front(g.at))
        ours = (g for g in ours if not (command.mounted and situation.friends_near(g.at, 0)))
        far = (g for g in ours if 2 < distance(g.at, command.at) <= reach)
        if (goal := max(far, key=want, default=None)) and want(goal) > 0:
            return plain(Verb.DEFEND, goal)
        early = command.mounted and army.is_opening
        neutral = [g for g in army.to_take if early and not army.is_held(g)]
        neutral = [g for g in neutral if not situation.enemy_near(g.at, FACING)]
        riders = [c for c in army.fit if c.mounted]
        riders = riders or [c for c in army.fit if c.leader.id not in army.chosen]
        for goal in (*army.unclaimed, *neutral):
            handiest = min(riders, key=lambda each: distance(each.at, goal.at), default=None)
            if handiest is command and (goal in neutral or not army.sent_to(goal.at)):
                return plain(Verb.SCOUT, goal)
        return None

    def _assault(
        self, command: Command, goals: Sequence[Goal], *, in_reserve: bool
    ) -> Mission | None:
        """A reserve goes in when the first line has closed, or is worn, or time is short."""
        situation, army = self.situation, self.army
        attacking = [each for each in army.foot if each is not command and army.is_at_work(each)]
        if in_reserve and attacking and not reserves.is_time_for_a_reserve(army, attacking):
            turn = turning(army, command, attacking) if self.doctrine.manoeuvres else None
            return turn or reserves.in_reserve(army, command)
        fights = [each.at for each in attacking if in_reserve and situation.gap(each) <= ENGAGED]
        contested = [g for g in goals if any(distance(g.at, at) <= AT + 1 for at in fights)]
        goal = min(contested or goals, key=lambda each: situation.arrival(command, each.at))
        if army.sent_to(goal.at) or any(distance(c.at, goal.at) <= 2 for c in attacking):
            foes = [enemy for enemy in situation.enemies if distance(enemy.at, goal.at) <= AT + 1]
            return stroke(army, command, foes) if foes else reserves.in_reserve(army, command)
        return plain(Verb.ATTACK, goal)
