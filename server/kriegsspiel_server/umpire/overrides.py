"""Changing the truth. A player learns of a change only as his leader would."""

import re
from collections.abc import Collection

from attrs import evolve

from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.model.news import Fall, Fate, Presence
from kriegsspiel_server.referee import morale, objectives, perception, succession
from kriegsspiel_server.referee.eyesight import Eyesight
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.resolve import Ruling
from kriegsspiel_server.rules.dice import Dice
from kriegsspiel_server.umpire.lines import Move, Override, Remove, Set
from kriegsspiel_server.views.places import where
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Stood, Unit
from kriegsspiel_shared import limits
from kriegsspiel_shared.hexes import DIRECTIONS, Hex
from kriegsspiel_shared.rulebook import Formation, Morale
from kriegsspiel_shared.text import listed, shortened


def overrule(game: Game, override: Override, dice: Dice) -> tuple[Ruling, str]:
    """The game after the change, and the change in words. Raises RefusalError."""
    pulse = Pulse(game, dice)
    unit = pulse.units[override.unit]
    if unit.presence is Presence.GONE:
        raise RefusalError("gone", f"{unit.name} is no longer on the field.")
    match override:
        case Move(_, to):
            text = _move(pulse, unit, to)
        case Set(_, quality, value):
            text = _set(pulse, unit, quality, value)
        case Remove():
            text = _remove(pulse, unit)
    objectives.take_places(pulse)
    _those_who_can_see_it_look(Pulse(game, dice), pulse)
    return Ruling(pulse.game(), tuple(pulse.events)), text


def _those_who_can_see_it_look(before: Pulse, after: Pulse) -> None:
    """The others must not even look again, lest their views show that something was done."""
    then, now = Eyesight(before), Eyesight(after)
    for owner in perception.watchers(after):
        looked, watch = perception.look(after, now, owner)
        if after.knowledge[owner].fresh or looked != perception.look(before, then, owner)[0]:
            after.watches[owner] = watch
            after.teach(owner, looked)
            perception.reflect(after, owner)


def _move(pulse: Pulse, unit: Unit, to: Hex) -> str:
    terrain = pulse.ground.at(to)
    if not terrain.passable:
        raise RefusalError("impassable", f"{to} is {terrain.name}, where nobody can stand.")
    if unit.present and not pulse.has_room(unit, to):
        there = listed([other.name for other in pulse.troops_within(to, 0)])
        raise RefusalError("occupied", f"There is no room at {to}, which holds {there}.")
    garrison = unit.garrison and terrain.stronghold
    unit = pulse.put(
        evolve(unit, at=to, station=to, garrison=garrison, banked=0, filed=0, last_action=Stood())
    )
    text = f"{unit.name} now stands at {to}, {where(pulse.ground, to)}."
    strays = [
        each.name
        for each in (unit, *pulse.units_of(unit.id))
        if each.present and not (each.garrison or pulse.in_radius(each))
    ]
    if strays:
        leader = pulse.leader_of(unit).name
        text += f" Outside {leader}'s radius, {listed(strays)} will march to rejoin him."
    return text


def _remove(pulse: Pulse, unit: Unit) -> str:
    if not unit.present:
        raise RefusalError("cannot", f"{unit.name} is not yet on the field.")
    if pulse.kind(unit).troops:
        morale.leave_field(pulse, unit, Fate.WITHDRAWN)
        return f"{unit.name} has left the field."
    heir = succession.falls(pulse, unit, Fall.RELIEVED, pulse.world.clock)
    hour = pulse.setup.theatre.hour(heir.takes_over)
    return f"{unit.name} is relieved. {heir.name} takes over at {hour}, and has his seat."


def _set(pulse: Pulse, unit: Unit, quality: str, value: str) -> str:
    kind = pulse.kind(unit)
    if not kind.troops and quality not in ("cool", "facing"):
        raise RefusalError("cannot", f"{unit.name} is not a body of troops, and has no {quality}.")
    match quality:
        case "strength":
            men = _number(quality, value, 0, limits.MEN)
            pulse.put(evolve(unit, strength=men, full_strength=max(men, unit.full_strength)))
            if men == 0:
                morale.leave_field(pulse, pulse.units[unit.id], Fate.DESTROYED)
        case "guns":
            if not kind.serves_guns:
                raise RefusalError("cannot", f"{unit.name} is {kind.noun}, and has no guns.")
            guns = _number(quality, value, 1, 10_000)
            pulse.put(evolve(unit, full_guns=guns * unit.full_strength // unit.strength))
        case "cool":
            pulse.put(evolve(unit, cool=_number(quality, value, 1, 20)))
        case "morale":
            pulse.put(evolve(unit, morale=Morale(_choice(quality, value, list(Morale)))))
        case "formation":
            pulse.put(evolve(unit, formation=Formation(_choice(quality, value, kind.paces))))
        case _:
            pulse.put(evolve(unit, facing=DIRECTIONS.index(_choice(quality, value, DIRECTIONS))))
    return f"{unit.name}: {quality} is now {value}."


def _number(quality: str, value: str, least: int, most: int) -> int:
    whole = re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}([, ][0-9]{3}){1,2}", value)
    if whole and least <= (number := int(re.sub("[, ]", "", value))) <= most:
        return number
    wanted = f"a whole number from {least} to {most:,}"
    raise RefusalError("bad-value", f"{quality} must be {wanted}, not '{shortened(value)}'.")


def _choice(quality: str, value: str, options: Collection[str]) -> str:
    if value not in options:
        wanted = listed(list(options), "or")
        raise RefusalError("bad-value", f"{quality} must be {wanted}, not '{shortened(value)}'.")
    return value
