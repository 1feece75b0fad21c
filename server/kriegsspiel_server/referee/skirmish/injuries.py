"""What a hit does to a person, and what fright does."""

from collections.abc import Sequence

from kriegsspiel_server.model.events import Moved
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.scenes import Doing
from kriegsspiel_server.model.wounds import Blow, Wound, is_disabling, worst
from kriegsspiel_server.referee.casualties import wounding
from kriegsspiel_server.referee.dice import checks, rolling
from kriegsspiel_server.referee.skirmish.attacks import Effect, Hit, Scare
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.referee.skirmish.friction import seen_to_fall
from kriegsspiel_server.rules.hazards import fall_blows
from kriegsspiel_server.world.units import Stood, Unit
from kriegsspiel_shared.geometry.hexes import Hex, direction, turn
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.rulebook.skirmish import Posture
from kriegsspiel_shared.rulebook.wounds import Grade


def suffer(field: Field, effects: Sequence[Effect]) -> None:
    """Wounds come before adrenaline, so that a man notices his first wound of a fight."""
    for hit in (each for each in effects if isinstance(each, Hit)):
        _is_hit(field, hit)
    for scare in (each for each in effects if isinstance(each, Scare)):
        if not (unit := field[scare.unit]).down:
            most = field.rules.suppression.most
            field.change(unit.id, under_fire=True)
            field.change_person(
                unit.id,
                suppression=min(most, unit.body.suppression + scare.suppression),
                adrenaline=field.rules.adrenaline.pulses,
                threat=scare.source if scare.source != unit.at else unit.body.threat,
            )


def _is_hit(field: Field, hit: Hit) -> None:
    unit, by = field[hit.unit], field[hit.by]
    culprit = by if field.pulse.are_friends(unit, by) and by.id != unit.id else None
    take(field, unit, Blow(hit.harm), culprit)


def take(field: Field, unit: Unit, blow: Blow, culprit: Unit | None = None) -> None:
    """`culprit` is the friend whose doing it is. A dying man who is as gravely hurt again dies."""
    wound = wounding.hit(field.pulse, unit, blow)
    if wound is None:
        field.chronicle.tell(unit, Doing.SAVED, whom=culprit)
        return
    if wound.grade is Grade.KIA and any(each.grade is Grade.KIA for each in unit.man.wounds):
        wound = evolve(wound, grade=Grade.DEAD, due=wound.since)
    grave = is_disabling(wound)
    wound = evolve(wound, noticed=grave or bool(blow.cause) or not unit.body.adrenaline)
    if blow.cause and not unit.down:
        hazard = field.pulse.rules.hazards.hazards.get(blow.cause)
        words = hazard.words if hazard else f"is hurt in the {wound.location}"
        field.chronicle.tell(unit, Doing.SUCCUMBS if grave else Doing.SUFFERS, detail=words)
    elif wound.noticed and not unit.down:
        doing = Doing.FALLS if grave else Doing.HURT
        field.chronicle.tell(unit, doing, whom=culprit, detail=wound.location)
    after = with_wounds(field, unit, (*unit.man.wounds, wound))
    if after.down and not unit.down:
        _may_topple(field, after)


def _may_topple(field: Field, unit: Unit) -> None:
    pulse, ground = field.pulse, field.pulse.ground
    below = [s for s in ground.around(unit.at) if drop(field, unit.at, s) and ground.at(s).passable]
    if below and rolling.roll(pulse, "topple", unit.id, 1) <= pulse.rules.hazards.topple_up_to:
        fall_to(field, unit, min(below, key=lambda s: turn(unit.facing, direction(unit.at, s))))


def drop(field: Field, start: Hex, end: Hex) -> int:
    """The metres that one would fall, stepping from one hex to the next."""
    ground, rules = field.pulse.ground, field.pulse.rules.hazards
    levels = ground.at(start).levels - ground.at(end).levels
    return max(0, levels) * rules.level_metres if ground.is_sheer(start, end) else 0


def fall_to(field: Field, unit: Unit, spot: Hex) -> None:
    rules, metres = field.pulse.rules.hazards, drop(field, unit.at, spot)
    field.chronicle.tell(unit, Doing.TUMBLES, detail=f"{metres} m")
    field.pulse.events.append(Moved(unit.id, (unit.at, spot)))
    unit = field.change(unit.id, at=spot)
    field.chronicle.shown(unit)
    for blow in fall_blows(rules, metres, field.pulse.ground.at(spot).surface, unit.marks):
        take(field, field[unit.id], blow)


def with_wounds(field: Field, unit: Unit, wounds: tuple[Wound, ...]) -> Unit:
    """He goes down, or gets up again, as these require. A tough one may stay awake."""
    pulse, gravest = field.pulse, worst(wounds)
    after = unit.with_man(wounds=wounds)
    if not after.down:
        return pulse.put(evolve(after.with_man(awake=True), strength=1, morale=Morale.STEADY))
    may_endure = unit.body.tough and gravest is not None and gravest.grade is Grade.INC
    awake = unit.man.awake and may_endure
    if not unit.down:
        awake = awake and checks.test_cool(pulse, unit, "staying awake")
        pulse.lost[unit.id] += 1
        seen_to_fall(field, unit)
    noticed = tuple(evolve(wound, noticed=True) for wound in wounds)
    after = after.with_man(wounds=noticed, awake=awake, carrying=None).with_person(
        posture=Posture.PRONE, reloading=0, aiming=None, gait=None, suppression=0
    )
    after = evolve(
        after, strength=0, morale=Morale.BROKEN, duty=None, last_action=Stood(), was_in_combat=False
    )
    field.chronicle.last_words(unit, after)
    return pulse.put(after)
