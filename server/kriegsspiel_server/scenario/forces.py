"""The `[[sides]]` tables: each army's units and its chain of command."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import islice

from attrs import define, evolve

from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.scenario.cool import read_cool
from kriegsspiel_server.scenario.formats.attachments import Attachments
from kriegsspiel_server.scenario.formats.spreadsheet import units_in_sheet
from kriegsspiel_server.scenario.map_table import PlaceFinder
from kriegsspiel_server.scenario.scales.choice import scale_of
from kriegsspiel_server.scenario.validation.fields import Fields, nearest_of
from kriegsspiel_server.world.units import Command, Man, Troops, Unit, usual_guns
from kriegsspiel_shared.geometry.hexes import DIRECTIONS, Hex, direction, disc, distance
from kriegsspiel_shared.opponent_levels import OPPONENTS
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.rulebook.battle import Formation, Rating, Temper
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.text import listed
from kriegsspiel_shared.view import UMPIRE, Goal

SIDE_KEYS = ("id", "name", "retreat", "briefing", "allies", "opponent", "goal", "depots", "units")
_EDGES = {"north": "south", "south": "north", "west": "east", "east": "west"}
_RESERVED = ("me", UMPIRE)
_MARKS = ("fanatic", "impetuous", "support", "drunk", "breakfall")
DEEPEST = 12
_MOST_SUCCESSORS = 12


@define
class UnitEntry:
    """A unit as it was read, with its table, for faults that are found later."""

    unit: Unit
    fields: Fields
    seat: bool
    briefing: str
    orders: str | None


@define
class Army:
    fields: Fields
    id: SideId
    name: str
    briefing: str
    retreat: str
    commander: UnitId
    units: list[UnitEntry]
    opponent: str | None
    goal: Goal | None
    depots: tuple[Hex, ...]


class ForcesReader:
    def __init__(
        self, finder: PlaceFinder, rules: Rulebook, start: datetime, attachments: Attachments
    ) -> None:
        self._attachments, self._scale = attachments, scale_of(rules)
        self.finder, self.rules, self.start = finder, rules, start
        self._ids: dict[str, set[str]] = {"side": set(), "unit": set()}

    def army(self, fields: Fields) -> Army:
        side, keys = self._id(fields, "side"), self._scale.unit_keys
        if isinstance(fields.raw("units"), str):
            tables = units_in_sheet(fields, self._attachments, keys, self.rules.kinds, self.finder)
        else:
            tables = fields.tables("units", "unit", keys, limits.UNITS, required=True)
        units = [self._unit(each, side) for each in tables]
        if len(self._ids["unit"]) > limits.UNITS:
            fields.fault("units", f"a scenario may have at most {limits.UNITS:,} units in all.")
        commander = self._link_leaders(fields, units)
        _share_delays(units)
        ground, home = self.finder.ground, commander.at if commander else Hex(1, 1)
        retreat = fields.choice("retreat", _EDGES) or min(
            _EDGES, key=lambda edge: distance(home, ground.edge(home, edge))
        )
        front = direction(ground.edge(home, retreat), ground.edge(home, _EDGES[retreat]))
        for each in units:
            facing = each.fields.choice("facing", DIRECTIONS)
            each.unit = evolve(each.unit, facing=DIRECTIONS.index(facing) if facing else front)
        name = fields.text("name", most=limits.NAME_CHARACTERS) or side
        briefing = fields.text("briefing") or ""
        head, opponent = commander.id if commander else "", fields.choice("opponent", OPPONENTS)
        goal = self._scale.read_goal(fields, self.finder, len(units))
        depots = self._scale.read_depots(fields, self.finder)
        return Army(fields, side, name, briefing, retreat, head, units, opponent, goal, depots)

    def _id(self, fields: Fields, noun: str) -> str:
        found = fields.name("id", required=True)
        if found is None:
            return f"?{fields.path}"
        if not re.fullmatch(r"[\w.-]+", found):
            fields.fault("id", "an id may hold only letters, digits, '-', '.' and '_'.")
        elif found.lower() in _RESERVED:
            fields.fault("id", f"the id '{found}' is reserved.")
        elif found.lower() in self._ids[noun]:
            fields.fault("id", f"another {noun} has the id '{found}'.")
        self._ids[noun].add(found.lower())
        return found

    def _unit(self, fields: Fields, side: SideId) -> UnitEntry:
        rules, ground = self.rules, self.finder.ground
        unit_id = self._id(fields, "unit")
        kind_name = fields.choice("kind", rules.kinds, required=True)
        kind = rules.kinds[kind_name] if kind_name else None
        at = self.finder.locate(fields)
        if at and not ground.at(at).passable:
            free = (spot for spot in disc(at, 3) if spot in ground and ground.at(spot).passable)
            hint = "".join(f" Try {spot}." for spot in islice(free, 1))
            fields.fault("at", f"{at} is {ground.at(at).name}, where nobody can stand.{hint}")
        troops, serves_guns = (kind.troops, kind.serves_guns) if kind else (False, False)
        most = self._scale.most_strength
        if unmanned := serves_guns and "guns" in fields and "strength" not in fields:
            fields.fault("guns", "'strength' is missing: how many men serve the guns?")
        needed = troops and most > 1 and not unmanned
        strength = fields.number("strength", 1 if troops else 0, most, required=needed) or 0
        guns = fields.number("guns", 1 if serves_guns else 0, 10_000)
        if kind and guns and not serves_guns:
            fields.fault("guns", f"{kind_name} has no guns. Make them a unit of their own.")
        garrison = fields.flag("garrison")
        if garrison and at and not ground.at(at).stronghold:
            fields.fault("garrison", f"a garrison stands in a town or fort, and {at} is neither.")
        arrives, due_between = self._arrival(fields)
        skills = fields.table("skills", f"{fields.what}, skills", None)
        if (successors := fields.names("successors", _MOST_SUCCESSORS)) and troops:
            fields.fault("successors", "only an hq has successors.")
        guns = guns or (usual_guns(strength) if serves_guns else 0)
        formations: Iterable[Formation] = kind.paces if kind else Formation
        unit = Unit(
            id=unit_id,
            side=side,
            name=fields.name("name", required=True) or unit_id,
            kind=kind_name or "",
            at=at or Hex(0, 0),
            station=at or Hex(0, 0),
            leader=fields.text("leader", most=limits.NAME_CHARACTERS),
            leads=kind is not None and not troops,
            command=Command(
                commands=fields.name("commands"),
                rating=fields.choice("rating", Rating) or Rating.AVERAGE,
                temper=fields.choice("temper", rules.temper.modifiers) or Temper.STEADY,
                successors=tuple(successors),
            ),
            cool=read_cool(fields, rules.friction, kind.training if kind else 0),
            reflex=fields.number("reflex", -20, 20) or 0,
            skills={k: skills.number(k, 0, 30) or 0 for k in skills.given()} if skills else {},
            arrives=arrives,
            due_between=due_between,
            presence=Presence.EXPECTED if arrives else Presence.PRESENT,
            formation=fields.choice("formation", formations) or Formation.COLUMN,
            strength=strength if troops else 0,
            full_strength=strength if troops else 0,
            ammunition=kind.ammunition if kind else 0,
            troops=Troops(full_guns=guns, garrison=garrison and troops),
            marks=fields.choices("marks", _MARKS),
            man=Man(armour=fields.choices("armour", rules.wounds.armour)),
        )
        unit = self._scale.read_unit(fields, rules, unit)
        orders = fields.text("orders", most=limits.ORDER_CHARACTERS)
        return UnitEntry(unit, fields, fields.flag("seat"), fields.text("briefing") or "", orders)

    def _arrival(self, fields: Fields) -> tuple[Time, tuple[Time, Time] | None]:
        """The earliest time of arrival, and the range of times if it is uncertain."""
        earliest, latest = (
            int((moment - self.start).total_seconds()) if moment else None
            for moment in (fields.moment(key, self.start) for key in ("arrives", "arrives_by"))
        )
        if latest is not None and "arrives" not in fields:
            fields.fault("arrives_by", "'arrives_by' needs 'arrives', the earliest time.")
        elif latest is not None and earliest is not None:
            if earliest <= 0:
                fields.fault("arrives", "with 'arrives_by', 'arrives' must come after 'start'.")
            elif latest <= earliest:
                fields.fault("arrives_by", "'arrives_by' must come after 'arrives'.")
            else:
                return earliest, (earliest, latest)
        if earliest and earliest < 0:
            later = self.start + timedelta(seconds=earliest, hours=12)
            hint = f" Do you mean {later:%H:%M}?" if later > self.start else ""
            text = f"that is before the start, so it is there at once.{hint}"
            fields.warn("arrives", text, serious=True)
        return max(0, earliest or 0), None

    def _link_leaders(self, side: Fields, units: list[UnitEntry]) -> Unit | None:
        """Resolves each unit's `leader`. Returns the commander."""
        by_id = {each.unit.id.lower(): each for each in units}
        bearers = Counter(each.unit.name.lower() for each in units)
        by_name = {n: each for each in units if bearers[n := each.unit.name.lower()] == 1}
        heads = [each for each in units if each.unit.leader is None]
        for each in units:
            if (named := each.unit.leader) is None:
                continue
            if leader := by_id.get(named.lower()) or by_name.get(named.lower()):
                leader.unit = evolve(leader.unit, leads=True)
                each.unit = evolve(each.unit, leader=leader.unit.id)
            else:
                hint = nearest_of(named, (other.unit.id for other in units))
                each.fields.fault("leader", f"no unit of this side has the id '{named}'.{hint}")
        for each in units:
            self._check_rank(each, by_id)
        if not heads and (units or isinstance(side.raw("units"), list)):
            side.fault("units", "it needs a commander: one unit with no 'leader'.")
        heads.sort(key=lambda each: not each.unit.leads)
        for extra in heads[1:]:
            if "leader" not in extra.fields.misspelt:
                both = listed([heads[0].unit.id, extra.unit.id])
                extra.fields.fault("leader", f"'leader' is missing: {both} cannot both command.")
        if not heads:
            return None
        heads[0].unit, heads[0].seat = evolve(heads[0].unit, leads=True), True
        return heads[0].unit

    def _check_rank(self, each: UnitEntry, by_id: dict[str, UnitEntry]) -> None:
        if each.seat and not each.unit.leads and each.unit.leader:
            each.fields.fault("seat", "only a leader can be a seat.")
        above: UnitEntry | None = each
        for _ in range(DEEPEST):
            above = by_id.get((above.unit.leader or "").lower()) if above else None
            if above is each:
                each.fields.fault("leader", "it is under its own command.")
                return
        if above is not None and each.unit.leads:
            each.fields.fault("leader", f"a chain of command may be at most {DEEPEST} deep.")


def _share_delays(units: list[UnitEntry]) -> None:
    """A unit with only `arrives` may be as late as its leader may."""
    by_id = {each.unit.id: each for each in units}
    for _ in range(DEEPEST + 1):
        for each in units:
            unit, chief = each.unit, by_id.get(each.unit.leader or "")
            if unit.arrives and not unit.due_between and chief and chief.unit.due_between:
                earliest, latest = chief.unit.due_between
                window = unit.arrives, unit.arrives + latest - earliest
                each.unit = evolve(unit, due_between=window)
