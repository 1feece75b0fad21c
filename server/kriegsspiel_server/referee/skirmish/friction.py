"""What a person comes to do: as he would choose, or as friction has it."""

from attrs import frozen

from kriegsspiel_server.conduct.skirmish import moves
from kriegsspiel_server.conduct.skirmish import standing_orders as duties
from kriegsspiel_server.conduct.skirmish.choice import choose
from kriegsspiel_server.conduct.skirmish.moves import Move
from kriegsspiel_server.conduct.skirmish.routes import in_his_way
from kriegsspiel_server.conduct.skirmish.senses import Senses
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.scenes import Doing
from kriegsspiel_server.model.skirmish_orders import AMENDING, GAITS, Verb
from kriegsspiel_server.referee.battle.friction import face_friction
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.rules.shooting import suppressed
from kriegsspiel_server.world.units import Marched, Reloaded, Shot, Stood, Struck, Tended, Unit
from kriegsspiel_shared.geometry.hexes import direction
from kriegsspiel_shared.rulebook.skirmish import Posture

_WORTH_TELLING = (*GAITS, Verb.TAKE_COVER)


@frozen
class Impulse:
    move: Move | None
    repeating: bool = False
    amiss: bool = False
    """Without friction, he would have done something else."""


def keeps_his_head(field: Field, unit: Unit) -> bool:
    """He is in combat while he sees a threat or is under fire, and then tests once a pulse."""
    pulse = field.pulse
    if unit.id not in pulse.friction and ((threats := field.threats_to(unit)) or unit.under_fire):
        for enemy in threats:
            field.chronicle.shown(enemy)
        face_friction(pulse, unit, suppressed(field.rules, unit.body))
    return pulse.friction.get(unit.id, True)


def impulse(field: Field, unit_id: UnitId) -> Impulse:
    unit = field[unit_id]
    if unit.down or not unit.present:
        return Impulse(None)
    if keeps_his_head(field, unit):
        return Impulse(choose(review(field, unit_id)))
    senses = field.senses(unit := field[unit_id])
    meant, (repeat, doing) = choose(senses), _repeat(field, unit, senses)
    if doing is Doing.FREEZES:
        field.change(unit.id, last_action=Stood())
    amiss = _gist(meant) != _gist(repeat) or senses.act.verb is Verb.CEASE_FIRE
    if doing and (amiss or doing is Doing.FUMBLES) and unit.id not in field.pulse.hitched:
        field.pulse.hitched.add(unit.id)
        field.chronicle.tell(unit, doing, repeating=True)
    return Impulse(repeat, repeating=True, amiss=amiss)


def _gist(move: Move | None) -> object:
    return move.route[0] if isinstance(move, moves.Go) else move


def _repeat(field: Field, unit: Unit, senses: Senses) -> tuple[Move | None, Doing | None]:
    """What he repeats, and what to tell of it if the action itself is not told."""
    body, last = unit.body, unit.last_action
    still = not unit.was_in_combat or isinstance(last, Stood)
    pinned = body.suppression >= field.rules.suppression.pinned
    drops = senses.act.verb is Verb.PRONE or pinned or (still and unit.under_fire)
    if drops and body.posture is not Posture.PRONE:
        return moves.Settle(Posture.PRONE), None
    if not unit.was_in_combat and not body.reloading:
        threat = next((enemy.at for enemy in senses.threats), body.threat) or unit.at
        facing = direction(unit.at, threat) if threat != unit.at else unit.facing
        return moves.Face(facing) if facing != unit.facing else None, Doing.FREEZES
    match last:
        case _ if body.reloading:
            return None, Doing.FUMBLES
        case Shot(at) if body.weapon:
            return moves.Shoot(at), None
        case Struck(at):
            return moves.Strike(at), None
        case Tended(patient):
            return moves.Tend(patient), Doing.GOES_ON
        case Marched(onward) if onward:
            return moves.Go(onward, body.gait or Verb.WALK), Doing.GOES_ON
        case Stood() | Marched() | Shot() | Reloaded():
            return None, Doing.STAYS


def review(field: Field, unit_id: UnitId) -> Senses:
    """What is done gives way to what is next. What cannot be done ends his order, unless it
    only amends it."""
    while True:
        senses = field.senses(unit := field[unit_id])
        if unit.duty is None or unit.duty.done:
            return senses
        if (barred := in_his_way(senses)) != unit.duty.barred:
            unit = field.change(unit.id, duty=evolve(unit.duty, barred=barred))
            senses = field.senses(unit)
        assert unit.duty
        if duties.is_done(senses):
            finish_act(field, unit, senses)
        elif why := duties.hitch(senses):
            rest = duties.next_act(unit.duty) if senses.act.verb in AMENDING else None
            field.change(unit.id, duty=rest)
            field.chronicle.tell(unit, Doing.CANNOT, detail=why)
        else:
            if senses.act.verb is Verb.FIRE and unit.body.holds_fire is not None:
                field.change_person(unit.id, holds_fire=None)
            if (spot := duties.to_remember(senses)) and spot != unit.duty.quarry:
                field.change(unit.id, duty=evolve(unit.duty, quarry=spot))
            return senses


def seen_to_fall(field: Field, fallen: Unit) -> None:
    """Orders to attack him are finished now, since he may lie where he cannot be seen."""
    for unit in field.enemies_of(fallen):
        if unit.duty and field.sight.sees(unit, fallen):
            senses = field.senses(unit)
            if duties.ends_with_a_fall(senses, fallen.at):
                finish_act(field, unit, senses)


def finish_act(field: Field, unit: Unit, senses: Senses) -> None:
    assert unit.duty
    act, duty = senses.act, duties.next_act(unit.duty)
    last = Stood() if isinstance(unit.last_action, Marched) else unit.last_action
    unit = field.change(
        unit.id, duty=duty, person=duties.mindful_of(act, unit.body), last_action=last
    )
    if duty.done and act.verb not in AMENDING:
        verbs = (getattr(task, "verb", None) for task in duty.tasks)
        if any(verb in _WORTH_TELLING for verb in verbs):
            field.chronicle.tell(unit, Doing.DONE, unit.at)
