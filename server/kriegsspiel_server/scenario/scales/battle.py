"""How a battle's scenario is read, checked and described. Other scales override what differs."""

from collections.abc import Collection

from kriegsspiel_server.conduct.battle.standing_orders import adopt
from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.scenario.cool import COOL_KEYS
from kriegsspiel_server.scenario.map_table import PlaceFinder
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_server.scenario.validation.rulebook import RuleFaults
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import Goal

MISPLACED_BODY = "a kind has a 'body' just where units are persons, and there all are troops."


class ScenarioScale:
    unit_keys: tuple[str, ...] = (
        *("id", "name", "kind", "at", "leader", "strength", "guns", *COOL_KEYS, "reflex", "skills"),
        *("commands", "rating", "temper", "seat", "briefing", "successors", "marks", "armour"),
        *("orders", "arrives", "arrives_by", "garrison", "formation", "facing"),
    )
    pools: tuple[PoolKind, ...] = (PoolKind.LEADERS, PoolKind.FLAT)
    most_strength = limits.MEN
    expects_points = True
    """Whether it is odd for a map to have no place that is worth points."""
    troops_return_to_leader = True
    adopt = staticmethod(adopt)
    """Makes a unit's duty from its first orders."""
    menu_heading, check_shows_time_limit = "", False
    losses_heading, force_noun, defeat_verb = "LOST OF ITS MEN", "an army", "breaking"

    def read_unit(self, fields: Fields, rules: Rulebook, unit: Unit) -> Unit:
        """Adds the scale's own keys to a unit whose common keys have been read."""
        if unit.man.armour and unit.kind and rules.kinds[unit.kind].troops:
            fields.fault("armour", "only one man has armour, and not a body of troops.")
        return unit

    def read_goal(self, side: Fields, finder: PlaceFinder, men: int) -> Goal | None:
        if "goal" in side:
            side.fault("goal", "only a side of persons has a goal. Give its places points.")
        return None

    def read_depots(self, side: Fields, finder: PlaceFinder) -> tuple[Hex, ...]:
        if "depots" in side:
            side.fault("depots", "only a campaign has depots.")
        return ()

    def rule_faults(self, rules: Rulebook) -> RuleFaults:
        if all(kind.troops for kind in rules.kinds.values()):
            yield ("kinds",), "there must be a kind for generals, with 'troops = false'."
        yield from ((("kinds", name), MISPLACED_BODY) for name, k in rules.kinds.items() if k.body)

    def degrees_of_cover(self, rules: Rulebook) -> int:
        return len(rules.cover)

    def describe_size(self, theatre: Theatre, units: int) -> str:
        facts = [counted(units, "unit"), f"{theatre.ground.columns} x {theatre.ground.rows} hexes"]
        if theatre.ends is not None:
            facts.append(counted(-(-theatre.ends // theatre.rules.pulse_seconds), "pulse"))
        return ", ".join(facts)

    def describe_force(self, rules: Rulebook, units: Collection[Friend]) -> str:
        men, guns = sum(unit.strength for unit in units), sum(unit.guns for unit in units)
        return f"{men:,} men and {counted(guns, 'gun')} in {counted(len(units), 'unit')}"

    def describe_time(self, seconds: float) -> str:
        return f"{seconds / 3600:.1f} hours"
