"""The lines that the computer writes for an army in one window."""

from collections.abc import Mapping

from attrs import evolve

from kriegsspiel_client.opponent.battle import general, retreat
from kriegsspiel_client.opponent.battle.assessment import Command, Goal, Situation
from kriegsspiel_client.opponent.battle.battle_plan import BattlePlan
from kriegsspiel_client.opponent.battle.charging import charges
from kriegsspiel_client.opponent.battle.levels import DOCTRINES, Doctrine
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_client.opponent.battle.objectives import Planner, one_at_a_time
from kriegsspiel_client.opponent.battle.tactics import missions_for, straight_at
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.states import LetterKind, UnitState

Missions = dict[str, Mission]
"""By the id of each command's leader."""


def write_orders(situation: Situation, strength: str) -> list[str]:
    view = situation.view
    doctrine, subordinate = DOCTRINES.get(strength), situation.me.leader is not None
    missions: Missions
    if (lines := retreat.giving_way(situation, judges=doctrine is not None)) is not None:
        return lines
    if (pursuit := retreat.pursuit(situation)) is not None:
        missions = pursuit
    elif subordinate and any(letter.kind == LetterKind.ORDER for letter in view.letters):
        missions = {}  # One who has had orders from above keeps to them.
    elif doctrine and not doctrine.alert and not situation.is_time_to_think:
        missions = {}
    elif doctrine is None:
        missions = _rush(situation)
    elif subordinate or not retreat.is_beaten(situation):
        missions = _missions(situation, doctrine)
    elif retreat.has_got_away(situation):
        return ["concede confirm"]
    else:
        missions = {c.leader.id: retreat.withdrawal(situation, c) for c in situation.commands}
    duties = ["reports on"] if subordinate else []
    if subordinate and view.desk.to_comply_with:
        duties.append("comply")
    return duties + _lines(situation, missions, doctrine or Doctrine())


def _rush(situation: Situation) -> Missions:
    goals = [goal for goal in situation.goals if not goal.ours] or situation.goals

    def nearest(command: Command) -> Goal:
        return min(goals, key=lambda goal: distance(command.at, goal.at))

    return {c.leader.id: straight_at(situation, nearest(c)) for c in situation.commands if goals}


def _missions(situation: Situation, doctrine: Doctrine) -> Missions:
    spent = [command for command in situation.commands if retreat.is_spent(command)]
    pressed = (command for command in spent if retreat.is_pressed(situation, command))
    missions = {command.leader.id: retreat.withdrawal(situation, command) for command in pressed}
    fit = [command for command in situation.commands if command.units and command not in spent]
    if not fit or not situation.goals:
        return missions
    if not doctrine.plans:
        allotted = one_at_a_time(situation, fit)
        return missions | {who: straight_at(situation, goal) for who, goal in allotted.items()}
    if situation.is_one_field:
        return missions | BattlePlan(situation, doctrine, fit).missions()
    allotted = Planner(situation, fit).allot()
    for goal in dict.fromkeys(allotted.values()):
        party = [command for command in fit if allotted[command.leader.id] == goal]
        missions |= missions_for(situation, doctrine, goal, party)
        for command in party:
            if (mission := missions.get(command.leader.id)) and situation.needs_forced_marches(
                command, goal
            ):
                missions[command.leader.id] = evolve(mission, forced=True)
    return missions


def _lines(situation: Situation, missions: Mapping[str, Mission], doctrine: Doctrine) -> list[str]:
    """Those who are nearest the enemy have first call on the pool."""
    lines: list[str] = []
    paid: list[Command] = []
    left = situation.view.desk.points
    for command in sorted(situation.commands, key=situation.gap):
        leader = command.leader
        if leader.state == UnitState.EXPECTED:
            continue
        price = general.price_of(situation, leader)
        at_hand = price is not None and price <= left
        mission, orders = missions.get(leader.id), []
        fights_here = mission is None or mission.is_near(command)
        tied = (
            at_hand and not fights_here and any(u.order_data and not u.leads for u in command.units)
        )
        if mission and (tied or _is_news(situation, command, mission, at_hand)):
            orders.append(f"{leader.id}: {mission.line}")
        if doctrine.manoeuvres and at_hand and fights_here:
            orders += [
                f"{unit.id}: {charge.line}"
                for unit, charge in charges(situation, command)
                if orders or not charge.is_in(unit.order_data)
            ]
        if orders and at_hand:
            paid.append(command)
            left -= price or 0
        lines += orders
    lines += general.ride(situation)
    if doctrine.alert:
        lines += general.attention(situation, paid, left, bids=doctrine.manoeuvres)
    return lines


def _is_news(situation: Situation, command: Command, mission: Mission, at_hand: bool) -> bool:
    """A courier may be lost. Once he should have come, only the leader's own word counts."""
    leader = command.leader
    if leader.told_at is None or leader.told_data is None:
        return not mission.is_in(leader.order_data)
    ride = situation.ride(leader)
    age = -situation.pulses_until(leader.told_at)
    answered = age + situation.pulses_until(leader.reported) >= (0.5 if at_hand else ride + 2)
    if answered:
        return not mission.is_in(leader.order_data)
    return not mission.is_in(leader.told_data) or age >= 2 * ride + 4
