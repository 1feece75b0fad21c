"""Phrases for a scale at which each unit is one person or beast."""

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.lines_of_fire import cover_from
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import ContactView, PersonView, View

_COVER = ("no", "light", "good", "strong")


def kit(person: PersonView) -> list[str]:
    """'rifle 5+10' is five rounds in it, and ten more magazines."""
    weapon = person.weapon and f"{person.weapon} {person.rounds}+{person.magazines}"
    grenades = counted(person.grenades, "grenade") if person.grenades else ""
    return [*filter(None, (weapon, grenades, "radio" if person.radio else "")), *person.armour]


def bearing(stance: str | None, facing: str | None) -> list[str]:
    return [each for each in (stance, facing and f"facing {facing}") if each]


def aloft(ground: Ground, spot: Hex) -> list[str]:
    terrain = ground.at(spot)
    return [f"up on the {terrain.name}"] if terrain.levels else []


def seen_as(contact: ContactView) -> list[str]:
    if contact.state and contact.state != UnitState.STEADY:
        return [contact.state]
    posture = bearing(contact.stance, contact.facing) if contact.stance else []
    return [*posture, "reloading"] if contact.reloading else posture


def cover_notes(ground: Ground, view: View, spot: Hex) -> list[str]:
    """What a hex would do for a man in it, against the nearest enemy if any is known of."""
    terrain = ground.at(spot)
    if not terrain.passable:
        return ["no way through"]
    notes = ["shut"] if terrain.is_shut else []
    if terrain.conceals:
        notes.append("hides one who keeps low" if terrain.low else "hides a man")
    if terrain.shelter:
        return [*notes, f"{_degree(terrain.shelter)} cover just behind it"]
    foes = [each for each in view.picture.contacts if each.state != UnitState.DOWN]
    if any(each.at == spot for each in foes):
        threat = ("you", view.me.at) if view.me else None
    else:
        foe = min(foes, key=lambda c: (not c.in_sight, ground.metres(c.at, spot)), default=None)
        threat = (foe.id, foe.at) if foe else None
    if threat is None:
        best = cover_from(ground, None, spot)
        partly = " from one side" if best > terrain.cover else ""
        return [*notes, f"{_degree(best)} cover{partly}"]
    cover = cover_from(ground, threat[1], spot)
    if cover >= len(_COVER):
        return [*notes, f"no line of fire from {threat[0]}"]
    return [*notes, f"{_degree(cover)} cover from {threat[0]}"]


def _degree(cover: int) -> str:
    return _COVER[min(cover, len(_COVER) - 1)]
