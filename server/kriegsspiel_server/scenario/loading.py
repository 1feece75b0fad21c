"""Reading a whole scenario into a game that has not yet begun."""

from collections import Counter
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from attrs import evolve, field, frozen

from kriegsspiel_server.knowledge.outlook import Muster, Outlook, Theatre
from kriegsspiel_server.knowledge.state import Knowledge
from kriegsspiel_server.model.orders import SET_UP
from kriegsspiel_server.model.player_lines import Give, RefusalError
from kriegsspiel_server.scenario.alliances import as_told_to_allies, read_alliances
from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault, in_line_order
from kriegsspiel_server.scenario.forces import DEEPEST, SIDE_KEYS, Army, ForcesReader
from kriegsspiel_server.scenario.formats.attachments import Attachments
from kriegsspiel_server.scenario.formats.source import open_source
from kriegsspiel_server.scenario.formats.toml_document import Document
from kriegsspiel_server.scenario.house_rules import read_house_rules
from kriegsspiel_server.scenario.loose_orders import read_line
from kriegsspiel_server.scenario.map_table import MAP_KEYS, PlaceFinder, read_map, read_picture
from kriegsspiel_server.scenario.notes_and_rolls import (
    TimedLine,
    read_notes,
    read_rolls,
    read_schedule,
)
from kriegsspiel_server.scenario.scales.battle import ScenarioScale
from kriegsspiel_server.scenario.scales.choice import scale_of
from kriegsspiel_server.scenario.scales.defaults import load_scale, scale_names
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_server.scenario.validation.warnings import add_warnings
from kriegsspiel_server.world.game import Game, Seat, Setup, World
from kriegsspiel_shared.geometry.hexes import Hex, disc
from kriegsspiel_shared.geometry.routes import can_enter
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.rulebook.battle import PoolKind

FORMAT = 1
_KEYS = (
    *("format", "title", "summary", "scale", "start", "ends", "situation"),
    *("rules", "terrain", "map", "sides", "notes", "rolls", "schedule"),
)
_SUMMARY_CHARACTERS = 200
_MOST_HEXES_MOVED = 6


@frozen
class Scenario:
    game: Game
    source: str
    briefings: dict[str, str]
    """For every unit, since any leader may be made a seat later."""
    warnings: tuple[ScenarioFault, ...]
    """About what can be played, but may not be what the author meant."""
    summary: str = ""
    opponents: dict[str, str] = field(factory=dict)
    """How the computer is to play a side, unless the host says otherwise."""
    attachments: dict[str, bytes] = field(factory=dict)
    schedule: tuple[TimedLine, ...] = ()

    @property
    def scale(self) -> ScenarioScale:
        return scale_of(self.game.theatre.rules)


def open_scenario(name: str, *, thorough: bool = False) -> Scenario:
    """Loads a shipped scenario by name, or a file by path together with its attachments."""
    source, attachments = open_source(name), Attachments(Path(name).expanduser().parent)
    attachments.warnings += source.warnings
    try:
        return load(source.text, attachments, thorough=thorough)
    except ScenarioError as error:
        raise ScenarioError(*error.faults, warnings=tuple(attachments.warnings)) from None


def load(
    source: str, attachments: Attachments | None = None, *, thorough: bool = False
) -> Scenario:
    """Raises ScenarioError, with every fault that can be found. `thorough` looks for more
    warnings, which on a large map takes seconds."""
    document, attachments = Document(source), attachments or Attachments()
    top = Fields(document, (), document.values, "scenario", _KEYS)
    summary = " ".join((top.text("summary", most=_SUMMARY_CHARACTERS) or "").split())
    theatre, weather, armies = _read(top, attachments)
    if top.faults and not _can_read_orders(theatre, armies):
        raise ScenarioError(*in_line_order(top.faults))
    _make_room(theatre, armies)
    for army in armies:
        _give_first_orders(theatre, army, armies)
    game = _game(theatre, weather, armies)
    notes, forced = read_notes(top, game), read_rolls(top, game)
    schedule = read_schedule(top, game)
    if top.faults:
        raise ScenarioError(*in_line_order(top.faults))
    game = Game(evolve(game.setup, notes=notes), evolve(game.world, forced=forced), game.knowledge)
    if thorough:
        add_warnings(theatre, top, armies)
    briefings = {each.unit.id: each.briefing for army in armies for each in army.units}
    opponents = {army.id: army.opponent for army in armies if army.opponent}
    warnings = tuple(in_line_order([*attachments.warnings, *document.warnings]))
    copies = attachments.copies
    return Scenario(game, source, briefings, warnings, summary, opponents, copies, schedule)


