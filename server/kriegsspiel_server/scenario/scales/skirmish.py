"""What differs in a skirmish's scenario: each unit is one person, and a side may have a goal."""

from collections import Counter
from collections.abc import Collection

from attrs import evolve

from kriegsspiel_server.conduct.skirmish.standing_orders import adopt
from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.scenario.map_table import PlaceFinder
from kriegsspiel_server.scenario.scales.battle import MISPLACED_BODY, ScenarioScale
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_server.scenario.validation.rulebook import RuleFaults, check_one_of, check_rising
from kriegsspiel_server.world.units import Unit, equipped
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.rulebook.skirmish import Posture
from kriegsspiel_shared.text import counted, duration, listed
from kriegsspiel_shared.view import Goal

_PERSON_KEYS = ("weapon", "rounds", "magazines", "grenades", "radio", "stance", "tough")
_TROOP_KEYS = ("guns", "garrison", "formation", "successors")
_MOST = 99
_GOAL_METRES = 10


class SkirmishScale(ScenarioScale):
    unit_keys = (*(key for key in ScenarioScale.unit_keys if key not in _TROOP_KEYS), *_PERSON_KEYS)
    pools = (PoolKind.UNITS,)
    most_strength = 1
    expects_points = troops_return_to_leader = False
    adopt = staticmethod(adopt)
    menu_heading, check_shows_time_limit = "Or a skirmish, man to man", True
    losses_heading, force_noun, defeat_verb = "HIT", "a side", "going down"

    def read_unit(self, fields: Fields, rules: Rulebook, unit: Unit) -> Unit:
        if not unit.kind:
            return unit
        unit = equipped(rules, unit, fields.choice("weapon", (*rules.for_skirmish.weapons, "none")))
        magazines, grenades = (fields.number(k, 0, _MOST) for k in ("magazines", "grenades"))
        usual, rounds = unit.body, fields.number("rounds", 0, unit.ammunition)
        posture = fields.choice("stance", Posture) or usual.posture
        unit = unit.with_person(
            posture=posture,
            keeps_down=posture is Posture.PRONE,
            magazines=usual.magazines if magazines is None else magazines,
            grenades=usual.grenades if grenades is None else grenades,
            radio=fields.flag("radio"),
            tough=fields.flag("tough") if "tough" in fields else usual.tough,
        )
        rounds = unit.ammunition if rounds is None else rounds
        # Anyone may be a seat. That makes him a leader, with knowledge of his own.
        return evolve(unit, ammunition=rounds, leads=fields.flag("seat"))

    def read_goal(self, side: Fields, finder: PlaceFinder, men: int) -> Goal | None:
        if (fields := side.table("goal", f"{side.what}, goal", ("at", "men", "metres"))) is None:
            return None
        ground, at = finder.ground, finder.locate(fields)
        needed = fields.number("men", 1, max(1, men)) or 1
        metres = fields.number("metres", 0, limits.GOAL_HEXES * ground.hex_metres)
        if at is None:
            return None
        if not ground.at(at).passable:
            fields.fault("at", f"{at} is {ground.at(at).name}, where nobody can stand.")
        name = ground.named[at].name if at in ground.named else str(at)
        return Goal(name, at, needed, ground.hexes(_GOAL_METRES if metres is None else metres))

    def rule_faults(self, rules: Rulebook) -> RuleFaults:
        own = rules.for_skirmish
        for name, kind in rules.kinds.items():
            if kind.body is None or not kind.troops:
                yield ("kinds", name), MISPLACED_BODY
            else:
                path = ("kinds", name, "body", "weapon")
                yield from check_one_of(path, kind.body.weapon, own.weapons)
        for keys, bands in (
            *((("weapons", name, "bands"), each.bands) for name, each in own.weapons.items()),
            (("grenade", "bands"), own.grenade.bands),
            (("grenade", "blast"), own.grenade.blast),
        ):
            yield from check_rising(("persons", *keys), [band.metres for band in bands], "range")
            if not bands:
                yield ("persons", *keys), "it needs at least one range."
        if not own.shots.cover:
            yield ("persons", "shots", "cover"), "it needs at least one degree."

    def degrees_of_cover(self, rules: Rulebook) -> int:
        return min(len(rules.cover), len(rules.for_skirmish.shots.cover))

    def describe_size(self, theatre: Theatre, units: int) -> str:
        ground = theatre.ground
        size = f"{ground.columns * ground.hex_metres} x {ground.rows * ground.hex_metres} m"
        return f"{counted(units, 'figure')}, {size}, {duration(theatre.ends or 0)}"

    def describe_force(self, rules: Rulebook, units: Collection[Friend]) -> str:
        heads = Counter("beast" if rules.kinds[unit.kind].beast else "person" for unit in units)
        return listed([counted(heads[noun], noun) for noun in ("person", "beast") if heads[noun]])

    def describe_time(self, seconds: float) -> str:
        return f"{seconds:.0f} seconds"
