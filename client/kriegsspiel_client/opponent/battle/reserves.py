"""Where a reserve waits, and when it and others who are free go to the help of the line."""

from collections.abc import Sequence

from kriegsspiel_client.opponent.battle.assessment import ENGAGED, Command, Enemy
from kriegsspiel_client.opponent.battle.deployment import AT, FACING, LAST_CHANCE, Deployment
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.typed_orders import Step, Verb

_WORN, _FAILING = 0.7, 0.4
_HARD_PRESSED = 1.3


def _behind(command: Command) -> Mission:
    leader = command.leader.id
    return Mission(f"stay in reserve behind {leader}", Step(Verb.RESERVE, unit=leader))


def _stroke_at(spot: Hex) -> Mission:
    return Mission(f"attack {spot}", Step(Verb.ATTACK, spot), spot)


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
    """A reserve strikes at those who have worn a friend down, and later if it must leave an
    objective. One of the line who has nobody before him falls on those who attack his neighbour."""
    situation = army.situation
    beset = [c for c in army.foot if c is not command and situation.gap(c) <= 1]
    ours = [goal.at for goal in situation.goals if goal.ours]
    if is_reserve and any(unit.at in ours for unit in command.units):
        beset = [each for each in beset if each.fitness < _FAILING]
    elif is_reserve:
        beset = [c for c in beset if c.fitness < _WORN or army.pressure(c) > _HARD_PRESSED]
    elif situation.gap(command) <= AT + 1:
        return None
    spots = [unit.at for each in beset for unit in each.units]
    foes = [e.at for e in situation.enemies if any(distance(e.at, at) <= 1 for at in spots)]
    foes = [at for at in foes if not (_is_struck_at(army, at) or army.is_before_the_front(at))]
    foe = min(foes, key=lambda at: distance(at, command.at), default=None)
    return _stroke_at(foe) if foe and distance(foe, command.at) <= FACING + 2 else None


def _is_struck_at(army: Deployment, spot: Hex) -> bool:
    """Whether a counterstroke is being made there already. A second would only crowd it."""
    strokes = [m.at for m in army.chosen.values() if m.gist.verb is Verb.ATTACK]
    at_work = (army.step(c) for c in army.fit if army.is_at_work(c))
    strokes += [step.at for step in at_work if not (step.line or step.place)]
    return any(at and distance(at, spot) <= AT for at in strokes)


def massed_attack(army: Deployment) -> list[Enemy]:
    """The enemies who have set upon a command, and outweigh it, in a line that was formed on the
    march. Such a line has no reserve, so its wings must do the work of one."""
    situation, mass = army.situation, list[Enemy]()
    if not army.has_no_reserve:
        return []
    for command in (each for each in army.foot if situation.gap(each) <= ENGAGED):
        spots = [unit.at for unit in command.units]
        foes = [e for e in situation.enemies if any(distance(e.at, at) <= AT + 1 for at in spots)]
        if sum(foe.power for foe in foes) > command.power:
            mass += [foe for foe in foes if foe not in mass]
    return mass


def is_free_to_help(army: Deployment, command: Command, mass: Sequence[Enemy]) -> bool:
    situation = army.situation
    gap = situation.gap(command)
    if army.is_at_work(command) and army.step(command).line:
        return False
    if not command.mounted and (gap <= 1 or (gap <= ENGAGED and army.pressure(command) > 1)):
        return False
    others = (
        e for e in situation.enemies if e not in mass and distance(e.at, command.at) <= FACING
    )
    return sum(enemy.power for enemy in others) < command.power / 2


def to_the_guns(army: Deployment, command: Command, mass: Sequence[Enemy]) -> Mission | None:
    """He goes at the nearest of them, which is their flank, unless he is doing so."""
    aim = army.step(command).at
    if army.is_at_work(command) and aim and army.situation.enemy_near(aim, 1):
        return None
    return _stroke_at(min((enemy.at for enemy in mass), key=lambda at: distance(at, command.at)))
