"""What a pick writes in a battle or a campaign, and for the umpire at any scale."""

from kriegsspiel_server.views.picking.pick import MapPick, NewLine, after_verb
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import UMPIRE, UnitView


def line_opening(seat: str) -> str:
    return "move {} to " if seat == UMPIRE else "{}: "


def after_pick(pick: MapPick) -> NewLine:
    """To pick the same hex again goes on to the next unit in it."""
    opening, typed = line_opening(pick.seat).format, pick.line.strip().lower()
    units = (unit for unit in pick.picture.units if unit.address and unit.state != UnitState.GONE)
    chosen = next((u for u in units if typed.startswith(opening(u.address).lower().strip())), None)
    here = sorted((unit for unit in pick.friends if unit.address), key=lambda unit: not unit.leads)
    if chosen and chosen in here and typed == opening(chosen.address).lower().strip():
        return opening(here[(here.index(chosen) + 1) % len(here)].address), False
    place = str(pick.spot) if pick.seat == UMPIRE else pick.place
    if finished := after_verb(pick, place, next(iter(here or pick.friends), None)):
        return finished
    if chosen is None or (here and pick.spot not in pick.theatre.ground.named):
        return (opening(here[0].address) if here else pick.line), False
    if pick.seat == UMPIRE:
        return opening(chosen.address) + place, True
    return pick.with_task(opening(chosen.address), _likeliest_task(pick, chosen))


def _likeliest_task(pick: MapPick, unit: UnitView) -> str:
    kinds, picture = pick.theatre.rules.kinds, pick.picture
    has_troops = any(each.leader == unit.id and each.strength for each in picture.units)
    if unit.id == pick.seat and not has_troops:
        return f"move to {pick.place}"
    verb = "bombard" if kinds[unit.kind].serves_guns else "attack"
    for objective in picture.objectives:
        if objective.at == pick.spot:
            ours = objective.holder in pick.theatre.camps[unit.side]
            return f"{'defend' if ours else verb} {pick.place}"
    for contact in picture.contacts:
        kind = kinds.get(contact.kind or "")
        if (
            contact.at == pick.spot
            and contact.state != UnitState.MOVED_ON
            and (not kind or kind.troops)
        ):
            return f"{verb} the {kind.noun if kind else 'enemy'} at {pick.spot}"
    return f"march to {pick.place}"
