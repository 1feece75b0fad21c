"""What is seen of a fight while it goes on, before the smoke and the fugitives hide it."""

from kriegsspiel_server.knowledge.state import Mustered
from kriegsspiel_server.model.events import Charged, Fired, Moved
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Cause, Fought, Shook
from kriegsspiel_server.referee.battle.observation import seen_by
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.perception.observation import watchers
from kriegsspiel_server.referee.perception.recognition import glimpse
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Shot, Unit

_BY_FIRE = (Cause.BOMBARDMENT, Cause.FIRE, Cause.FLANK_FIRE)


def enemies_see_their_work(pulse: Pulse, unit: Unit, cause: Cause | None) -> None:
    """A unit has just wavered or broken. Those who did it know, if they are near enough to tell."""
    eyesight = Eyesight(pulse)
    for doer in map(pulse.units.__getitem__, _doers(pulse, unit, cause)):
        metres, witness = eyesight.best_look((doer.at,), unit.at), pulse.witness(doer)
        if witness and metres is not None and doer.present and not pulse.are_friends(doer, unit):
            looks = seen_by(pulse, witness, unit, metres)
            if looks.morale:
                pulse.note(doer, Shook(doer.id, unit.at, looks, cause in _BY_FIRE))


def _doers(pulse: Pulse, unit: Unit, cause: Cause | None) -> list[UnitId]:
    if cause in _BY_FIRE:
        shots = (each for each in pulse.events if isinstance(each, Fired))
        hits = (s.unit for s in shots if (s.target, s.at) == (unit.id, unit.at) and s.hits)
        return list(dict.fromkeys(hits))
    if cause in (Cause.CHARGE, Cause.REPULSE):
        clash = next(each for each in reversed(pulse.events) if isinstance(each, Charged))
        return [clash.unit if cause is Cause.CHARGE else clash.target]
    return []


def friends_see_it_run(pulse: Pulse, unit: Unit) -> None:
    """`unit` is as it stood when it broke. Each leader who saw that marks it at the furthest hex
    to which he could follow it, or at the next one, since he saw which way it went."""
    moves = (e for e in reversed(pulse.events) if isinstance(e, Moved) and e.unit == unit.id)
    flight = next(moves).path if pulse.units[unit.id].at != unit.at else (unit.at,)
    eyesight, near = Eyesight(pulse), pulse.rules.sight.arm_metres
    for owner in watchers(pulse):
        known = pulse.outlook(owner).friends.get(unit.id)
        if known is None or known.gone or pulse.witness(pulse.units[unit.id]) == owner:
            continue
        eyes = [each.at for each in pulse.party(owner)]
        metres = eyesight.best_look(eyes, unit.at)
        if metres is not None and metres <= near:
            seen = (spot for spot in reversed(flight[2:]) if eyesight.best_look(eyes, spot))
            running = evolve(unit, at=next(seen, flight[:2][-1]))
            pulse.teach(owner, Mustered((glimpse(known, running, pulse.ends),)))


def losses_are_counted(pulse: Pulse) -> None:
    for unit in list(pulse.units.values()):
        blows = pulse.blows.get(unit.id, [])
        shot = unit.last_action if unit.id in pulse.fired and unit.present else None
        if blows or shot:
            at, cause = blows[-1] if blows else (unit.at, None)
            cause = cause if all(each is cause for _, each in blows) else None
            fired_on = shot.at if isinstance(shot, Shot) else None
            pulse.note(unit, Fought(unit.id, at, pulse.lost[unit.id], fired_on, cause))
