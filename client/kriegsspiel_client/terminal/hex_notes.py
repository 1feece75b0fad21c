"""What is known of the hex under the cursor."""

from textual.content import Content

from kriegsspiel_client.presentation import game_clock, goals, skirmish, wording
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.lines_of_fire import lit
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View


def hex_notes(
    briefing: Briefing, view: View, spot: Hex, *, in_sight: bool, beliefs: View | None = None
) -> Content:
    ground, picture = briefing.ground, view.picture
    facts = [wording.terrain_name(ground.at(spot))]
    facts += [f"height {ground.level(spot)}"] * bool(ground.level(spot))
    if briefing.rulebook.skirmish:
        facts += skirmish.cover_notes(ground, view, spot)
        facts += ["lit" if spot in lit(ground) else "dark"] * game_clock.is_dark(briefing, view)
    facts += ["the goal"] * any(spot in each.area for each in goals.progress(briefing, view))
    place = ground.named.get(spot)
    for objective in picture.objectives:
        if place and objective.name == place.name:
            facts += [counted(objective.points, "point"), wording.holder(briefing, objective)]
    me = wording.me(view)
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
    return [_unit(briefing, view, u) for u in units] + [
        _contact(briefing, view, c) for c in contacts
    ]


def _aged(briefing: Briefing, name: str, view: View, moment: str, by: str = "") -> str:
    """The age comes first, since a narrow screen cuts off the end."""
    seconds = game_clock.seconds_old(briefing, view, moment)
    when = f"{game_clock.age(seconds)} ago" if seconds else "just now"
    return f"{name} (seen{by} {when})" if seconds or by else name


def _unit(briefing: Briefing, view: View, unit: UnitView) -> str:
    facts = [
        unit.name if unit.state == "expected" else _aged(briefing, unit.name, view, unit.as_of)
    ]
    facts += [unit.state] * (unit.state in ("shaken", "broken"))
    if unit.person:
        facts += skirmish.bearing(unit.person.stance, unit.facing) * skirmish.is_up(unit)
    elif unit.strength:
        facts.append(f"{wording.strength(briefing, unit)} in {unit.formation}")
    return ", ".join([*facts, *unit.notes])


def _contact(briefing: Briefing, view: View, contact: ContactView) -> str:
    by = "".join(f" by {u.name}" for u in view.picture.units if u.id == contact.source != view.seat)
    name = _aged(briefing, contact.id, view, contact.as_of, by)
    if briefing.rulebook.skirmish:
        return ", ".join([f"{name}: {contact.label}", *skirmish.seen_as(contact)])
    facts = [f"{name}: enemy {contact.label}"]
    facts += [f"in {contact.formation}"] * bool(contact.formation)
    facts += [contact.state] if contact.state and contact.state != "steady" else []
    return ", ".join(facts)
