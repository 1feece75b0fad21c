"""Reloading, aiming, first aid, carrying the wounded, and opening doors."""

from kriegsspiel_server.conduct.skirmish import moves
from kriegsspiel_server.model.scenes import Doing
from kriegsspiel_server.referee.casualties import wounding
from kriegsspiel_server.referee.dice import checks
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.world.units import Reloaded, Stood, Tended, Unit
from kriegsspiel_shared.geometry.hexes import direction, distance
from kriegsspiel_shared.rulebook.skirmish import Posture
from kriegsspiel_shared.rulebook.wounds import Care


def do_chore(field: Field, unit: Unit, chore: moves.Chore) -> None:
    unit = field.change(unit.id, last_action=Stood())
    match chore:
        case moves.Load():
            pulses = field.rules.weapons[unit.body.weapon or ""].reload_pulses
            field.change(unit.id, ammunition=0, last_action=Reloaded())
            field.change_person(
                unit.id, reloading=pulses, magazines=unit.body.magazines - 1, aiming=None
            )
            field.pulse.began_reloading.add(unit.id)
            field.chronicle.tell(unit, Doing.RELOADS)
        case moves.TakeAim(at):
            field.change_person(unit.id, aiming=at)
        case moves.Tend(patient):
            _tend(field, unit, field[patient])
        case moves.Lift(str(casualty)):
            field.change(casualty, at=unit.at)
            field.change_man(unit.id, carrying=casualty)
            field.change_person(unit.id, posture=Posture.STANDING, keeps_down=False)
            field.chronicle.tell(unit, Doing.LIFTS, whom=field[casualty])
        case moves.Lift():
            if unit.man.carrying:
                field.chronicle.tell(unit, Doing.PUTS_DOWN, whom=field[unit.man.carrying])
            field.change_man(unit.id, carrying=None)
        case moves.Swing(door):
            if not field.pulse.standing_in(door):
                field.swing(field.change(unit.id, facing=direction(unit.at, door)), door)


def go_on_reloading(field: Field, unit: Unit) -> None:
    """With adrenaline, he must pass a check to finish."""
    if unit.id in field.pulse.began_reloading:
        return
    left, rules = unit.body.reloading - 1, field.rules
    factors, shaky = {"adrenaline": rules.adrenaline.reloading}, unit.body.adrenaline and not left
    if shaky and checks.check(field.pulse, unit, "reloading", "shooting", factors) < 0:
        field.chronicle.tell(unit, Doing.FUMBLES)
        return
    field.change_person(unit.id, reloading=left)
    if not left:
        loaded = rules.weapons[unit.body.weapon or ""].magazine
        field.change(unit.id, ammunition=loaded, last_action=Stood())


def _tend(field: Field, carer: Unit, patient: Unit) -> None:
    rules, physician = field.rules, wounding.SKILLS[Care.PHYSICIAN] in field.pulse.skills(carer)
    # Even a physician stops the bleeding first.
    care = Care.AID if wounding.most_in_need(patient, Care.AID) or not physician else Care.PHYSICIAN
    if distance(carer.at, patient.at) > 1 or not wounding.most_in_need(patient, care):
        return
    spent = carer.body.tending + 1
    if spent == 1:
        field.chronicle.tell(carer, Doing.TENDS, whom=patient)
    posture = Posture.CROUCHING if carer.body.posture is Posture.STANDING else carer.body.posture
    field.change(carer.id, last_action=Tended(patient.id))
    carer = field.change_person(carer.id, tending=spent, posture=posture)
    if spent >= (rules.aid_pulses if care is Care.AID else rules.physician_pulses):
        carer = field.change_person(carer.id, tending=0)
        factors = {"adrenaline": rules.adrenaline.handling if carer.body.adrenaline else 0}
        tended = wounding.tend(field.pulse, carer, field[patient.id], care, factors)
        doing = Doing.TENDED if tended else Doing.BOTCHES
        field.chronicle.tell(field[carer.id], doing, whom=field[patient.id], detail=care)
