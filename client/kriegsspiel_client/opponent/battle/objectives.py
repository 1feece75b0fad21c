"""Which command goes to which objective.

The figures here were chosen by playing generated battles, and have no other authority.
"""

from collections.abc import Sequence
from itertools import combinations
from math import erf, exp, sqrt

from kriegsspiel_client.opponent.battle.assessment import ENGAGED, Command, Goal, Situation
from kriegsspiel_client.opponent.battle.expected_enemy import opposition
from kriegsspiel_client.opponent.battle.missions import is_about
from kriegsspiel_shared.geometry.hexes import distance

Allotment = dict[str, Goal]
"""By the id of each command's leader."""

_MOST_GOALS = 12
_MOST_IN_PAIRS = 12
_MOST_ROUNDS = 20
_STEEPNESS = 4
"""The odds of winning a fight are the ratio of the forces to this power."""
_FIGHTING = 0.7
"""What it is worth to beat a whole army, beside a sure majority of the points."""
_LAST_PULSES = 6
"""Places count in full only so near the end. Before that, they can be taken again."""
_LEAST_URGENCY = 0.35
_DOUBT = 0.4
"""The allowance for surprises, as a share of all the points."""
_HOPE = 0.45
"""A desperate army plans as if the enemy were so much the weaker."""
_STALE_PULSES = 12
"""Troops who come so late are worth about a third of those who are there."""
_MARCH, _CHANGE, _FIRST_ORDERS, _DISENGAGING = 0.012, 0.1, 4, 0.8


def one_at_a_time(situation: Situation, commands: Sequence[Command]) -> Allotment:
    """Each to the nearest objective that is worth having, and that no other has been sent to."""
    chosen: Allotment = {}
    for command in commands:
        worth = {
            goal: goal.points
            * (1 if not goal.ours else 0.8 if situation.enemy_near(goal.at, 3) else 0.3)
            * (2 if is_about(command.leader.told_data, goal) else 1)
            / (1 + 3 * list(chosen.values()).count(goal))
            / (situation.arrival(command, goal.at) + 2)
            for goal in _best_goals(situation)
        }
        chosen[command.leader.id] = max(worth, key=worth.__getitem__)
    return chosen


def _best_goals(situation: Situation) -> list[Goal]:
    def remoteness(goal: Goal) -> float:
        return (8 + distance(situation.me.at, goal.at)) / goal.points

    return sorted(situation.goals, key=remoteness)[:_MOST_GOALS]


