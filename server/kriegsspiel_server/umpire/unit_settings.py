"""Setting one thing about a unit."""

from typing import Literal, cast, get_args

from attrs import evolve

from kriegsspiel_server.knowledge.state import Funded, Mustered, Witnessed
from kriegsspiel_server.model.news import Befell, Fate
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.casualties import morale
from kriegsspiel_server.referee.perception.recognition import introduced
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.umpire import name_lookup, skirmish
from kriegsspiel_server.umpire.ground_and_clock import time_ahead
from kriegsspiel_server.umpire.skirmish import OF_PERSONS, Personal
from kriegsspiel_server.umpire.troops import strays
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import DIRECTIONS
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Formation, Morale, Rating
from kriegsspiel_shared.text import listed

_OfTroops = Literal["strength", "guns", "morale", "formation", "ammunition", "fatigue", "food"]
_OfAnyUnit = Literal["cool", "facing", "name", "leader", "arrival", "drunk"]
_OfLeaders = Literal["pool", "rating", "temper"]
Quality = Literal[_OfTroops, _OfAnyUnit, _OfLeaders]
"""What can be set, besides what only a person has."""


OF_TROOPS, _OF_LEADERS = get_args(_OfTroops), get_args(_OfLeaders)
QUALITIES = tuple(dict.fromkeys((*get_args(Quality), *OF_PERSONS)))
_FATIGUE = ("fresh", "tired", "exhausted")
_MOST_POINTS = 999


def choices(pulse: Pulse, quality: str) -> list[str]:
    """The values that a quality can have, if they are few."""
    rules = pulse.rules
    options = {
        "morale": list(map(str, Morale)),
        "formation": list(map(str, Formation)),
        "fatigue": list(_FATIGUE),
        "facing": list(DIRECTIONS),
        "rating": list(map(str, rules.command.pool_tenths)),
        "drunk": ["yes", "no"],
        "temper": list(rules.temper.modifiers),
    }
    return (options | skirmish.choices(pulse)).get(quality, [])


def set_quality(pulse: Pulse, name: str, quality: str, value: str) -> str:
    unit, quality = name_lookup.unit(pulse, name), quality.lower()
    if quality not in QUALITIES:
        raise RefusalError(Code.BAD_VALUE, f"Set one of {listed(QUALITIES, 'or')}.")
    kind = pulse.kind(unit)
    personal = bool(unit.person) and quality in OF_PERSONS
    if quality in OF_TROOPS and not personal and (unit.person or not kind.troops):
        hint = f" Set his {listed(OF_PERSONS, 'or')}." if unit.person else ""
        text = f"{unit.name} is not a body of troops, and has no {quality}.{hint}"
        raise RefusalError(Code.CANNOT, text)
    if quality in OF_PERSONS and quality not in OF_TROOPS and not personal:
        raise RefusalError(Code.CANNOT, f"{unit.name} is not one person, and has no {quality}.")
    if quality in _OF_LEADERS and not unit.leads:
        raise RefusalError(Code.CANNOT, f"{unit.name} is not a leader, and has no {quality}.")
    if options := choices(pulse, quality):
        allowed = kind.paces if quality == "formation" else options
        value = name_lookup.choice(quality, value, allowed)
    said = None
    if personal:
        skirmish.set_for_person(pulse, unit, cast(Personal, quality), value)
    else:
        said = _set(pulse, unit, cast(Quality, quality), value)
    return said or f"{unit.name}: {quality} is now {value}."


