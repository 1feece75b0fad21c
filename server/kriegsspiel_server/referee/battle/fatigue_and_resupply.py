"""At the end of a pulse, troops tire or rest, and get more ammunition."""

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Reloaded, Unit


def troops_tire_and_rest(pulse: Pulse) -> None:
    for unit in pulse.on_field():
        if not pulse.kind(unit).troops:
            continue
        fatigue = max(0, unit.troops.fatigue + _exertion(pulse, unit))
        after = evolve(unit.with_troops(fatigue=fatigue), was_in_combat=unit.id in pulse.friction)
        pulse.put(_resupplied(pulse, after))


def _exertion(pulse: Pulse, unit: Unit) -> int:
    rules = pulse.rules.fatigue
    if unit.id in pulse.charged:
        return rules.charge
    if pulse.in_contact(unit.side, unit.at) and not pulse.truce:
        return rules.fight
    busy = unit.id in pulse.moved or unit.id in pulse.fired
    restless = unit.id in pulse.friction or (unit.campaign and unit.campaign.hungry)
    return rules.march if busy else 0 if restless else rules.rest


def _resupplied(pulse: Pulse, unit: Unit) -> Unit:
    """Cartridges come up to a unit that is idle, out of contact and near its leader."""
    full = pulse.kind(unit).ammunition
    idle = unit.id not in pulse.moved and unit.id not in pulse.fired
    if unit.ammunition == full or not idle or (unit.campaign and unit.campaign.cut_off):
        return unit
    if pulse.in_contact(unit.side, unit.at) and not pulse.truce:
        return unit
    if not pulse.in_radius(unit) or pulse.friction.get(unit.id) is False:
        return unit
    ammunition = min(full, unit.ammunition + pulse.rules.fire.resupply_volleys)
    return evolve(unit, ammunition=ammunition, last_action=Reloaded())
