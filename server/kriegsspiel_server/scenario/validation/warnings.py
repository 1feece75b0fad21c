"""Warnings about what can be played but is probably a mistake, such as a place out of reach."""

from collections.abc import Mapping

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.scenario.forces import Army, UnitEntry
from kriegsspiel_server.scenario.scales.choice import scale_of
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import Pace, can_enter
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.text import listed, shortened

_Regions = dict[Pace, dict[Hex, Hex]]
"""For each pace, hexes that are connected to each other all map to the same hex."""


def add_warnings(theatre: Theatre, top: Fields, armies: list[Army]) -> None:
    if scale_of(theatre.rules).expects_points and not theatre.ground.objectives:
        top.warn("map", "no place has points, so there is nothing to fight for but losses.")
    regions: _Regions = {}
    for army in armies:
        by_id = {each.unit.id: each for each in army.units}
        for each in army.units:
            _warn_of_unit(theatre, each, by_id)
        _warn_of_reach(theatre, army, regions)


def _warn_of_unit(theatre: Theatre, each: UnitEntry, by_id: Mapping[str, UnitEntry]) -> None:
    unit, rules = each.unit, theatre.rules
    if theatre.ends is not None and unit.arrives >= theatre.ends:
        each.fields.warn("arrives", "it comes only when the game has ended.")
    returns = scale_of(rules).troops_return_to_leader and not (unit.leads or unit.troops.garrison)
    if unit.leader is None or not returns:
        return
    leader = by_id[unit.leader].unit
    radii = rules.command.leader_radius_metres
    radius = max(radii.get(leader.command.rating, min(radii.values())), theatre.ground.hex_metres)
    apart = theatre.ground.metres(unit.at, leader.at)
    if apart > radius and unit.arrives == leader.arrives:
        each.fields.warn(
            "at",
            f"it is {apart:,} m from {leader.name}, whose radius is {radius:,} m, so it will first "
            "march back to him. Move it nearer, give it another leader, or make it a garrison.",
        )


def _warn_of_reach(theatre: Theatre, army: Army, regions: _Regions) -> None:
    ground, kinds = theatre.ground, theatre.rules.kinds
    troops = [each.unit for each in army.units if kinds[each.unit.kind].troops]
    if not troops:
        army.fields.warn("units", "it has no troops, only generals.")
        return
    starts = {(kinds[unit.kind].marching, unit.at) for unit in troops}
    aims = [(place.name, place.at) for place in ground.objectives]
    aims += [(army.goal.place, army.goal.at)] if army.goal else []
    barred = [name for name, at in aims if not any(_joins(ground, regions, *s, at) for s in starts)]
    if barred:
        names = shortened(listed(barred, "or"), 200)
        text = f"none of its troops can reach {names}. Is a bridge or a gate missing?"
        army.fields.warn("id", text)


def _joins(ground: Ground, regions: _Regions, pace: Pace, start: Hex, end: Hex) -> bool:
    first_of = regions.setdefault(pace, {})
    waiting = [] if start in first_of else [start]
    first_of.setdefault(start, start)
    while waiting:
        for there in ground.around(here := waiting.pop()):
            unseen = there not in first_of and can_enter(ground, pace, there)
            if unseen and not ground.is_sheer(here, there):
                first_of[there] = start
                waiting.append(there)
    return first_of.get(end) == first_of[start]
