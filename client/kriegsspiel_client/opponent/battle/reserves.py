"""Where a reserve waits, and when it and others who are free go to the help of the line."""

from collections.abc import Sequence

from kriegsspiel_client.opponent.battle.assessment import Command, Enemy
from kriegsspiel_client.opponent.battle.deployment import AT, FACING, LAST_CHANCE, Deployment
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_client.opponent.battle.strokes import stroke
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.typed_orders import Step, Verb

_WORN, _FAILING = 0.7, 0.4
_HARD_PRESSED, _PRESSED = 1.3, 0.6
"""The odds against a command at which a reserve moves behind it before the fight, and at which
others join in once it has begun."""
_AT_HAND = 5
"""In pulses."""


def _behind(command: Command) -> Mission:
    leader = command.leader.id
    return Mission(f"stay in reserve behind {leader}", Step(Verb.RESERVE, unit=leader))


def in_reserve(army: Deployment, command: Command) -> Mission | None:
    """Behind the middle of the line, or for horse, behind the nearer end. Once there is fighting,
    only those who are in it count as the line."""
    others = (c for c in army.foot if c is not command and not army.is_reserve(c))
    line = [each for each in others if army.is_in_line(each) or army.is_at_work(each)]
    gap = army.situation.gap
    fighting = [each for each in line if gap(each) <= 1]
    follows_one = any(c.leader.id == army.step(command).unit and gap(c) <= AT for c in line)
    if not line or (army.is_reserve(command) and (follows_one or not fighting)):
        return None
    line = fighting or line
    aim = army.frame.right(command.at) if command.mounted else 0
    return _behind(min(line, key=lambda each: abs(army.frame.right(each.at) - aim)))


def shifting(army: Deployment, command: Command) -> Mission | None:
    """A reserve moves behind the part of the line that the enemy is gathering against."""
    line = [c for c in army.foot if c is not command and not army.is_reserve(c)]
    worst = max(line, key=army.pressure, default=None)
    now = (army.pressure(c) for c in line if c.leader.id == army.step(command).unit)
    if worst and army.pressure(worst) > _HARD_PRESSED * max(1, next(now, 0)):
        return _behind(worst)
    return None


def is_time_for_a_reserve(army: Deployment, attacking: Sequence[Command]) -> bool:
    """In an attack, one goes in at a time, when the rest have closed, or one of them is failing."""
    situation = army.situation
    if situation.pulses_left <= LAST_CHANCE + 2:
        return True
    fresh = (c for c in attacking if c.leader.id in army.chosen or army.step(c).verb is Verb.PIN)
    coming = (c for c in attacking if situation.gap(c) > 1 and c.fitness > _WORN)
    failing = (c for c in situation.commands if not c.mounted and c.fitness < _FAILING)
    return not any(fresh) and (any(failing) or not any(coming))


def counterstroke(army: Deployment, command: Command, *, is_reserve: bool) -> Mission | None:
    """He goes to the help of the nearest command that needs it. One of the line does so only if
    there is nobody before him."""
    situation = army.situation
    near = (c for c in army.foot if situation.arrival(command, c.at) <= _AT_HAND)
    for friend in sorted(near, key=lambda each: distance(each.at, command.at)):
        foes = [] if friend is command else _attackers(army, friend)
        aims = [foe for foe in foes if command.mounted or not situation.is_horse(foe)]
        before = (e for e in situation.enemies if distance(e.at, command.at) <= FACING)
        is_free = is_reserve or sum(e.power for e in before if e not in foes) < command.power / 2
        if aims and is_free and _is_needed(army, command, friend, foes, is_reserve):
            return stroke(army, command, aims)
    return None


def _attackers(army: Deployment, command: Command) -> list[Enemy]:
    """All who are near him, once any have closed. A line that was formed on the march does not
    wait for that, since it has no reserve and its wings need time to come round."""
    situation, reach = army.situation, AT if army.is_mobile else 1
    gaps = [(min(distance(e.at, u.at) for u in command.units), e) for e in situation.enemies]
    closed = (e for gap, e in gaps if gap <= (1 if situation.is_horse(e) else reach))
    if not any(army.is_mobile or not army.is_before_the_front(e.at) for e in closed):
        return []
    return [enemy for gap, enemy in gaps if gap <= reach + 2]


def _is_needed(
    army: Deployment, command: Command, friend: Command, foes: Sequence[Enemy], is_reserve: bool
) -> bool:
    """A reserve that must leave an objective waits until his friend is failing."""
    ours = [goal.at for goal in army.situation.goals if goal.ours]
    if is_reserve and any(unit.at in ours for unit in command.units):
        return friend.fitness < _FAILING
    sent = (c for c in army.foot if c not in (friend, command) and army.is_at_work(c))
    aims = ((each, army.aim(each).at) for each in sent)
    help_ = sum(c.power for c, at in aims if at and any(distance(at, f.at) <= 2 for f in foes))
    odds = sum(foe.power for foe in foes) / max(1, friend.power + help_)
    return odds > _PRESSED or (command.mounted and army.is_mobile)
