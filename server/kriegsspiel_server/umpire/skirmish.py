"""What the umpire can set for a person in a skirmish."""

from typing import Literal, get_args

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.referee.casualties import wounding
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.referee.skirmish.injuries import with_wounds
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.world.units import Unit, equipped
from kriegsspiel_shared.rulebook.skirmish import Posture
from kriegsspiel_shared.rulebook.wounds import Grade

Personal = Literal["health", "stance", "weapon", "ammunition", "magazines", "grenades", "radio"]
OF_PERSONS: tuple[str, ...] = get_args(Personal)
_HEALTH = {"well": None} | {g.lower(): g for g in Grade if g is not Grade.HEALED}
_MOST = 99
_LOCATION = "torso"


def choices(pulse: Pulse) -> dict[str, list[str]]:
    weapons = pulse.rules.skirmish.weapons if pulse.rules.skirmish else {}
    return {
        "health": list(_HEALTH),
        "stance": list(map(str, Posture)),
        "weapon": [*weapons, "none"],
        "radio": ["yes", "no"],
    }


def set_for_person(pulse: Pulse, unit: Unit, quality: Personal, value: str) -> None:
    """`value` is one of the choices, if the quality has any."""
    field, weapon = Field(pulse), pulse.rules.for_skirmish.weapons.get(unit.body.weapon or "")
    match quality:
        case "health":
            grade, location = _HEALTH[value], next((w.location for w in unit.man.wounds), _LOCATION)
            wounds = (wounding.fresh_wound(pulse, unit, location, grade),) if grade else ()
            with_wounds(field, unit, wounds)
        case "stance":
            field.change_person(unit.id, posture=Posture(value), keeps_down=value == Posture.PRONE)
        case "weapon":
            armed = equipped(pulse.rules, unit, value)
            kit = evolve(unit.body, weapon=armed.body.weapon, magazines=armed.body.magazines)
            field.change(unit.id, ammunition=armed.ammunition, person=evolve(kit, reloading=0))
        case "ammunition":
            rounds = name_lookup.number(quality, value, 0, weapon.magazine if weapon else 0)
            field.change(unit.id, ammunition=rounds, person=evolve(unit.body, reloading=0))
        case "radio":
            field.change_person(unit.id, radio=value == "yes")
        case "magazines":
            field.change_person(unit.id, magazines=name_lookup.number(quality, value, 0, _MOST))
        case "grenades":
            field.change_person(unit.id, grenades=name_lookup.number(quality, value, 0, _MOST))
