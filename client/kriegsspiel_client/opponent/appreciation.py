"""What the computer makes of its view: its commands, and what each objective is worth to one."""

from attrs import frozen

from kriegsspiel_shared.hexes import Hex, distance
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View

_NEAR = 5
"""Enemies within this many hexes of an objective threaten it."""


@frozen
class Command:
    leader: UnitView
    weight: int
    """Its unbroken men who can march, by what they count for in a fight."""
    mounted: bool


@frozen
class Goal:
    name: str
    at: Hex
    points: int
    ours: bool


def commands(briefing: Briefing, view: View) -> list[Command]:
    """Those of the leaders directly under the seat, and its own if it has troops. Largest first."""
    kinds, units = briefing.rulebook.kinds, view.picture.units
    above = {unit.id: unit.leader for unit in units}
    troops: dict[str, list[UnitView]] = {}
    for unit in units:
        if unit.state in ("broken", "gone") or "garrison" in unit.notes or not unit.strength:
            continue
        head: str | None = unit.id if unit.leads else unit.leader
        while head not in (None, view.seat) and above[head or ""] != view.seat:
            head = above[head or ""]
        if head is not None:
            troops.setdefault(head, []).append(unit)
    found = [
        Command(
            leader,
            sum(unit.strength * kinds[unit.kind].weight for unit in troops[leader.id]),
            all(kinds[unit.kind].mounted for unit in troops[leader.id]),
        )
        for leader in units
        if leader.id in troops
    ]
    return sorted(found, key=lambda command: -command.weight)


def enemies(briefing: Briefing, view: View) -> list[ContactView]:
    kinds = briefing.rulebook.kinds
    return [
        contact
        for contact in view.picture.contacts
        if contact.state not in ("broken", "moved on")
        and (contact.kind is None or kinds[contact.kind].troops)
    ]


def goals(briefing: Briefing, view: View) -> list[Goal]:
    """The objectives. Where there are none, the enemy himself, or the middle of the map."""
    ground = briefing.ground
    if objectives := [each for each in view.picture.objectives if ground.at(each.at).passable]:
        return [
            Goal(each.name, each.at, each.points, each.holder in briefing.camp(briefing.side))
            for each in objectives
        ]
    spots = [contact.at for contact in enemies(briefing, view)]
    if not spots:
        middle = Hex((ground.columns + 1) // 2, (ground.rows + 1) // 2)
        spots = [spot for spot in (middle, *ground.around(middle)) if ground.at(spot).passable][:1]
    return [Goal(str(spot), spot, 1, ours=False) for spot in dict.fromkeys(spots)]


def enemy_weight(briefing: Briefing, view: View, spot: Hex, reach: int, typical: int) -> int:
    """Troops that are too far off to count are taken to be of a typical size."""
    kinds = briefing.rulebook.kinds
    return sum(
        contact.strength * kinds[contact.kind].weight
        if contact.strength and contact.kind and not kinds[contact.kind].serves_guns
        else typical // (1 if contact.kind is None else 3)
        for contact in enemies(briefing, view)
        if distance(contact.at, spot) <= reach
    )


def worth(briefing: Briefing, view: View, command: Command, goal: Goal, sent: int) -> float:
    """What it is worth to send a command to a goal, when `sent` weight is going there already."""
    sizes = [unit.strength for unit in view.picture.units if unit.strength]
    typical = sum(sizes) // max(1, len(sizes))
    around = enemy_weight(briefing, view, goal.at, _NEAR, typical)
    inside = enemy_weight(briefing, view, goal.at, 2, typical)
    need = (0.8 if inside else 0.3) if goal.ours else 1.0
    if sent:
        need *= 0.6 if sent < around else 0.2
    if inside and not goal.ours:
        need *= min(1.0, (command.weight + sent) / (1.5 * inside))
    if command.mounted and briefing.ground.at(goal.at).conceals and (inside or around):
        need *= 0.4
    under_way = command.leader.told is not None and command.leader.told.endswith(f" {goal.name}")
    steadiness = 2.0 if under_way else 1.0
    return goal.points * need * steadiness / (distance(command.leader.at, goal.at) + 6)
