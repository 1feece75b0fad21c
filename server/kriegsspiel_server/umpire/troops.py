"""Moving, adding, removing, splitting and merging units."""

import re

from attrs import evolve

from kriegsspiel_server.knowledge.state import Joined
from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.model.news import Befell, Fall, Fate, Presence
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.arrivals import room_near
from kriegsspiel_server.referee.casualties import morale, succession
from kriegsspiel_server.referee.perception.recognition import introduced
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish.witnesses import Chronicle
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.ground_and_clock import time_ahead
from kriegsspiel_server.views.places import where
from kriegsspiel_server.world.units import Stood, Troops, Unit, Wear, equipped, usual_guns
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.text import listed

_RESERVED = ("me", "umpire", "all")


def move(pulse: Pulse, name: str, place: str) -> str:
    unit, to = name_lookup.unit(pulse, name), name_lookup.spot(pulse, place)
    _check_room(pulse, unit, to)
    garrison = unit.troops.garrison and pulse.ground.at(to).stronghold
    unit = unit.with_troops(garrison=garrison).with_march(banked=0, filed=0)
    unit = evolve(unit, was_in_combat=False, under_fire=False) if to != unit.at else unit
    unit = pulse.put(evolve(unit, at=to, station=to, last_action=Stood()))
    return f"{unit.name} now stands at {to}, {where(pulse.ground, to)}.{strays(pulse, unit)}"


def _check_room(pulse: Pulse, unit: Unit, spot: Hex) -> None:
    terrain = pulse.ground.at(spot)
    if not terrain.passable:
        raise RefusalError(Code.IMPASSABLE, f"{spot} is {terrain.name}, where nobody can stand.")
    if unit.present and not pulse.has_room(unit, spot):
        there = listed([other.name for other in pulse.troops_within(spot, 0)])
        raise RefusalError(Code.OCCUPIED, f"There is no room at {spot}, which holds {there}.")


def strays(pulse: Pulse, unit: Unit) -> str:
    if unit.person:
        return ""
    outside = [
        each.name
        for each in (unit, *pulse.units_of(unit.id))
        if each.present and not (each.troops.garrison or pulse.in_radius(each))
    ]
    leader = pulse.leader_of(unit).name
    text = f" Outside {leader}'s radius, {listed(outside)} will march to rejoin him."
    return text if outside else ""


def on_the_field(pulse: Pulse, name: str) -> Unit:
    unit = name_lookup.unit(pulse, name)
    if not unit.present:
        raise RefusalError(Code.CANNOT, f"{unit.name} is not yet on the field.")
    return unit


def remove(pulse: Pulse, name: str) -> str:
    unit = on_the_field(pulse, name)
    if unit.person:
        pulse.note(unit, Befell(unit.id, Fate.WITHDRAWN, unit.at))
        # One who is still up does not count as lost.
        gone = evolve(unit, presence=Presence.GONE, strength=0, full_strength=1 - unit.strength)
        Chronicle(pulse).last_words(unit, gone := gone.with_man(carrying=None))
        pulse.put(gone)
        return f"{unit.name} has left the field."
    if pulse.kind(unit).troops:
        morale.leave_field(pulse, unit, Fate.WITHDRAWN)
        # Its men count neither as lost nor as broken.
        left = pulse.units[unit.id]
        full = left.full_strength - (unit.strength - left.strength)
        pulse.put(evolve(left, morale=Morale.STEADY, full_strength=full))
        return f"{unit.name} has left the field."
    heir = succession.falls(pulse, unit, Fall.RELIEVED, pulse.world.clock)
    hour = pulse.setup.theatre.hour(heir.command.takes_over)
    return f"{unit.name} is relieved. {heir.name} takes over at {hour}, and has his seat."


def add(
    pulse: Pulse, men: str | None, sort: str, place: str, under: str, name: str, when: str | None
) -> str:
    key, spot = name_lookup.kind(pulse, sort), name_lookup.spot(pulse, place)
    chief = name_lookup.leader(pulse, under)
    kind = pulse.rules.kinds[key]
    if kind.body and men not in (None, "1"):
        raise RefusalError(Code.BAD_VALUE, f"A {kind.noun} is one alone. Give no number.")
    if not kind.body and kind.troops == (men is None):
        hint = f"Say how many men: 'add 3000 {sort} at ...'." if kind.troops else "Give no men."
        raise RefusalError(Code.BAD_VALUE, hint)
    strength = name_lookup.number("The strength", men, 1, limits.MEN) if men else 0
    unit = Unit(
        id=_new_id(pulse, name),
        side=chief.side,
        name=name,
        kind=key,
        at=spot,
        station=spot,
        leader=chief.id,
        leads=not kind.troops,
        arrives=pulse.world.clock,
        facing=chief.facing,
        strength=strength,
        full_strength=strength,
        ammunition=kind.ammunition,
        troops=Troops(full_guns=usual_guns(strength) if kind.serves_guns else 0),
        campaign=Wear() if chief.campaign else None,
    )
    unit = equipped(pulse.rules, unit) if kind.body else unit
    if when:
        unit = evolve(unit, presence=Presence.EXPECTED, arrives=time_ahead(pulse, when))
    _check_room(pulse, unit, spot)
    _enlist(pulse, unit)
    if when:
        hour, place = pulse.setup.theatre.hour(unit.arrives), where(pulse.ground, spot)
        return f"{name} ({unit.id}) will come on {place} at {hour}. Nobody is told until then."
    text = f"{name} ({unit.id}) stands at {spot}, {where(pulse.ground, spot)}, under {chief.name}."
    return text + strays(pulse, unit)