def _can_read_orders(theatre: Theatre, armies: list[Army]) -> bool:
    """Whether the armies, despite their faults, are complete enough to check orders and notes."""
    units = [each.unit for army in armies for each in army.units]
    if len({unit.id.lower() for unit in units}) < len(units) or len(theatre.sides) < len(armies):
        return False
    whole = all(unit.kind and unit.at in theatre.ground for unit in units)
    return len(armies) > 1 and whole and all(map(_is_one_command, armies))


def _is_one_command(army: Army) -> bool:
    """Whether every unit has a chain of leaders that ends at the commander."""
    placed = {army.commander}
    for _ in range(DEEPEST):
        placed |= {each.unit.id for each in army.units if each.unit.leader in placed}
    return placed == {each.unit.id for each in army.units}


def with_every_leader_a_seat(scenario: Scenario) -> Scenario:
    setup = scenario.game.setup
    seats = {
        unit.id: setup.seats.get(unit.id) or Seat(unit.side, unit.name, scenario.briefings[unit.id])
        for unit in scenario.game.world.units.values()
        if unit.leads
    }
    if len(seats) > limits.SEATS:
        text = f"It has {len(seats)} leaders, and a game may have at most {limits.SEATS} seats."
        raise ScenarioError(ScenarioFault(None, text))
    return evolve(scenario, game=evolve(scenario.game, setup=evolve(setup, seats=seats)))


def _read(top: Fields, attachments: Attachments) -> tuple[Theatre, str, list[Army]]:
    if (version := top.number("format", 1, 1_000, required=True) or FORMAT) > FORMAT:
        line = top.document.line_of(top.path_of("format"))
        text = f"This is format {version}, and this Kriegsspiel reads only {FORMAT}. Upgrade it."
        raise ScenarioError(ScenarioFault(line, text))
    title = top.text("title", required=True, most=limits.TITLE_CHARACTERS) or ""
    # A misspelt scale is taken as the nearest one, so that its units do not all get faults too.
    meant = get_close_matches(str(top.raw("scale")).lower()[:40], scale_names(), 1) or scale_names()
    usual = load_scale(top.choice("scale", scale_names(), required=True) or meant[0])
    start = top.moment("start", None, required=True)
    ends = top.moment("ends", start or datetime.min)
    if start and ends and ends <= start:
        top.fault("ends", "'ends' must come after 'start'.")
    house = read_house_rules(top, scale_of(usual.rules), usual)
    scale = house.figures
    map_table = top.table("map", "[map]", MAP_KEYS, required=True)
    ground = read_map(map_table, scale, attachments) if map_table else None
    picture = read_picture(map_table, attachments) if map_table else None
    sides = top.tables("sides", "side", SIDE_KEYS, limits.SIDES, required=True)
    if "sides" in top and len(sides) < 2:
        top.fault("sides", "a battle needs at least two [[sides]].")
    if ground is None:
        raise ScenarioError(*in_line_order(top.faults))
    start = start or datetime.min
    reader = ForcesReader(PlaceFinder(ground), scale.rules, start, attachments)
    armies = [reader.army(side) for side in sides]
    if (seats := sum(each.seat for army in armies for each in army.units)) > limits.SEATS:
        top.fault("sides", f"there may be at most {limits.SEATS} seats, and there are {seats}.")
    theatre = Theatre(
        title=" ".join(title.split()),
        situation=top.text("situation") or "",
        start=start.isoformat(),
        ends=int((ends - start).total_seconds()) if ends else scale.rules.end.lasts_seconds,
        goals={army.id: army.goal for army in armies if army.goal},
        sides={army.id: army.name for army in armies},
        ground=ground,
        rules=scale.rules,
        shared_sight=house.shared_sight,
        council=house.council,
        house_rules=house.changes,
        alliances=read_alliances(armies),
        underlay=picture,
    )
    return theatre, house.weather, armies


