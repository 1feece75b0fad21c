"""Writing an order by pointing. A pick only ever changes the text of the order line."""

import re

from kriegsspiel_client.terminal import skirmish_picking
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.view import UMPIRE, Briefing, UnitView, View

_WANTS_A_PLACE = re.compile(
    r"\b(to|via|and|at|march|move|advance|attack|charge|bombard|defend|take)\s*$", re.I
)


def addressed(view: View, unit: UnitView) -> str:
    """The beginning of a line about a unit."""
    if view.seat == UMPIRE:
        return f"move {unit.id} to "
    return f"{unit.address}: " if unit.address else f"write {unit.name}: " if unit.leads else ""


def after_pick(briefing: Briefing, view: View, line: str, spot: Hex) -> tuple[str, bool]:
    """The line once a hex is picked, and whether it is now a whole order."""
    if briefing.rulebook.skirmish and view.seat != UMPIRE:
        return skirmish_picking.after_pick(briefing, view, line, spot)
    units = [unit for unit in view.picture.units if unit.address and unit.state != "gone"]
    begun = [
        unit for unit in units if line.lower().startswith(addressed(view, unit).lower().rstrip())
    ]
    chosen = begun[0] if begun else None
    here = sorted((unit for unit in units if unit.at == spot), key=lambda unit: not unit.leads)
    only_named = (
        chosen is not None and line.strip().lower() == addressed(view, chosen).strip().lower()
    )
    if only_named and chosen in here:
        return addressed(view, here[(here.index(chosen) + 1) % len(here)]), False
    if _WANTS_A_PLACE.search(line):
        return f"{line.rstrip()} {_place(briefing, view, spot)}", True
    if line.lower().startswith(("write ", "tell ")):
        return line, False
    if chosen is None or (here and spot not in briefing.ground.named):
        return (addressed(view, here[0]) if here else line), False
    if view.seat == UMPIRE:
        return f"{addressed(view, chosen)}{spot}", True
    then = re.search(r"\bthen\s*$", line, re.I)
    start = f"{line.rstrip()} " if then else addressed(view, chosen)
    return start + _task(briefing, view, chosen, spot), True


def _place(briefing: Briefing, view: View, spot: Hex) -> str:
    place = briefing.ground.named.get(spot)
    return place.name if place and place.at == spot and view.seat != UMPIRE else str(spot)


def _task(briefing: Briefing, view: View, unit: UnitView, spot: Hex) -> str:
    """The likeliest thing to want: the player reads it, and may change the verb."""
    kinds, place = briefing.rulebook.kinds, _place(briefing, view, spot)
    if unit.id == view.seat and not any(
        u.leader == unit.id and u.strength for u in view.picture.units
    ):
        return f"move to {place}"
    verb = "bombard" if kinds[unit.kind].serves_guns else "attack"
    for objective in view.picture.objectives:
        if objective.at == spot:
            return f"{'defend' if objective.holder in briefing.camp(unit.side) else verb} {place}"
    for contact in view.picture.contacts:
        kind = kinds.get(contact.kind or "")
        if contact.at == spot and (kind is None or kind.troops):
            return f"{verb} the {kind.noun if kind else 'enemy'} at {spot}"
    return f"march to {place}"
