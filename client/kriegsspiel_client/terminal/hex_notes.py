"""What is known of the hex under the cursor."""

from textual.content import Content

from kriegsspiel_client.presentation import fronts, skirmish, wording
from kriegsspiel_client.terminal.scales import style_for
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View


def hex_notes(
    briefing: Briefing, view: View, spot: Hex, *, in_sight: bool, beliefs: View | None = None
) -> Content:
    ground, picture = briefing.ground, view.picture
    facts = [wording.terrain_name(ground.at(spot))]
    facts += [f"height {ground.level(spot)}"] if ground.level(spot) else []
    facts += style_for(briefing).ground_notes(briefing, view, spot)
    facts += ["the goal"] if spot in briefing.display.goal_hexes else []
    place = ground.named.get(spot)
    for objective in picture.objectives:
        if place and objective.name == place.name:
            facts += [counted(objective.points, "point"), wording.holder(briefing, objective)]
    if (me := view.me) and me.at != spot:
        facts.append(f"{ground.metres(me.at, spot):,} m from you")
    facts += [] if in_sight else ["out of sight"]
    here = _here(briefing, view, spot)
    couriers = [each for each in (view.console.couriers if view.console else ()) if each.at == spot]
    believed = "; ".join(_here(briefing, beliefs, spot)) if beliefs else ""
    place = place or next((each for each in ground.places if spot in each.course), None)
    title = f"{spot} {place.name}" if place else str(spot)
    return words(
        (title, "bold"),
        f"  {', '.join(facts)}.  ",
        ("; ".join(here), "$text-accent"),
        (f"{'  ' if here else ''}He believes: {believed}" if believed else "", "italic"),
        *((f"  ✉ {c.id}: {wording.in_a_line(c.text)}", "$text-secondary") for c in couriers),
    )


def _here(briefing: Briefing, view: View, spot: Hex) -> list[str]:
    units = (unit for unit in view.picture.units if unit.state != UnitState.GONE)
    found = [_unit(briefing, view, unit) for unit in units if unit.at == spot]
    return found + [_contact(briefing, view, c) for c in view.picture.contacts if c.at == spot]


def _aged(name: str, view: View, moment: str, by: str = "") -> str:
    """The age comes first, since a narrow screen cuts off the end."""
    age = view.picture.ages.get(moment)
    return f"{name} (seen{by} {f'{age} ago' if age else 'just now'})" if age or by else name


def _unit(briefing: Briefing, view: View, unit: UnitView) -> str:
    facts = [unit.name if unit.state == UnitState.EXPECTED else _aged(unit.name, view, unit.as_of)]
    facts += [unit.state] if unit.state in (UnitState.SHAKEN, UnitState.BROKEN) else []
    if unit.person:
        facts += skirmish.bearing(unit.person.stance, unit.facing) if unit.is_up else []
    elif unit.strength:
        facts.append(f"{wording.strength(briefing, unit)} in {unit.formation}")
    front = [fronts.in_words(briefing, unit).lower()] if unit.front else []
    return ", ".join([*facts, *unit.notes, *front])


def _contact(briefing: Briefing, view: View, contact: ContactView) -> str:
    by = "".join(f" by {u.name}" for u in view.picture.units if u.id == contact.source != view.seat)
    name = _aged(contact.id, view, contact.as_of, by)
    return f"{name}: {', '.join(style_for(briefing).contact_notes(contact))}"
