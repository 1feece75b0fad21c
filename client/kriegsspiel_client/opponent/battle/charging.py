"""Charges by single units, which cost nothing more once their leader is commanded."""

from collections.abc import Iterator

from kriegsspiel_client.opponent.battle.assessment import Command, Enemy, Situation
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_shared.geometry.hexes import DIRECTIONS, Hex, direction, distance, turn
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.typed_orders import Step, Verb
from kriegsspiel_shared.view import UnitView


def charges(situation: Situation, command: Command) -> Iterator[tuple[UnitView, Mission]]:
    """A good opening is charged. With none, horse are given the likeliest, and choose their
    moment."""
    ground, leader = situation.ground, command.leader
    radius = ground.hexes(leader.radius_metres or 0)
    foes = [
        enemy
        for enemy in situation.enemies
        if situation.pulses_until(enemy.contact.as_of) >= 0
        and distance(enemy.at, command.at) <= radius + 3
        and not (ground.at(enemy.at).conceals or ground.at(enemy.at).difficult)
        and enemy.contact.formation != "square"
    ]
    for unit in command.units:
        kind = situation.kind(unit)
        if unit.leads or unit.leader != leader.id or unit.state != UnitState.STEADY:
            continue
        openings = (
            (_opening(situation, foe, unit.at), foe.at)
            for foe in foes
            if 0 < ground.metres(foe.at, unit.at) <= kind.charge_metres
        )
        opening, at = max(openings, default=(0, unit.at))
        is_good = opening >= situation.rules.charge.flank
        if is_good or (kind.mounted and at != unit.at):
            verb = Verb.CHARGE if is_good else Verb.ATTACK
            yield unit, Mission(f"{verb} the enemy at {at}", Step(verb, at, enemy=True), at)


def _opening(situation: Situation, foe: Enemy, start: Hex) -> int:
    """Roughly what a charge from there would have in its favour."""
    contact, chart = foe.contact, situation.rules.charge
    kind = situation.rules.kinds.get(contact.kind or "")
    alone = all(other.at != foe.at or other is foe for other in situation.enemies)
    toward_us = direction(foe.at, start)
    facing = DIRECTIONS.index(contact.facing) if contact.facing in DIRECTIONS else toward_us
    return (
        (chart.flank if turn(facing, toward_us) > 1 else 0)
        - (chart.shaken if contact.state == UnitState.SHAKEN else 0)
        + (chart.rear if kind and kind.serves_guns and alone else 0)
        + (1 if contact.formation == "column" else 0)
    )
