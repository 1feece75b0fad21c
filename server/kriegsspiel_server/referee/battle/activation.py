"""One side acts: commands arrive, uncommanded leaders roll, and units move, fire and charge."""

from kriegsspiel_server.conduct.battle.intent import Aim, Intent
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.referee import heroism, objectives
from kriegsspiel_server.referee.battle import commands, firing, flight, strays, temper
from kriegsspiel_server.referee.battle.friction import with_friction
from kriegsspiel_server.referee.battle.movement import MarchLimits, move
from kriegsspiel_server.referee.perception import observation
from kriegsspiel_server.referee.pulse import Desks, Pulse


def side_acts(
    pulse: Pulse, side: SideId, desks: Desks, limits: MarchLimits, *, first: bool, reprice: bool
) -> None:
    commands.commands_arrive(pulse, side, desks, reprice=reprice)
    heroism.deeds_are_dared(pulse, side)
    strays.broken_units_run(pulse, side)
    if first:
        observation.leaders_muster(pulse, side)
    else:
        observation.everyone_looks(pulse, side)
    intents = [
        each if pulse.truce else with_friction(pulse, each) for each in _intents(pulse, side)
    ]
    for unit in pulse.on_field(side):
        if unit.under_fire:
            pulse.put(evolve(unit, under_fire=False))
    movers = move(pulse, intents, limits)
    if not pulse.truce:
        firing.fight(pulse, movers)
    flight.generals_ride_clear(pulse)
    objectives.take_places(pulse)


def _intents(pulse: Pulse, side: SideId) -> list[Intent]:
    intents: dict[UnitId, Intent] = {}
    for leader in pulse.on_field(side):
        if leader.leads:
            intents |= {intent.unit: intent for intent in temper.leaders_plan(pulse, leader.id)}
    for unit in pulse.on_field(side):
        if unit.id in pulse.unpaid:
            intents[unit.id] = Intent(unit.id, Aim(unit.at), (), unit.formation, keeps_station=True)
    return [
        intents[unit.id]
        if unit.id in intents
        and (pulse.in_radius(unit) or unit.id in pulse.unpaid)
        and not unit.broken
        else strays.undirected(pulse, unit)
        for unit in pulse.on_field(side)
    ]
