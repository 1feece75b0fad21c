"""The lines that the computer writes in one window. It keeps nothing between windows."""

from collections import Counter

from kriegsspiel_client.known import with_known_ground
from kriegsspiel_client.opponent.appreciation import Command, commands, enemies, goals, worth
from kriegsspiel_shared.hexes import Hex, disc, distance
from kriegsspiel_shared.view import Briefing, UnitView, View

_ENGAGED = 5
"""A leader within this many hexes of the enemy is worth attending."""
_SAFE = 3


def write_orders(briefing: Briefing, view: View) -> list[str]:
    briefing = with_known_ground(briefing, view)
    own = commands(briefing, view)
    me = next(unit for unit in view.picture.units if unit.id == view.seat)
    lines = _objectives(briefing, view, own)
    if all(command.leader is not me for command in own):
        lines += _ride(briefing, view, me, own)
    return lines + _attention(briefing, view, own)


def _objectives(briefing: Briefing, view: View, own: list[Command]) -> list[str]:
    lines = []
    sent: Counter[str] = Counter()
    choices = goals(briefing, view)
    for command in own if choices else ():
        goal = max(choices, key=lambda g: worth(briefing, view, command, g, sent[g.name]))
        sent[goal.name] += command.weight
        leader = command.leader
        # A courier may have been lost, so once he can be commanded, only his own word counts.
        at_hand = (
            leader.id == view.seat or (leader.price or view.desk.points + 1) <= view.desk.points
        )
        last = (
            leader.order if at_hand and leader.reported == view.status.clock else leader.told
        ) or ""
        if not last.removesuffix(" (done)").endswith(f" {goal.name}"):
            lines.append(f"{leader.id}: {'defend' if goal.ours else 'attack'} {goal.name}")
    return lines


def _ride(briefing: Briefing, view: View, me: UnitView, own: list[Command]) -> list[str]:
    """To where the most of his army is within reach, and the enemy is not."""
    ground, known = briefing.ground, enemies(briefing, view)
    present = [command for command in own if command.leader.state != "expected"]
    radius = ground.hexes(view.picture.command_radius_metres or 0)
    if not present or not radius:
        return []

    def cost(spot: Hex) -> tuple[bool, int]:
        exposed = any(distance(spot, contact.at) < _SAFE for contact in known)
        prices = (
            c.weight * min(4, -(-max(1, distance(spot, c.leader.at) + 1) // radius))
            for c in present
        )
        return exposed, sum(prices)

    near = disc(present[0].leader.at, radius)
    spots = [me.at, *(spot for spot in near if spot in ground and ground.at(spot).passable)]
    best = min(spots, key=lambda spot: (cost(spot), distance(me.at, spot)))
    return [f"me: move to {best}"] if best != me.at else []


def _attention(briefing: Briefing, view: View, own: list[Command]) -> list[str]:
    known, lines = enemies(briefing, view), []
    for command in own:
        leader = command.leader
        if leader.id == view.seat:
            continue
        engaged = any(distance(leader.at, contact.at) <= _ENGAGED for contact in known)
        if engaged != (leader.id in view.desk.attending):
            lines.append(f"{'attend' if engaged else 'leave'} {leader.id}")
    return lines