def _make_room(theatre: Theatre, armies: list[Army]) -> None:
    """A hex holds one body of troops, so a second one is moved to the nearest free hex."""
    kinds = theatre.rules.kinds
    troops = [e for a in armies for e in a.units if e.unit.present and kinds[e.unit.kind].troops]
    sides: dict[Hex, str] = {}
    for each in troops:
        if sides.setdefault(each.unit.at, each.unit.side) not in theatre.camps[each.unit.side]:
            each.fields.fault("at", f"enemy troops stand at {each.unit.at} too.")
    filled: set[Hex] = set()
    for each in troops:
        unit, kind = each.unit, kinds[each.unit.kind]
        if kind.fills_hex and unit.at in filled:
            free = (s for s in disc(unit.at, _MOST_HEXES_MOVED) if s not in sides)
            spot = next((s for s in free if can_enter(theatre.ground, kind.marching, s)), unit.at)
            sides[spot] = unit.side
            in_walls = unit.troops.garrison and theatre.ground.at(spot).stronghold
            each.unit = evolve(unit.with_troops(garrison=in_walls), at=spot, station=spot)
            each.fields.warn("at", f"{unit.at} is full, so it stands at {spot}.")
        if kind.fills_hex:
            filled.add(each.unit.at)


def _muster(theatre: Theatre, army: Army, armies: list[Army]) -> Muster:
    units = {each.unit.id: each.unit.as_friend(theatre.rules, 0) for each in army.units}
    allies = [each for each in armies if each is not army and each.id in theatre.camps[army.id]]
    allied = {u: f for ally in allies for u, f in as_told_to_allies(ally, theatre.rules).items()}
    depots = tuple(dict.fromkeys(spot for each in (army, *allies) for spot in each.depots))
    return Muster(army.id, army.commander, army.briefing, army.retreat, units, allied, depots)


def _give_first_orders(theatre: Theatre, army: Army, armies: list[Army]) -> None:
    outlook = Outlook(theatre, _muster(theatre, army, armies), Knowledge(army.commander), 0)
    for each in army.units:
        if each.orders is None:
            continue
        typed = f"{each.unit.id}: {each.orders}"
        try:
            _, line = read_line(each.fields, "orders", outlook, typed, each.unit.id)
        except RefusalError as refusal:
            each.fields.fault("orders", refusal.text)
            continue
        if isinstance(line, Give):
            duty = scale_of(theatre.rules).adopt(None, line.order, SET_UP, each.unit.at)
            each.unit = evolve(each.unit, duty=duty)
        else:
            each.fields.fault("orders", f"the id '{each.unit.id}' is a word of the language.")


def _game(theatre: Theatre, weather: str, armies: list[Army]) -> Game:
    listed = [each for army in armies for each in army.units]
    units = {each.unit.id: each.unit for each in listed}
    above = Counter(unit.leader for unit in units.values() if unit.leads)
    if theatre.rules.command.pool is PoolKind.UNITS:
        above = Counter()
        for unit in units.values():
            while unit.leader:
                above[unit.leader] += 1
                unit = units[unit.leader]
    setup = Setup(
        theatre=theatre,
        musters={army.id: _muster(theatre, army, armies) for army in armies},
        seats={e.unit.id: Seat(e.unit.side, e.unit.name, e.briefing) for e in listed if e.seat},
        briefings={e.unit.id: e.briefing for e in listed if e.briefing and not e.seat},
        leaders_under={u.id: above[u.id] for u in units.values() if above[u.id] or not u.leader},
    )
    knowledge = {
        unit.id: Knowledge(unit.id) for unit in units.values() if unit.leads or unit.troops.garrison
    }
    return Game(setup, World(units, weather), knowledge)
