"""What can be played as it is written, but is seldom meant."""

from collections.abc import Mapping

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.scenario.forces import Army, Listed
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import Pace, can_enter
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.text import listed, shortened


def remark_on(theatre: Theatre, top: Fields, sides: list[Fields], armies: list[Army]) -> None:
    if not (theatre.ground.objectives or theatre.goals or theatre.rules.skirmish):
        top.remark("map", "no place has points, so there is nothing to fight for but losses.")
    regions: dict[Pace, _Regions] = {}
    for side, army in zip(sides, armies, strict=True):
        by_id = {each.unit.id: each for each in army.units}
        for each in army.units:
            _remark_on_unit(theatre, each, by_id)
        _remark_on_reach(theatre, side, army, regions)


def _remark_on_unit(theatre: Theatre, each: Listed, by_id: Mapping[str, Listed]) -> None:
    unit, rules = each.unit, theatre.rules
    if theatre.ends is not None and unit.arrives >= theatre.ends:
        each.fields.remark("arrives", "it comes only when the game has ended.")
    if unit.leader is None or unit.leads or unit.garrison or rules.skirmish:
        return
    leader = by_id[unit.leader].unit
    radii = rules.command.leader_radius_metres
    radius = max(radii.get(leader.rating, min(radii.values())), theatre.ground.hex_metres)
    apart = theatre.ground.metres(unit.at, leader.at)
    if apart > radius and unit.arrives == leader.arrives:
        each.fields.remark(
            "at",
            f"it is {apart:,} m from {leader.name}, whose radius is {radius:,} m, so it will first "
            "march back to him. Move it nearer, give it another leader, or make it a garrison.",
        )


def _remark_on_reach(
    theatre: Theatre, side: Fields, army: Army, regions: dict[Pace, "_Regions"]
) -> None:
    ground, kinds = theatre.ground, theatre.rules.kinds
    troops = [each.unit for each in army.units if kinds[each.unit.kind].troops]
    if not troops:
        side.remark("units", "it has no troops, only generals.")
        return
    starts = {(kinds[unit.kind].marching, unit.at) for unit in troops}
    for pace, _ in starts:
        regions.setdefault(pace, _Regions(ground, pace))
    aims = [(place.name, place.at) for place in ground.objectives]
    aims += [(army.goal.place, army.goal.at)] if army.goal else []
    barred = [name for name, at in aims if not any(regions[p].join(s, at) for p, s in starts)]
    if barred:
        names = shortened(listed(barred, "or"), 200)
        side.remark("id", f"none of its troops can reach {names}. Is a bridge or a gate missing?")


class _Regions:
    """The parts of a map within which troops of one pace can go anywhere."""

    def __init__(self, ground: Ground, pace: Pace) -> None:
        self._ground, self._pace = ground, pace
        self._first_of: dict[Hex, Hex] = {}

    def join(self, start: Hex, end: Hex) -> bool:
        ground, first_of = self._ground, self._first_of
        waiting = [] if start in first_of else [start]
        first_of.setdefault(start, start)
        while waiting:
            for there in ground.around(here := waiting.pop()):
                unseen = there not in first_of and can_enter(ground, self._pace, there)
                if unseen and not ground.is_sheer(here, there):
                    first_of[there] = start
                    waiting.append(there)
        return first_of.get(end) == first_of[start]
