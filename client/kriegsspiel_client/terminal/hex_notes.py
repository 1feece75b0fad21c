"""What is known of the hex under the cursor."""

from textual.content import Content

from kriegsspiel_client import wording
from kriegsspiel_client.terminal.look import words
from kriegsspiel_shared.hexes import Hex
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View


def hex_notes(
    briefing: Briefing, view: View, spot: Hex, *, in_sight: bool, beliefs: View | None = None
) -> Content:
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
    here = _here(briefing, view, spot)
    couriers = [each for each in (view.console.couriers if view.console else ()) if each.at == spot]
    believed = "; ".join(_here(briefing, beliefs, spot)) if beliefs else ""
    title = f"{spot} {place.name}" if place else str(spot)
    return words(
        (title, "bold"),
        f"  {', '.join(facts)}.  ",
        ("; ".join(here), "$text-accent"),
        (f"{'  ' * bool(here)}He believes: {believed}" * bool(believed), "italic"),
        *(
            (f"  ✉ {each.id}: {wording.in_a_line(each.text)}", "$text-secondary")
            for each in couriers
        ),
    )


def _here(briefing: Briefing, view: View, spot: Hex) -> list[str]:
    units = [unit for unit in view.picture.units if unit.at == spot and unit.state != "gone"]
    contacts = [contact for contact in view.picture.contacts if contact.at == spot]
    return [_unit(briefing, view, u) for u in units] + [_contact(view, c) for c in contacts]


def _aged(name: str, view: View, moment: str, by: str = "") -> str:
    """The age comes first, since a narrow screen cuts off the end."""
    minutes = wording.minutes_old(view, moment)
    when = f"{wording.age(minutes)} ago" if minutes else "just now"
    return f"{name} (seen{by} {when})" if minutes or by else name


def _unit(briefing: Briefing, view: View, unit: UnitView) -> str:
    facts = [unit.name if unit.state == "expected" else _aged(unit.name, view, unit.as_of)]
    facts += [unit.state] * (unit.state in ("shaken", "broken"))
    if unit.strength:
        facts.append(f"{wording.strength(briefing, unit)} in {unit.formation}")
    return ", ".join([*facts, *unit.notes])


def _contact(view: View, contact: ContactView) -> str:
    by = "".join(f" by {u.name}" for u in view.picture.units if u.id == contact.source != view.seat)
    facts = [f"{_aged(contact.id, view, contact.as_of, by)}: enemy {contact.label}"]
    facts += [f"in {contact.formation}"] * bool(contact.formation)
    facts += [contact.state] if contact.state and contact.state != "steady" else []
    return ", ".join(facts)
