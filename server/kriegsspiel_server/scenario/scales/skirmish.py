"""The keys of a unit that is one person or beast, and a side's goal."""

from attrs import evolve

from kriegsspiel_server.model.skirmish import Person
from kriegsspiel_server.scenario.map_table import Gazetteer
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_server.world.units import Unit, equipped
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.rulebook.battle import Rulebook
from kriegsspiel_shared.rulebook.skirmish import Posture
from kriegsspiel_shared.view import Goal

PERSON_KEYS = ("weapon", "rounds", "magazines", "grenades", "radio", "stance", "tough")
TROOP_KEYS = ("guns", "garrison", "formation", "successors")
_UNARMED = "none"
_MOST = 99
_GOAL_METRES = 10


def read_person(fields: Fields, rules: Rulebook, unit: Unit) -> Unit:
    weapons = rules.for_skirmish.weapons
    unit = equipped(rules, unit, fields.choice("weapon", (*weapons, _UNARMED)))
    usual: Person = unit.body
    numbers = {key: fields.number(key, 0, _MOST) for key in ("magazines", "grenades")}
    rounds = fields.number("rounds", 0, unit.ammunition)
    person = evolve(
        usual,
        posture=Posture(fields.choice("stance", list(Posture)) or usual.posture),
        magazines=usual.magazines if numbers["magazines"] is None else numbers["magazines"],
        grenades=usual.grenades if numbers["grenades"] is None else numbers["grenades"],
        radio=fields.flag("radio"),
        tough=fields.flag("tough") if "tough" in fields else usual.tough,
    )
    return evolve(
        unit,
        person=evolve(person, keeps_down=person.posture is Posture.PRONE),
        ammunition=unit.ammunition if rounds is None else rounds,
    )


def read_goal(side: Fields, gazetteer: Gazetteer, men: int) -> Goal | None:
    if (fields := side.table("goal", f"{side.what}, goal", ("at", "men", "metres"))) is None:
        return None
    ground, at = gazetteer.ground, gazetteer.locate(fields)
    needed = fields.number("men", 1, max(1, men)) or 1
    metres = fields.number("metres", 0, limits.GOAL_HEXES * ground.hex_metres)
    if at is None:
        return None
    if not ground.at(at).passable:
        fields.fault("at", f"{at} is {ground.at(at).name}, where nobody can stand.")
    name = ground.named[at].name if at in ground.named else str(at)
    return Goal(name, at, needed, ground.hexes(_GOAL_METRES if metres is None else metres))