class Planner:
    """It looks for the allotment with the best chance of winning. Commands and goals go by their
    numbers here."""

    def __init__(self, situation: Situation, commands: Sequence[Command]) -> None:
        self.situation, self.commands, self.goals = situation, commands, _best_goals(situation)
        self._opposition = opposition(situation, self.goals)
        self._eta = [[situation.arrival(c, goal.at) for goal in self.goals] for c in commands]
        self._cost = [
            [self._costs(command, *each) for each in zip(self.goals, etas, strict=True)]
            for command, etas in zip(commands, self._eta, strict=True)
        ]
        self._army = max(1.0, sum(map(situation.power, situation.troops)))
        urgency = _LAST_PULSES / max(_LAST_PULSES, situation.pulses_left)
        self._urgency = max(_LEAST_URGENCY, urgency, situation.desperation)
        self._prudence = 1 - situation.desperation
        self._doubt = _DOUBT * sum(goal.points for goal in self.goals) * (1 + self._prudence) / 2
        self._prospects: dict[tuple[int, tuple[int, ...]], tuple[float, float]] = {}

    def allot(self) -> Allotment:
        """Starts with the cheapest goal for each. Moves one, two or all, while that helps."""
        goals, everyone = range(len(self.goals)), range(len(self.commands))
        best = [min(goals, key=costs.__getitem__) for costs in self._cost]
        movers = [*combinations(everyone, 1), *combinations(everyone[:_MOST_IN_PAIRS], 2), everyone]
        for _ in range(_MOST_ROUNDS):
            changed = (
                [goal if number in some else old for number, old in enumerate(best)]
                for some in movers
                for goal in goals
            )
            better = max(changed, key=self._value)
            if self._value(better) <= self._value(best):
                break
            best = better
        return {c.leader.id: self.goals[n] for c, n in zip(self.commands, best, strict=True)}

    def _value(self, allotted: Sequence[int]) -> float:
        """The chance of a majority of the points, with the fights that it comes to, won or lost."""
        value = -sum(costs[goal] for costs, goal in zip(self._cost, allotted, strict=True))
        lead, variance = 0.0, self._doubt**2
        parties: list[list[int]] = [[] for _ in self.goals]
        for command, number in enumerate(allotted):
            parties[number].append(command)
        for number, goal in enumerate(self.goals):
            key = number, tuple(parties[number])
            if key not in self._prospects:
                self._prospects[key] = self._prospect(*key)
            chance, fight = self._prospects[key]
            lead += goal.points * (2 * chance - 1)
            variance += 4 * goal.points**2 * chance * (1 - chance)
            value += _FIGHTING * max(fight, fight * self._prudence)
        ahead = lead / sqrt(2 * variance)
        # A side that is far behind must still reach for every point.
        return value + self._urgency * (erf(ahead) / 2 + min(0, ahead) / 5)

    def _prospect(self, number: int, party: tuple[int, ...]) -> tuple[float, float]:
        """If those commands go to a goal: the chance that it is ours at the end, and the share of
        an army that stands to be beaten there, less the share of ours."""
        situation, goal = self.situation, self.goals[number]
        ours = sum(self._brings(self.commands[n], goal, self._eta[n][number]) for n in party)
        ours += sum(situation.power(u) for u in situation.others if distance(u.at, goal.at) <= 3)
        # An enemy who is winning has no reason to come for what is ours.
        unwanted = goal.ours and not situation.enemy_near(goal.at, ENGAGED)
        opposed = self._opposition[goal] * (self._prudence**2 if unwanted else 1)
        theirs = opposed + situation.typical / 7
        if not ours:
            return exp(-1.5 * theirs / situation.typical) if goal.ours else 0, 0
        engaged = min(ours, opposed) / self._army
        defence = 1.15 * situation.defence_bonus(goal.at) ** 0.6
        enemy_eta = min((situation.march(e.at, goal.at) for e in situation.enemies), default=3)
        if situation.enemy_near(goal.at, 1) and not goal.ours:
            theirs *= defence
        elif any(self._eta[each][number] <= 1 + enemy_eta for each in party):
            ours *= defence
        theirs *= 1 - _HOPE * situation.desperation
        chance = ours**_STEEPNESS / (ours**_STEEPNESS + theirs**_STEEPNESS)
        unaided = self._prospect(number, ())[0] if party else 0
        return max(chance, unaided), engaged * (2 * chance - 1)

    def _brings(self, command: Command, goal: Goal, eta: float) -> float:
        """Less, the later it comes. Horse is of little use among houses and trees."""
        in_time = max(0.0, min(1.0, (self.situation.pulses_left - eta) / 2))
        terrain = self.situation.ground.at(goal.at)
        hampered = command.mounted and (terrain.conceals or terrain.difficult)
        return command.power * in_time * exp(-eta / _STALE_PULSES) * (0.5 if hampered else 1.0)

    def _costs(self, command: Command, goal: Goal, eta: float) -> float:
        """The march, and the disorder of a change of plan, above all under fire."""
        change = not is_about(command.leader.told_data or command.leader.order_data, goal)
        leaves = self.situation.gap(command) <= ENGAGED and distance(command.at, goal.at) > 4
        # The orders that he began with were given by someone who knew the field.
        first_orders = command.leader.told_data is None and any(
            is_about(command.leader.order_data, each) for each in self.goals
        )
        upheaval = _CHANGE * (1 + _FIRST_ORDERS) if first_orders else _CHANGE
        upheaval += _DISENGAGING if leaves else 0
        upheaval *= self.situation.cost_of_new_orders(command)
        return (_MARCH * eta + (upheaval if change else 0)) / len(self.commands)
