"""Where a command goes in against troops: on a front of its own, and at a flank if it can."""

from collections.abc import Iterator, Sequence

from kriegsspiel_client.opponent.battle.assessment import Command, Enemy
from kriegsspiel_client.opponent.battle.deployment import AT, FACING, Deployment
from kriegsspiel_client.opponent.battle.enemy_line import line_about
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_client.opponent.battle.sectors import CLOSED_UP, SPREAD_OUT, width_of
from kriegsspiel_shared.geometry.fronts import Frame, dot, heading, middle, traced
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance, position, straight
from kriegsspiel_shared.typed_orders import Step, Verb

_OFF = 2
"""In hexes, from where an attack forms up to those whom it attacks."""
_OUTFLANK = 3
_CROWDED, _BARRED, _EXPOSED, _FLANK = 2.8, 2, 2.8, 2.8
"""What each is worth in hexes of marching."""


def stroke(army: Deployment, command: Command, foes: Sequence[Enemy]) -> Mission:
    """Foot form up on the best ground round them. Horse ride at the nearest."""
    situation, ground = army.situation, army.situation.ground
    # A reserve goes in through a line that is there already, so it spreads out.
    half = (width_of(situation, command, CLOSED_UP if army.is_mobile else SPREAD_OUT) - 1) / 2
    taken = {spot for at in _taken_by_others(army, command) for spot in disc(at, 1)}
    ring = {s for foe in foes for s in disc(foe.at, _OFF) if s in ground and ground.at(s).passable}
    ring = {spot for spot in ring if not (command.mounted or situation.enemy_near(spot, 1))}

    def frame_at(spot: Hex) -> Frame:
        faced = middle(foe.at for foe in foes if distance(foe.at, spot) <= 2 * _OFF)
        return Frame(position(spot), heading(position(spot), faced) or army.frame.forward)

    def cost(spot: Hex) -> tuple[float, Hex]:
        frame = frame_at(spot)
        crowd = sum(frame.hex(right, 0.5) in taken for right in (-half, 0, half))
        barred = sum(situation.enemy_near(s, 1) > 0 for s in straight(command.at, spot))
        near = (enemy for enemy in situation.enemies if distance(enemy.at, spot) <= AT + 2)
        behind = sum(e.power for e in near if frame.ahead(e.at) < 0.5) / situation.typical
        frontal = max(0, dot(frame.forward, army.frame.forward))
        faults = _CROWDED * crowd + _BARRED * barred + _EXPOSED * behind + _FLANK * frontal
        return round(distance(command.at, spot) + faults, 6), spot

    if ring:
        frame = frame_at(min(ring, key=cost))
        left, centre, right = (ground.clamped(frame.hex(n, _OFF)) for n in (-half, 0, half))
        if left != right and ground.at(left).passable and ground.at(right).passable:
            step = Step(Verb.ATTACK, centre, line=(left, right))
            return Mission(f"attack the line from {left} to {right}", step, centre)
    nearest = min((foe.at for foe in foes), key=lambda at: distance(at, command.at))
    return Mission(f"attack {nearest}", Step(Verb.ATTACK, nearest), nearest)


def _taken_by_others(army: Deployment, command: Command) -> Iterator[Hex]:
    """Where other foot are facing the enemy, and the ground from which they are to attack."""
    situation = army.situation
    for other in (each for each in army.foot if each is not command):
        bodies = (unit.at for unit in other.units if situation.kind(unit).fills_hex)
        yield from (at for at in bodies if situation.enemy_near(at, AT))
        step = army.aim(other)
        if army.is_at_work(other) and step.at:
            back = heading(position(step.at), position(other.at)) or (0, 0)
            yield from (
                Frame(position(s), back).hex(0, 1.5) for s in traced(step.line or [step.at])
            )


def turning(army: Deployment, command: Command, pinning: Sequence[Command]) -> Mission | None:
    """While the rest pin the enemy's line, he goes round the nearer end that is open."""
    situation, frame = army.situation, army.frame
    if any(situation.gap(c) > AT + 1 for c in pinning):
        return None
    if any(army.step(c).via or c.leader.id in army.chosen for c in pinning):
        return None
    first = min(pinning, key=situation.gap).at
    limit = frame.ahead(first) + FACING - 1
    line = line_about([e for e in situation.enemies if frame.ahead(e.at) <= limit], first)
    if line is None:
        return None
    for side in sorted((-1, 1), key=lambda side: -side * frame.right(command.at)):
        end = line.end(frame, side)
        own = max(side * frame.right(unit.at) for each in pinning for unit in each.units)
        way = frame.hex(side * (max(own, side * frame.right(end)) + _OUTFLANK), frame.ahead(end))
        is_open = way in situation.ground and situation.ground.at(way).passable
        is_open = is_open and not situation.enemy_near(way, 2)
        if is_open and situation.march(way, end) <= 2 and situation.arrival(command, way) <= 3:
            return Mission(f"attack {end} via {way}", Step(Verb.ATTACK, end), end)
    return None
