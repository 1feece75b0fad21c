"""How the army stands: who is in the line, who is in reserve, and what each has been told.

The figures here, and in the plans that are made from it, were chosen by playing generated battles,
and have no other authority.
"""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt

from kriegsspiel_client.opponent.battle.assessment import Command, Goal, Situation
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_shared.geometry.fronts import Frame, dot, heading, middle
from kriegsspiel_shared.geometry.hexes import Hex, compass, distance, turned
from kriegsspiel_shared.typed_orders import Step, Verb

AT = 3
"""In hexes: troops so near a place are at it."""
FACING = 7
"""In hexes: an enemy so near a command keeps it where it is."""
LAST_CHANCE = 7
"""The pulses that an assault needs."""
WORK = (Verb.ATTACK, Verb.PIN, Verb.CHARGE, Verb.BOMBARD, Verb.RELIEVE)


class Deployment:
    def __init__(self, situation: Situation, fit: Sequence[Command]) -> None:
        self.situation = situation
        self.fit = [command for command in fit if not command.due]
        self.foot = [command for command in self.fit if not command.mounted] or self.fit
        self.chosen: dict[str, Mission] = {}
        """The orders of this window so far, by the id of each leader."""

    @cached_property
    def _usual(self) -> Frame:
        origin = middle(command.at for command in self.foot)
        return Frame(origin, compass(turned(self.situation.rear, 2)))

    @cached_property
    def frame(self) -> Frame:
        """It looks the way that the army faces, unless the enemy is plainly elsewhere."""
        usual = self._usual
        aims = [goal.at for goal in self.to_take] or [enemy.at for enemy in self.situation.enemies]
        toward = heading(usual.origin, middle(aims)) if aims else None
        elsewhere = self.is_opening and toward and dot(toward, usual.forward) < 0.3
        return Frame(usual.origin, toward) if toward and elsewhere else usual

    @cached_property
    def unclaimed(self) -> list[Goal]:
        """The objectives behind its own line that need only be ridden through."""
        situation = self.situation
        free = (g for g in situation.goals if not (g.ours or g.theirs))
        return [
            g for g in free if self._usual.ahead(g.at) < 0 and not situation.enemy_near(g.at, AT)
        ]

    @cached_property
    def to_take(self) -> list[Goal]:
        """The handiest objectives that would put it ahead."""
        situation, here = self.situation, [command.at for command in self.foot]
        others = [g for g in situation.goals if not g.ours and g not in self.unclaimed]
        marches = {g: sum(situation.march(at, g.at) for at in here) / len(here) for g in others}

        def cost(goal: Goal) -> float:
            held = situation.enemy_near(goal.at, AT) / situation.typical
            nearer = (g for g in others if marches[g] < marches[goal] - 0.5)
            masked = any(distance(g.at, goal.at) <= FACING for g in nearer)
            return (2 + marches[goal] + held) * (3 if masked else 1) / sqrt(goal.points)

        short = sum(g.points if g in others else -g.points for g in situation.goals)
        # One who has come to help an ally goes on, though their points would be enough.
        allies = situation.briefing.camp(situation.briefing.side)[1:]
        short = max(0, short) if allies and not any(map(self.holds_a_front, self.foot)) else short
        wanted: list[Goal] = []
        for goal in sorted(others, key=cost):
            if short >= 0:
                wanted.append(goal)
                short -= 2 * goal.points
        return wanted

    def lead_to(self, goal: Goal) -> float:
        """The objective's distance from the enemy's edge of the map, over that from its own."""
        situation = self.situation
        ours = distance(goal.at, situation.ground.edge(goal.at, situation.rear))
        return distance(goal.at, situation.his_edge(goal.at)) / max(1, ours)

    def is_his_ground(self, goal: Goal) -> bool:
        return self.lead_to(goal) < 1 / 1.6

    def is_held(self, goal: Goal) -> bool:
        """By the enemy, for all that it knows."""
        seen = self.situation.enemy_near(goal.at, AT) > 0
        return goal.theirs or seen or self.is_his_ground(goal)

    @property
    def is_opening(self) -> bool:
        untold = all(command.leader.told_data is None for command in self.foot)
        return untold and all(self.situation.gap(command) > 1 for command in self.foot)

    @cached_property
    def is_defending(self) -> bool:
        orders = [self.step(command).verb for command in self.foot]
        begun = not self.is_opening or not self.to_take
        return begun and orders.count(Verb.DEFEND) > sum(verb in WORK for verb in orders)

    @cached_property
    def is_mobile(self) -> bool:
        """Whether it has itself put all its foot into one line, to fight where it finds the enemy.
        Not if it holds every objective, or is preparing an assault."""
        waiting = (Verb.RESERVE, Verb.PIN)
        in_line = all(c.leader.told_data and self.aim(c).verb not in waiting for c in self.foot)
        return in_line and not all(goal.ours for goal in self.situation.goals)

    def step(self, command: Command) -> Step:
        """The first of his standing order."""
        order = self.situation.order_of(command)
        return order.steps[0] if order and order.steps else Step(Verb.HOLD)

    def is_done(self, command: Command) -> bool:
        order = self.situation.order_of(command)
        return order is not None and order.done

    def holds_a_front(self, command: Command) -> bool:
        return self.step(command).verb is Verb.DEFEND and bool(self.step(command).line)

    def is_before_the_front(self, spot: Hex) -> bool:
        """Whether troops who went there would have to leave the line that it is holding."""
        ends = [end for c in self.foot if self.holds_a_front(c) for end in self.step(c).line]
        nearest = min(ends, key=lambda end: distance(end, spot), default=spot)
        return self.frame.ahead(spot) - self.frame.ahead(nearest) > 1.5

    def is_in_line(self, command: Command) -> bool:
        """Whether no other command stands before him."""
        frame, his = self.frame, self.frame.right(command.at)
        near = [c for c in self.foot if abs(frame.right(c.at) - his) <= FACING + 2] or self.foot
        foremost = max(frame.ahead(each.at) for each in near)
        return self.holds_a_front(command) or frame.ahead(command.at) >= foremost - AT + 0.5

    def is_at_work(self, command: Command) -> bool:
        is_new = command.leader.id in self.chosen
        return self.aim(command).verb in WORK and (is_new or not self.is_done(command))

    def is_reserve(self, command: Command) -> bool:
        return self.aim(command).verb is Verb.RESERVE

    def aim(self, command: Command) -> Step:
        """What he is to do, once this window's orders have come."""
        mission = self.chosen.get(command.leader.id)
        return mission.gist if mission else self.step(command)

    def pressure(self, command: Command) -> float:
        """The enemies who are nearer to him than to any other of the line, for each of his men."""
        line = [each for each in self.foot if each is command or not self.is_reserve(each)]
        near = (e for e in self.situation.enemies if distance(e.at, command.at) <= FACING + 2)
        his = (e for e in near if min(line, key=lambda c: distance(c.at, e.at)) is command)
        return sum(enemy.power for enemy in his) / max(1, command.power)

    def sent_to(self, spot: Hex) -> float:
        """The power of those who are on their way there."""
        going = (c for c in self.fit if (at := self.aim(c).at) and distance(at, spot) <= AT)
        return sum(c.power for c in going if distance(c.at, spot) > AT)
