"""The first orders of a battle: a sector for each command of the line, and a reserve."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil
from statistics import fmean

from kriegsspiel_client.opponent.battle.assessment import Command, Goal, Situation
from kriegsspiel_client.opponent.battle.deployment import AT, LAST_CHANCE, WORK, Deployment
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_client.opponent.battle.reserves import in_reserve
from kriegsspiel_client.opponent.battle.sectors import (
    CLOSED_UP,
    Sector,
    one_front,
    sectors_for,
    width_of,
)
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.typed_orders import Step, Verb

_ONE_BELT = 5
"""Objectives that are no further than so many hexes behind one another are on one front."""
_PREPARATION = 8
"""The most pulses for which the guns fire before an assault."""
_HOLDING = 3


def lay_out(army: Deployment) -> None:
    goals = army.situation.goals
    untold = all(army.step(command).verb is Verb.HOLD for command in army.foot)
    untaken = not any(goal.ours or goal.theirs for goal in goals)
    if untold and untaken and not all(map(army.is_held, goals)):
        _take_position(army)
    else:
        _about_the_objectives(army)


def _take_position(army: Deployment) -> None:
    """Both armies are on the march. It forms one line on the best ground that it can reach first,
    and leaves the other objectives until it has found the enemy."""
    situation, frame = army.situation, army.frame
    near = [goal for goal in situation.goals if army.lead_to(goal) >= 1]
    near = near or [max(situation.goals, key=army.lead_to)]
    half = sum(width_of(situation, command, CLOSED_UP) for command in army.foot) / 2

    def abreast_of(goal: Goal) -> list[Goal]:
        level = (g for g in near if abs(frame.ahead(g.at) - frame.ahead(goal.at)) < AT)
        return [g for g in level if abs(frame.right(g.at) - frame.right(goal.at)) <= half]

    def worth(goal: Goal) -> float:
        points = sum(each.points for each in abreast_of(goal)) + goal.points / 2
        return points - abs(frame.right(goal.at)) / 3

    goals = abreast_of(max(near, key=worth))
    centre = fmean([frame.right(goal.at) for goal in goals], [goal.points for goal in goals])
    sectors = one_front(situation, frame, army.foot, goals, centre)
    army.chosen |= {who: _defence(sector) for who, sector in sectors.items()}


def change_position(army: Deployment) -> None:
    """While there is time, a line that was formed on the march moves along to face the enemy's
    foot, and above all the nearest."""
    situation, frame, line = army.situation, army.frame, army.foot
    foes = [enemy for enemy in situation.enemies if not situation.is_horse(enemy)]
    is_seen = sum(foe.power for foe in foes) > sum(command.power for command in line) / 4
    if not is_seen or not all(army.holds_a_front(c) and situation.gap(c) > AT for c in line):
        return
    weights = [e.power / (AT + min(distance(e.at, c.at) for c in line)) ** 2 for e in foes]
    centre = fmean([frame.right(foe.at) for foe in foes], weights)
    posts = {command.leader.id: army.step(command).at or command.at for command in line}
    level = min(posts.values(), key=lambda at: abs(frame.right(at) - centre))
    sectors = one_front(situation, frame, line, [Goal("", level, 1, ours=False)], centre)
    moved = {who: s for who, s in sectors.items() if distance(s.centre, posts[who]) >= AT}
    army.chosen |= {who: _defence(sector) for who, sector in moved.items()}


def _about_the_objectives(army: Deployment) -> None:
    """A command keeps the part that the scenario has given it, and an army that is ahead and
    already in line keeps its ground."""
    situation, frame = army.situation, army.frame
    goals = army.to_take or [goal for goal in situation.goals if goal.ours]
    sign = 1 if army.to_take else -1
    first = min((sign * frame.ahead(goal.at) for goal in goals), default=0)
    belt = [goal for goal in goals if sign * frame.ahead(goal.at) <= first + _ONE_BELT]
    given = WORK if army.to_take else (*WORK, Verb.DEFEND)
    busy = [c for c in army.foot if army.step(c).verb in (*given, Verb.MARCH)]
    free = [command for command in army.foot if command not in busy]
    if not belt or (not army.to_take and (busy or _is_deployed(situation, army.foot))):
        return
    line = [command for command in free if army.is_in_line(command)] or list(free)
    most = max(2, len(belt), len(army.foot) - ceil(len(army.foot) / 4)) - len(busy)
    while len(line) > max(1, most):
        line.remove(min(line, key=lambda c: frame.ahead(c.at) + abs(frame.right(c.at)) / 4))
    taken = [at for command in busy if (at := army.step(command).at)]
    belt = [g for g in belt if all(distance(g.at, at) > 1 for at in taken)] or belt
    beside = [g for g in situation.goals if g not in belt and army.is_held(g) and not g.ours]
    beside = [g for g in beside if abs(frame.ahead(g.at) - first) <= AT and not busy]
    belt = [*sorted(belt, key=lambda goal: -goal.points), *(beside if sign > 0 else ())]
    sectors = sectors_for(situation, frame, line, belt[: len(line)]) if line else {}
    march = max((situation.arrival(c, sectors[c.leader.id].centre) for c in line), default=0)
    army.chosen |= {who: _on_sector(army, sector, march) for who, sector in sectors.items()}
    for command in free:
        if command not in line and (mission := in_reserve(army, command)):
            army.chosen[command.leader.id] = mission


def _is_deployed(situation: Situation, commands: Sequence[Command]) -> bool:
    """Whether most of its foot stand apart, and not in one mass."""
    spots = [u.at for c in commands for u in c.units if situation.kind(u).fills_hex]
    apart = [at for at in spots if all(distance(at, other) != 1 for other in spots)]
    return 2 * len(apart) > len(spots)


def _on_sector(army: Deployment, sector: Sector, march: float) -> Mission:
    """If there is time after the `march`, in pulses, the guns prepare the assault."""
    situation, goal = army.situation, sector.goal
    if goal.ours and not situation.enemy_near(goal.at, 0):
        return _defence(sector)
    attack = f"attack {sector.words}"
    spare = (situation.pulses_left - march - LAST_CHANCE) * 2 / 3
    if army.is_held(goal) and spare >= 1:
        # One whose objective is not needed holds the enemy there until the rest have gone in.
        wait = min(_PREPARATION, spare) + (0 if goal in army.to_take else _HOLDING)
        attack = f"pin {sector.words} until {_hour(situation, march + wait)}, then {attack}"
    return Mission(attack, Step(Verb.ATTACK, sector.centre), sector.centre)


def _defence(sector: Sector) -> Mission:
    return Mission(f"defend {sector.words}", Step(Verb.DEFEND, sector.centre), sector.centre)


def _hour(situation: Situation, pulses: float) -> str:
    wait = timedelta(seconds=round(pulses) * situation.rules.pulse_seconds)
    return f"{datetime.fromisoformat(situation.view.status.clock) + wait:%H:%M}"
