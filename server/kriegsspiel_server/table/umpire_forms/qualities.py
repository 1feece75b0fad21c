"""The forms that `set` one thing about a unit, each starting from how it now stands."""

from collections.abc import Iterator

from kriegsspiel_server.model.wounds import worst
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.table.umpire_forms.blanks import choice, form, named, number, words
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.umpire.unit_settings import choices
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.forms import Form
from kriegsspiel_shared.geometry.hexes import DIRECTIONS
from kriegsspiel_shared.text import capital

_HINTS = {
    "strength": "Men who are taken away count as losses.",
    "cool": "From 1 to 20. The higher, the steadier under fire.",
    "food": "The days of food that it carries.",
    "pool": "The points that he has left to give orders with.",
    "arrival": "A time such as 14:00, to which you may add 'tomorrow'.",
}


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


def _of_a_person(unit: Unit) -> dict[str, int | str]:
    wound, body = worst(unit.man.wounds), unit.body
    return {
        "health": wound.grade.lower() if wound else "well",
        "stance": body.posture,
        "weapon": body.weapon or "none",
        "ammunition": unit.ammunition,
        "magazines": body.magazines,
        "grenades": body.grenades,
        "radio": _yes(body.radio),
    }


def _of_troops(pulse: Pulse, unit: Unit) -> dict[str, int | str]:
    kind, levels = pulse.kind(unit), choices(pulse, "fatigue")
    found: dict[str, int | str] = {"strength": unit.strength}
    if kind.serves_guns:
        found["guns"] = unit.guns
    level = min(unit.troops.fatigue // pulse.rules.fatigue.per_level, len(levels) - 1)
    found |= {"morale": unit.morale, "formation": unit.formation, "fatigue": levels[level]}
    if kind.ammunition:
        found["ammunition"] = unit.ammunition
    if unit.campaign:
        full = pulse.rules.for_campaign.supply.carried_days
        found["food"] = max(0, full - unit.campaign.eaten // 100)
    return found


def _values(pulse: Pulse, unit: Unit) -> dict[str, int | str]:
    found: dict[str, int | str] = {}
    if unit.person:
        found = _of_a_person(unit)
    elif pulse.kind(unit).troops:
        found = _of_troops(pulse, unit)
    found |= {"facing": DIRECTIONS[unit.facing], "cool": unit.cool}
    if unit.leads and (known := pulse.knowledge.get(unit.id)):
        found["pool"] = known.points
    if unit.leads:
        found |= {"rating": unit.command.rating, "temper": unit.command.temper}
    if not unit.present:
        found["arrival"] = pulse.setup.theatre.hour(unit.arrives)
    return found | {"drunk": _yes("drunk" in unit.marks), "name": unit.name}


def settings(context: PageContext, unit: Unit) -> Iterator[Form]:
    pulse = context.pulse
    for quality, value in _values(pulse, unit).items():
        label, hint = capital(quality), _HINTS.get(quality, "")
        if quality == "formation":
            blank = choice(label, map(str, pulse.kind(unit).paces), str(value))
        elif options := choices(pulse, quality):
            blank = choice(label, options, str(value))
        else:
            blank = number(label, value) if isinstance(value, int) else words(label, value)
        present = "" if quality == "name" else f"{value:,}" if isinstance(value, int) else value
        yield form(label, f"set {unit.id} {quality} ", blank, present=present, hint=hint)
    chiefs = [
        each
        for each in context.leaders
        if each.side == unit.side
        and all(above.id != unit.id for above in (each, *pulse.chain_above(each)))
    ]
    if unit.leader and len(chiefs) > 1:
        yield form(
            "Leader",
            f"set {unit.id} leader ",
            choice("Leader", named(chiefs), unit.leader),
            present=pulse.units[unit.leader].name,
            hint="Both leaders are told.",
        )
