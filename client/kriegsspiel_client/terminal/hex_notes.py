"""What is known of the hex under the cursor."""

from textual.content import Content

from kriegsspiel_client import wording
from kriegsspiel_client.terminal.look import words
from kriegsspiel_shared.hexes import Hex
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View


def hex_notes(briefing: Briefing, view: View, spot: Hex, *, in_sight: bool) -> Content:
    ground, picture = briefing.ground, view.picture
    facts = [ground.at(spot).name]
    facts += [f"height {ground.level(spot)}"] * bool(ground.level(spot))
    place = ground.named.get(spot)
    for objective in picture.objectives:
        if place and objective.name == place.name:
            facts += [counted(objective.points, "point"), wording.holder(briefing, objective)]
    me = next((unit for unit in picture.units if unit.id == view.seat), None)
    if me and me.at != spot:
        facts.append(f"{ground.metres(me.at, spot):,} m from you")
    facts += ["out of sight"] * (not in_sight)
    here = [_unit(briefing, view, u) for u in picture.units if u.at == spot and u.state != "gone"]
    here += [_contact(view, contact) for contact in picture.contacts if contact.at == spot]
    title = f"{spot} {place.name}" if place else str(spot)
    return words((title, "bold"), f"  {', '.join(facts)}.  ", ("; ".join(here), "$text-accent"))


def _unit(briefing: Briefing, view: View, unit: UnitView) -> str:
    facts = [unit.name]
    if unit.strength:
        facts.append(
            f"{wording.strength(briefing, unit)} in {unit.formation}, facing {unit.facing}"
        )
    facts += [unit.state] * (unit.state in ("shaken", "broken"))
    minutes = wording.minutes_old(view, unit.as_of) * (unit.state != "expected")
    return ", ".join([*facts, *unit.notes, *[f"{wording.age(minutes)} ago"] * bool(minutes)])


def _contact(view: View, contact: ContactView) -> str:
    facts = [f"{contact.id}: enemy {contact.label}"]
    facts += [f"in {contact.formation}"] * bool(contact.formation)
    facts += [contact.state] if contact.state and contact.state != "steady" else []
    if not contact.in_sight:
        by = [f" by {u.name}" for u in view.picture.units if u.id == contact.source != view.seat]
        minutes = wording.minutes_old(view, contact.as_of)
        facts.append(
            f"seen{''.join(by)} {f'{wording.age(minutes)} ago' if minutes else 'just now'}"
        )
    return ", ".join(facts)
