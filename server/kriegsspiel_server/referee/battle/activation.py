"""One side acts: commands arrive, uncommanded leaders roll, and units move, fire and charge."""

from kriegsspiel_server.conduct.battle.intent import Aim, Intent
from kriegsspiel_server.conduct.battle.plan import plan
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Whim
from kriegsspiel_server.referee import heroism, objectives
from kriegsspiel_server.referee.battle import commanding, exchange, flight, strays
from kriegsspiel_server.referee.battle.friction import with_friction
from kriegsspiel_server.referee.battle.movement import move
from kriegsspiel_server.referee.campaign.routine import is_night
from kriegsspiel_server.referee.perception import observation
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.turn import Desks


def side_acts(pulse: Pulse, side: SideId, desks: Desks, *, first: bool, reprice: bool) -> None:
    commanding.commands_arrive(pulse, side, desks, reprice=reprice)
    heroism.deeds_are_dared(pulse, side)
    strays.broken_units_run(pulse, side)
    if first:
        observation.leaders_muster(pulse, side)
    else:
        observation.everyone_looks(pulse, side)
    night = is_night(pulse)
    intents = [each if night else with_friction(pulse, each) for each in _intents(pulse, side)]
    for unit in pulse.on_field(side):
        if unit.under_fire:
            pulse.put(evolve(unit, under_fire=False))
    movers = move(pulse, intents)
    if not night:
        exchange.fight(pulse, movers)
    flight.generals_ride_clear(pulse)
    objectives.take_places(pulse)


def _intents(pulse: Pulse, side: SideId) -> list[Intent]:
    intents: dict[UnitId, Intent] = {}
    for leader in pulse.on_field(side):
        if leader.leads:
            intents |= {intent.unit: intent for intent in _leaders_plan(pulse, leader.id)}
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


def _leaders_plan(pulse: Pulse, leader: UnitId) -> list[Intent]:
    outlook = pulse.outlook(leader)
    as_told = plan(outlook, Whim.CARRY_ON)
    whim = Whim.CARRY_ON if is_night(pulse) else commanding.left_to_himself(pulse, leader)
    if whim is Whim.CARRY_ON:
        return as_told
    instead = plan(outlook, whim)
    if _gist(pulse, instead) != _gist(pulse, as_told):
        commanding.note_departure(pulse, leader, whim)
    return instead


def _gist(pulse: Pulse, intents: list[Intent]) -> dict[UnitId, object]:
    """Enough of a plan to tell whether a whim has changed what the troops will do."""
    gist: dict[UnitId, object] = {}
    for intent in intents:
        if (kind := pulse.kind(pulse.units[intent.unit])).troops:
            march = intent.route[: pulse.ground.hexes(kind.marching.open)]
            gist[intent.unit] = [stride.to for stride in march], intent.aim.charge
    return gist
