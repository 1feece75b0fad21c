"""How much of the enemy is to be expected at each objective."""

from collections.abc import Sequence
from math import exp

from kriegsspiel_client.opponent.battle.assessment import Goal, Situation

_HIS_ARMY = 0.8
"""His whole army is supposed to be this share of ours, until more of it has been seen."""
_PULL_PULSES = 0.8
_REINFORCING = 0.3
_REINFORCING_PULSES = 2.5
_HIS_SIDE_PULSES = 4


def opposition(situation: Situation, goals: Sequence[Goal]) -> dict[Goal, float]:
    """Each body counts most against the goal that it is nearest to, and somewhat against any
    that it could soon reach. What has not been seen is likeliest to be on his side of the field."""
    found = dict.fromkeys(goals, 0.0)
    for enemy in situation.enemies:
        etas = {goal: situation.march(enemy.at, goal.at) for goal in goals}
        for goal, share in _shares(etas, _PULL_PULSES).items():
            soon = 1 / (1 + exp(min(9, 1.5 * (etas[goal] - _REINFORCING_PULSES))))
            if etas[goal] < situation.pulses_left + 1:
                found[goal] += enemy.power * (share + (1 - share) * _REINFORCING * soon)
    own = sum(map(situation.power, situation.troops))
    unseen = max(0, _HIS_ARMY * own - sum(enemy.power for enemy in situation.enemies))
    depths = {
        goal: situation.march(situation.his_edge(goal.at), goal.at) - (3 if goal.theirs else 0)
        for goal in goals
    }
    hidden = _shares(depths, _HIS_SIDE_PULSES)
    return {goal: found[goal] + unseen * hidden[goal] for goal in goals}


def _shares(pulses: dict[Goal, float], scale: float) -> dict[Goal, float]:
    """They sum to one, and the nearer have the more."""
    least = min(pulses.values())
    pulls = {goal: exp((least - each) / scale) for goal, each in pulses.items()}
    return {goal: pull / sum(pulls.values()) for goal, pull in pulls.items()}