def _new_id(pulse: Pulse, name: str) -> str:
    """It comes from the name alone: a count would tell of other units."""
    found = "-".join(re.findall(r"[^\W_]+", name_lookup.new_name(name).lower()))
    if len(pulse.units) >= limits.UNITS:
        raise RefusalError(Code.CANNOT, f"A game may have at most {limits.UNITS:,} units.")
    taken = (u for u in pulse.units.values() if key_of(name) in (key_of(u.id), key_of(u.name)))
    if found in (*_RESERVED, *pulse.units) or any(taken):
        raise RefusalError(Code.CANNOT, f"The name '{name}' is taken. Choose another.")
    return found


def _enlist(pulse: Pulse, unit: Unit) -> None:
    pulse.enlist(unit)
    if unit.leads and unit.leader:
        chain = introduced(pulse, unit, unit, pulse.setup.musters[unit.side].friends)
        pulse.teach(unit.id, Joined(pulse.world.clock, tuple(chain)))
    if unit.present:
        pulse.befall(unit, Fate.ATTACHED)


def split(pulse: Pulse, men: str, name: str, called: str | None) -> str:
    unit = _troops(pulse, name)
    taken = name_lookup.number("The men split off", men, 1, unit.strength - 1)
    guns = unit.troops.full_guns * taken // unit.strength
    if unit.troops.full_guns and not 0 < guns < unit.troops.full_guns:
        raise RefusalError(
            Code.BAD_VALUE, f"{taken:,} men are too few or too many to part its guns."
        )
    full = min(unit.full_strength * taken // unit.strength, unit.full_strength - 1)
    called = called or f"{unit.name} Detachment"
    part = evolve(
        unit,
        id=_new_id(pulse, called),
        name=called,
        leader=pulse.leader_of(unit).id,
        leads=False,
        arrives=pulse.world.clock,
        strength=taken,
        full_strength=full,
        duty=None,
        troops=evolve(unit.troops, full_guns=guns, garrison=False, hurt=0),
        march=evolve(unit.march, filed=0),
        command=evolve(unit.command, commands=None, inbox=()),
    )
    if part.campaign:
        part = part.with_wear(stragglers=0, unloaded=0, untended=0, mending=())
    if (spot := room_near(pulse, part, unit.at)) is None:
        raise RefusalError(Code.OCCUPIED, f"There is no room beside {unit.name}.")
    pulse.put(_with(unit, part, -1))
    _enlist(pulse, evolve(part, at=spot, station=spot))
    return f"{called} ({part.id}) stands at {spot} with {taken:,} men of {unit.name}."


def merge(pulse: Pulse, name: str, into: str) -> str:
    part, unit = _troops(pulse, name), _troops(pulse, into)
    if part.id == unit.id or (part.side, part.kind) != (unit.side, unit.kind):
        raise RefusalError(Code.CANNOT, "Only two units of one side and one kind can be merged.")
    if part.leads:
        raise RefusalError(Code.CANNOT, f"{part.name} is a command. Merge the other into it.")
    together = unit.full_strength + part.full_strength
    name_lookup.number("Their strength together", str(together), 1, limits.MEN)
    witness, unit = pulse.witness(part), pulse.put(_with(unit, part, 1))
    gone = evolve(_with(part, part, -1).with_troops(garrison=False), presence=Presence.GONE)
    pulse.note(pulse.put(gone), Befell(part.id, Fate.MERGED, part.at), witness)
    return f"{part.name} has gone into {unit.name}, which has {unit.strength:,} men."


def _with(unit: Unit, part: Unit, sign: int) -> Unit:
    unit = unit.with_troops(full_guns=unit.troops.full_guns + sign * part.troops.full_guns)
    return evolve(
        unit.with_march(filed=0),
        strength=unit.strength + sign * part.strength,
        full_strength=unit.full_strength + sign * part.full_strength,
    )


def _troops(pulse: Pulse, name: str) -> Unit:
    unit = on_the_field(pulse, name)
    if unit.person or not pulse.kind(unit).troops:
        raise RefusalError(Code.CANNOT, f"{unit.name} is not a body of troops.")
    return unit