def _set(pulse: Pulse, unit: Unit, quality: Quality, value: str) -> str | None:
    """Returns what was done, where there is more to say than the new value."""
    kind = pulse.kind(unit)
    match quality:
        case "strength":
            men = name_lookup.number(quality, value, 0 if unit.present else 1, limits.MEN)
            pulse.put(evolve(unit, strength=men, full_strength=max(men, unit.full_strength)))
            if men == 0:
                morale.leave_field(pulse, pulse.units[unit.id], Fate.DESTROYED)
        case "guns":
            if not kind.serves_guns:
                raise RefusalError(Code.CANNOT, f"{unit.name} is {kind.noun}, and has no guns.")
            guns = name_lookup.number(quality, value, 1, 10_000)
            pulse.put(unit.with_troops(full_guns=guns * unit.full_strength // unit.strength))
        case "morale":
            pulse.put(evolve(unit, morale=Morale(value)))
        case "formation":
            pulse.put(evolve(unit, formation=Formation(value)))
        case "ammunition":
            volleys = name_lookup.number(quality, value, 0, kind.ammunition)
            pulse.put(evolve(unit, ammunition=volleys))
        case "fatigue":
            fatigue = _FATIGUE.index(value) * pulse.rules.fatigue.per_level
            pulse.put(unit.with_troops(fatigue=fatigue))
        case "food":
            if unit.campaign is None:
                raise RefusalError(Code.CANNOT, "Food is counted only on campaign.")
            full = pulse.rules.for_campaign.supply.carried_days
            eaten = 100 * (full - name_lookup.number("Days of food", value, 0, full))
            pulse.put(unit.with_wear(eaten=eaten, hungry=0))
        case "cool":
            pulse.put(evolve(unit, cool=name_lookup.number(quality, value, 1, 20)))
        case "facing":
            pulse.put(evolve(unit, facing=DIRECTIONS.index(value)))
        case "name":
            pulse.put(evolve(unit, name=name_lookup.new_name(value)))
        case "leader":
            return _transfer(pulse, unit, name_lookup.leader(pulse, value))
        case "arrival":
            return _reschedule(pulse, unit, value)
        case "drunk":
            others = tuple(mark for mark in unit.marks if mark != "drunk")
            pulse.put(evolve(unit, marks=(*others, "drunk") if value == "yes" else others))
        case "pool":
            pulse.teach(unit.id, Funded(name_lookup.number(quality, value, 0, _MOST_POINTS)))
        case "rating":
            pulse.put(unit.with_command(rating=Rating(value)))
        case "temper":
            pulse.put(unit.with_command(temper=value))
    return None


def _reschedule(pulse: Pulse, unit: Unit, value: str) -> str:
    """Those under him who were to come with him still do. Nobody is told."""
    if unit.present:
        raise RefusalError(Code.CANNOT, f"{unit.name} is on the field already.")
    time, column = time_ahead(pulse, value), [unit]
    along = [u for u in pulse.units.values() if not u.present and u.arrives == unit.arrives]
    for each in column:
        column += [other for other in along if other.leader == each.id]
        pulse.put(evolve(each, arrives=time))
    others = f" So it is for {listed([each.name for each in column[1:]])}." if column[1:] else ""
    return f"{unit.name}: arrival is now {value}.{others}"


def _transfer(pulse: Pulse, unit: Unit, chief: Unit) -> str:
    """Both leaders are told at once, and so is the unit if it has a mind of its own."""
    if any(each.id == unit.id for each in (chief, *pulse.chain_above(chief))):
        raise RefusalError(Code.CANNOT, f"That would put {unit.name} under his own command.")
    if unit.leader is None or unit.side != chief.side:
        raise RefusalError(
            Code.CANNOT, f"{unit.name} is not of the army that {chief.name} serves in."
        )
    if unit.leader == chief.id:
        raise RefusalError(Code.CANNOT, f"{unit.name} is under {chief.name} already.")
    told = [each for each in (unit.leader, chief.id, unit.id) if each in pulse.knowledge]
    unit = pulse.enlist(evolve(unit, leader=chief.id, duty=unit.duty if unit.leads else None))
    for owner in told:
        for each in (chief, unit):
            met = introduced(pulse, unit, each, pulse.outlook(owner).friends)
            pulse.teach(owner, Mustered(tuple(met)))
        known = evolve(pulse.outlook(owner).friends[unit.id], leader=chief.id)
        pulse.teach(owner, Mustered((evolve(known, reported=pulse.world.clock),)))
        pulse.teach(owner, Witnessed(Befell(unit.id, Fate.TRANSFERRED, known.at)))
    return f"{unit.name} is now under {chief.name}.{strays(pulse, unit)}"
