"""Phrases for a scale at which each unit is one person or beast."""

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.lines_of_fire import cover_from
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import ContactView, PersonView, UnitView, View

_COVER = ("no", "light", "good", "strong")


def is_up(man: UnitView) -> bool:
    return man.state not in ("down", "gone", "expected")


def wants_aid(man: UnitView) -> bool:
    return man.person is not None and not man.person.tended and man.person.wound != "dead"


def kit(person: PersonView) -> list[str]:
    """'rifle 5+10' is five rounds in it, and ten more magazines."""
    return [
        *[f"{person.weapon} {person.rounds}+{person.magazines}"] * bool(person.weapon),
        *[counted(person.grenades, "grenade")] * bool(person.grenades),
        *["radio"] * person.radio,
        *person.armour,
    ]


def out_of_earshot(view: View, man: UnitView) -> bool:
    """Of one whom this seat may order."""
    others = man.address is not None and view.picture.figure not in (None, man.id)
    return others and is_up(man) and man.price is None


def bearing(stance: str | None, facing: str | None) -> list[str]:
    return [each for each in (stance, facing and f"facing {facing}") if each]


def aloft(ground: Ground, spot: Hex) -> list[str]:
    terrain = ground.at(spot)
    return [f"up on the {terrain.name}"] * bool(terrain.levels)


def seen_as(contact: ContactView) -> list[str]:
    if contact.state in ("down", "moved on"):
        return [contact.state]
    return bearing(contact.stance, contact.facing) + ["reloading"] * contact.reloading


def cover_notes(ground: Ground, view: View, spot: Hex) -> list[str]:
    """What a hex would do for a man in it, against the nearest enemy if any is known of."""
    terrain = ground.at(spot)
    if not terrain.passable:
        return ["no way through"]
    notes = ["shut"] * terrain.is_shut
    if terrain.conceals:
        notes.append("hides one who keeps low" if terrain.low else "hides a man")
    if terrain.shelter:
        return [*notes, f"{_degree(terrain.shelter)} cover just behind it"]
    foes = [each for each in view.picture.contacts if each.state != "down"]
    if any(each.at == spot for each in foes):
        me = next((unit for unit in view.picture.units if unit.id == view.picture.figure), None)
        threat = ("you", me.at) if me else None
    else:
        foe = min(foes, key=lambda c: (not c.in_sight, ground.metres(c.at, spot)), default=None)
        threat = (foe.id, foe.at) if foe else None
    if threat is None:
        best = cover_from(ground, None, spot)
        return [*notes, f"{_degree(best)} cover" + " from one side" * (best > terrain.cover)]
    cover = cover_from(ground, threat[1], spot)
    if cover >= len(_COVER):
        return [*notes, f"no line of fire from {threat[0]}"]
    return [*notes, f"{_degree(cover)} cover from {threat[0]}"]


def _degree(cover: int) -> str:
    return _COVER[min(cover, len(_COVER) - 1)]
