"""What units do when their leader cannot direct them: run, rejoin him, or stand."""

from kriegsspiel_server.conduct.battle.intent import Aim, Intent, Stride
from kriegsspiel_server.model.ids import SideId
from kriegsspiel_server.referee.battle.flight import way_clear_of_enemies
from kriegsspiel_server.referee.casualties import morale
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Formation


def broken_units_run(pulse: Pulse, side: SideId) -> None:
    for unit in pulse.on_field(side):
        if morale.must_run(pulse, unit):
            morale.flee(pulse, unit, max(1, pulse.ground.hexes(pulse.kind(unit).marching.open)))


def undirected(pulse: Pulse, unit: Unit) -> Intent:
    """A stray makes for its leader's radius. A garrison, or a unit with no leader, stands."""
    leader, kind = pulse.leader_of(unit), pulse.kind(unit)
    route: list[Stride] = []
    has_just_run = unit.broken and unit.id in pulse.moved
    stays = unit.troops.garrison or has_just_run
    if leader.present and not stays and not pulse.in_radius(unit):
        for spot in way_clear_of_enemies(pulse, unit, leader.at):
            if unit.broken and morale.is_hunted(pulse, unit, spot):
                break
            route.append(Stride(spot, Formation.COLUMN))
            if distance(spot, leader.at) < pulse.radius(leader) and pulse.has_room(unit, spot):
                break
    eyesight, reach = Eyesight(pulse), pulse.ground.hexes(pulse.rules.sight.arm_metres)
    near = pulse.enemies_within(unit.side, unit.at, reach)
    enemy = next((e.at for e in near if eyesight.sees_into(unit.at, e.at)), None)
    deploys = enemy and not unit.broken and unit.formation is Formation.COLUMN
    formation = kind.deployed if deploys else unit.formation
    return Intent(unit.id, Aim(unit.at), tuple(route), formation, enemy, retiring=bool(route))
