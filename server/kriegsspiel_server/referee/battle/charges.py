"""What comes of a charge that reaches its mark."""

from kriegsspiel_server.model.events import Charged
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Cause, Clashed, Fate
from kriegsspiel_server.referee.battle.flight import give_ground, run, shift
from kriegsspiel_server.referee.battle.standing import is_in_a_line
from kriegsspiel_server.referee.battle.targets import fighter
from kriegsspiel_server.referee.casualties import morale
from kriegsspiel_server.referee.dice import checks, rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.combat import Aspect, charge_edge
from kriegsspiel_server.world.units import Stood, Unit
from kriegsspiel_shared.geometry.hexes import Hex, direction, distance, step
from kriegsspiel_shared.geometry.routes import can_enter
from kriegsspiel_shared.rulebook.battle import Formation, Morale


def margin(pulse: Pulse, charger: Unit, target: Unit) -> int:
    """Above zero, the charge goes home. Broken troops do not stand at all."""
    if target.broken:
        return pulse.rules.charge.rout_margin
    both = fighter(pulse, charger, target.at), fighter(pulse, target, charger.at)
    line, metres = pulse.rules.line, pulse.ground.hex_metres
    edge = charge_edge(pulse.rules, *(evolve(f, men=line.abreast(f.men, metres)) for f in both))
    meets_it = both[1].aspect is Aspect.FRONT and target.formation is Formation.LINE
    if meets_it and both[1].kind.fills_hex and is_in_a_line(pulse, target):
        edge["target's flanks secure"] = -line.stands_firm
    dash = rolling.roll(pulse, "charge", charger.id, 2, factors=edge) + sum(edge.values())
    return dash - rolling.roll(pulse, "stand", target.id, 2)


def settle(pulse: Pulse, charger_id: UnitId, target_id: UnitId, at: Hex, by: int) -> None:
    charger, target = pulse.units[charger_id], pulse.units[target_id]
    if not charger.present or charger.broken or distance(charger.at, at) != 1:
        return
    if not target.present or target.at != at:
        follow_up(pulse, charger_id, at)
        return
    pulse.events.append(Charged(charger.id, target.id, at, by))
    pulse.charged.update((charger.id, target.id))
    charger = pulse.put(evolve(charger, last_action=Stood()))
    if target.broken:
        _take_prisoners(pulse, charger, target)
    else:
        pulse.note(charger, Clashed(charger.id, at, target.kind, charging=True, won=by > 0))
        pulse.note(target, Clashed(target.id, at, charger.kind, charging=False, won=by <= 0))
        if by <= 0:
            _repulse(pulse, charger, target)
            return
        _overthrow(pulse, charger, target, by)
    follow_up(pulse, charger_id, at)


def _losses(pulse: Pulse, unit: Unit, enemy: Unit, percent: int) -> int:
    """A share of the men engaged, who are no more than the weaker body can meet."""
    engaged = min(unit.strength, enemy.strength * pulse.kind(enemy).weight * 2)
    return max(1, engaged * percent // 100)


def _repulse(pulse: Pulse, charger: Unit, target: Unit) -> None:
    rules = pulse.rules.charge
    men = _losses(pulse, target, charger, rules.winner_loss) // 2
    morale.lose_men(pulse, target.id, men, Cause.CHARGE)
    men = _losses(pulse, charger, target, rules.loser_loss)
    morale.lose_men(pulse, charger.id, men, Cause.REPULSE)
    morale.check_morale(pulse, charger.id, Cause.REPULSE)
    for _ in range(2 if pulse.kind(charger).mounted else 0):
        if (unit := pulse.units[charger.id]).present and not unit.broken:
            give_ground(pulse, unit, target.at)


def _overthrow(pulse: Pulse, charger: Unit, target: Unit, by: int) -> None:
    rules, kind = pulse.rules.charge, pulse.kind(target)
    men = _losses(pulse, charger, target, rules.winner_loss)
    morale.lose_men(pulse, charger.id, men, Cause.CHARGE)
    if kind.serves_guns or kind.load:
        morale.lose_men(pulse, target.id, target.strength, Cause.CHARGE, Fate.TAKEN)
        return
    ridden_down = pulse.kind(charger).mounted and not kind.mounted
    percent = rules.ridden_down_loss if ridden_down else rules.loser_loss
    morale.lose_men(pulse, target.id, _losses(pulse, target, charger, percent), Cause.CHARGE)
    if not (target := pulse.units[target.id]).present or not pulse.kind(target).troops:
        return
    shaken = target.morale is Morale.SHAKEN
    routs = by >= (pulse.rules.line.shaken_rout_margin if shaken else rules.rout_margin)
    state = Morale.BROKEN if ridden_down or routs else Morale.SHAKEN
    target = target.with_troops(hurt=0)
    if state is not Morale.BROKEN and not give_ground(pulse, target, charger.at):
        state = Morale.BROKEN
    morale.sink_to(pulse, pulse.units[target.id], state, Cause.CHARGE)


def _take_prisoners(pulse: Pulse, charger: Unit, target: Unit) -> None:
    rules = pulse.rules.charge
    share = rules.taken_by_horse if pulse.kind(charger).mounted else rules.taken_by_foot
    men = _losses(pulse, target, charger, share)
    pulse.note(charger, Clashed(charger.id, target.at, target.kind, True, True, prisoners=men))
    pulse.note(target, Clashed(target.id, target.at, charger.kind, False, False, prisoners=men))
    morale.lose_men(pulse, target.id, men, Cause.CHARGE, Fate.TAKEN)
    if (target := pulse.units[target.id]).present and target.broken:
        morale.flee(pulse, target, max(1, pulse.ground.hexes(pulse.rules.morale.flight_metres)))


def follow_up(pulse: Pulse, charger_id: UnitId, at: Hex) -> None:
    """The winner takes the ground, and any guns left on it. Cavalry may not stop there."""
    charger, ground = pulse.units[charger_id], pulse.ground
    if not charger.present or charger.broken:
        return
    kind = pulse.kind(charger)
    for battery in pulse.enemies_within(charger.side, at, 0):
        if not pulse.kind(battery).fills_hex:
            _overrun(pulse, battery)
    if not _open_to(pulse, charger, at) or not (kind.mounted or pulse.in_radius(charger, at)):
        return
    path, heading = [at], direction(charger.at, at)
    if kind.mounted and not checks.test_cool(pulse, charger, "rein in"):
        pulse.befall(charger, Fate.CARRIED_AWAY)
        for _ in range(ground.hexes(pulse.rules.charge.carried_metres)):
            if _open_to(pulse, charger, onward := step(path[-1], heading)):
                path.append(onward)
        charger = charger.with_troops(fatigue=charger.troops.fatigue + pulse.rules.fatigue.charge)
    elif not pulse.in_radius(charger, at):
        return
    shift(pulse, charger, path)


def _open_to(pulse: Pulse, unit: Unit, spot: Hex) -> bool:
    if not can_enter(pulse.ground, pulse.kind(unit).marching, spot):
        return False
    return pulse.has_room(unit, spot) and not pulse.ground.at(spot).crossing


def _overrun(pulse: Pulse, battery: Unit) -> None:
    limbered = evolve(battery, formation=Formation.COLUMN)
    if not (checks.test_cool(pulse, battery, "limber up") and run(pulse, limbered, 2)):
        morale.lose_men(pulse, battery.id, battery.strength, Cause.CHARGE, Fate.TAKEN)
