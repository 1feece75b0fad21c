"""What each command is told, once its objective has been chosen."""

from collections.abc import Sequence

from attrs import evolve

from kriegsspiel_client.opponent.battle import prices
from kriegsspiel_client.opponent.battle.assessment import ENGAGED, Command, Goal, Situation
from kriegsspiel_client.opponent.battle.levels import Doctrine
from kriegsspiel_client.opponent.battle.missions import Mission, plain
from kriegsspiel_shared.geometry.hexes import along, bearing, distance, turned
from kriegsspiel_shared.typed_orders import Step, Verb

_ABOUT = 3
"""Enemies within so many hexes of an objective defend it, or attack it."""
_AT_HAND = 7
_STAND_OFF = 5
_FLANK = 3
_GOOD_ODDS = 1.4
_TOGETHER_PULSES = 1.5
_FRESH = 0.9
_LAST_CHANCE = 7
"""With so few pulses left beyond the march, it attacks whatever the odds."""


def straight_at(situation: Situation, goal: Goal) -> Mission:
    secure = goal.ours and not situation.enemy_near(goal.at, 0)
    return plain(Verb.DEFEND if secure else Verb.ATTACK, goal)


def missions_for(
    situation: Situation, doctrine: Doctrine, goal: Goal, party: Sequence[Command]
) -> dict[str, Mission]:
    party = sorted(party, key=lambda c: (c.mounted, situation.arrival(c, goal.at)))
    if goal.ours or not situation.enemy_near(goal.at, _ABOUT):
        missions = [_occupation(situation, doctrine, goal, command) for command in party]
    else:
        missions = [*_assault(situation, doctrine, goal, party)]
    chosen = {c.leader.id: mission for c, mission in zip(party, missions, strict=True) if mission}
    if doctrine.manoeuvres and (reserve := _reserve(situation, goal, party)):
        point = situation.rear if goal.ours else bearing(goal.at, reserve.at)
        if wait := _waiting(situation, goal, point, _ABOUT if goal.ours else _STAND_OFF):
            chosen[reserve.leader.id] = evolve(wait, engages=True) if goal.ours else wait
    return chosen


def _reserve(situation: Situation, goal: Goal, party: Sequence[Command]) -> Command | None:
    """The last of three is kept out of the fight until another weakens, or it is needed."""
    foot = [command for command in party if not command.mounted]
    if len(foot) < 3 or situation.pulses_left <= _LAST_CHANCE or situation.gap(foot[-1]) <= ENGAGED:
        return None
    rest = [command for command in party if command is not foot[-1]]
    enough = sum(c.power for c in rest) >= situation.enemy_near(goal.at, _AT_HAND)
    return foot[-1] if enough and all(command.fitness >= _FRESH for command in rest) else None


def _occupation(
    situation: Situation, doctrine: Doctrine, goal: Goal, command: Command
) -> Mission | None:
    """Troops who stand ready beside a place that is held are left as they stand."""
    order = command.leader.told_data or command.leader.order_data
    standing = order is None or order.begins_with(Verb.HOLD)
    held = goal.ours and situation.friends_near(goal.at, 0)
    threatened = situation.enemy_near(goal.at, _STAND_OFF) > situation.friends_near(goal.at, 1)
    if held and distance(command.at, goal.at) <= _ABOUT and not threatened:
        if standing:
            return None
        # Defending costs points, so he holds. The scenario's own orders are left as they are.
        idle = command.leader.told_data and situation.gap(command) > _STAND_OFF
        if idle and prices.is_flat(situation.briefing):
            return Mission("hold", Step(Verb.HOLD), goal.at)
    if command.mounted and not (goal.ours or goal.theirs) and situation.gap(command) > _AT_HAND:
        return plain(Verb.SCOUT, goal)
    mission = straight_at(situation, goal)
    if not doctrine.manoeuvres or situation.enemy_near(goal.at, 0):
        return mission
    return evolve(mission, engages=True) if goal.ours else _advance(goal)


def _advance(goal: Goal) -> Mission:
    """Troops told to attack a place ignore enemies on the way, and are caught in column."""
    return evolve(plain(Verb.MARCH, goal), engages=True)


def _assault(
    situation: Situation, doctrine: Doctrine, goal: Goal, party: Sequence[Command]
) -> list[Mission]:
    """Those who come first wait for the rest, and the guns bombard the place meanwhile."""
    etas = [situation.arrival(command, goal.at) for command in party]
    at_hand = [c for c in party if distance(c.at, goal.at) <= _AT_HAND and not c.due]
    against = situation.enemy_near(goal.at, _ABOUT) * situation.defence_bonus(goal.at)
    strong = sum(command.power for command in at_hand) >= _GOOD_ODDS * against
    gathered = max(etas) <= min(etas) + _TOGETHER_PULSES or len(at_hand) == len(party)
    begun = any(situation.gap(command) <= 1 and not command.mounted for command in at_hand)
    pressed = situation.pulses_left <= _LAST_CHANCE + min(etas)
    at_once, attack, missions = strong or begun or pressed, plain(Verb.ATTACK, goal), []
    for command in party:
        mission = None
        if not (at_once or gathered) and command in at_hand:
            wait = _waiting(situation, goal, bearing(goal.at, command.at), _STAND_OFF)
            mission = plain(Verb.BOMBARD, goal) if command.guns else wait
        elif command.guns and not at_once:
            mission = Mission(f"bombard {goal.name}, then {attack.line}", attack.gist, goal.at)
        elif doctrine.manoeuvres and command is not party[0] and not pressed:
            mission = _round_the_flank(situation, goal, party[0], command)
        wary = doctrine.manoeuvres and distance(command.at, goal.at) > _ABOUT
        missions.append(mission or (_advance(goal) if wary else attack))
    return missions


def _waiting(situation: Situation, goal: Goal, point: str, hexes: int) -> Mission | None:
    words = _off(situation, goal, point, hexes)
    step = Step(Verb.MARCH, along(goal.at, point, hexes), goal.name)
    return Mission(f"march to {words}", step, goal.at) if words else None


def _off(situation: Situation, goal: Goal, point: str, hexes: int) -> str | None:
    """A spot on one side of a goal in words, if troops can stand there and come on from it."""
    ground, spot = situation.ground, along(goal.at, point, hexes)
    if spot not in ground or not ground.at(spot).passable or ground.at(spot).difficult:
        return None
    if situation.enemy_near(spot, 1) or situation.march(spot, goal.at) > hexes / 2:
        return None
    return f"{hexes * ground.hex_metres} m {point} of {goal.name}"


def _round_the_flank(
    situation: Situation, goal: Goal, frontal: Command, command: Command
) -> Mission | None:
    if distance(command.at, goal.at) <= _FLANK + 1 or situation.gap(command) <= ENGAGED:
        return None
    front = bearing(goal.at, frontal.at)
    side = min(
        (turned(front, 1), turned(front, 3)),
        key=lambda point: distance(along(goal.at, point, _FLANK), command.at),
    )
    attack, way = plain(Verb.ATTACK, goal), _off(situation, goal, side, _FLANK)
    return Mission(f"{attack.line} via {way}", attack.gist, goal.at) if way else None
