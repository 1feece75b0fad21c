"""How a unit stands against a particular enemy, and whom it can shoot at."""

from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.combat import Aspect, Fighter, aspect, fire_rate
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.battle import Formation


def fighter(pulse: Pulse, unit: Unit, enemy_at: Hex) -> Fighter:
    ground, rules = pulse.ground, pulse.rules
    terrain = ground.at(unit.at)
    # Troops who have just come over a crest stand against the sky.
    above = ground.level(unit.at) > ground.level(enemy_at) and unit.id not in pulse.moved
    crest = rules.crest_cover if above else 0
    return Fighter(
        kind=pulse.kind(unit),
        # Only so many can fight from a bridge as could pass over it.
        men=min(unit.strength, rules.march.crossing_men) if terrain.crossing else unit.strength,
        guns=unit.guns,
        cool=unit.cool,
        formation=unit.formation,
        morale=unit.morale,
        weariness=unit.weariness(rules),
        cover=rules.cover[max(terrain.cover, crest)],
        aspect=side_shown(pulse, unit, enemy_at),
        broken_ground=terrain.conceals or terrain.difficult,
    )


def side_shown(pulse: Pulse, unit: Unit, enemy_at: Hex) -> Aspect:
    all_round = pulse.ground.at(unit.at).stronghold
    if all_round or not pulse.rules.formations[unit.formation].has_flanks:
        return Aspect.FRONT
    return aspect(unit.at, unit.facing, enemy_at)


def foremost(pulse: Pulse, spot: Hex) -> Unit | None:
    """The troops in a hex that take its fire: guns only when they stand alone."""
    troops = pulse.troops_within(spot, 0)
    return min(troops, key=lambda u: (u.broken, not pulse.kind(u).fills_hex, u.id), default=None)


def rate_against(pulse: Pulse, unit: Unit, spot: Hex) -> int:
    """Zero when it is out of range, or the guns are limbered."""
    kind, ground = pulse.kind(unit), pulse.ground
    if kind.serves_guns and unit.formation is Formation.COLUMN:
        return 0
    return fire_rate(kind, ground.metres(unit.at, spot), ground.hex_metres)


def in_range(pulse: Pulse, eyesight: Eyesight, unit: Unit) -> list[Unit]:
    """The enemies that it can see and fire on: the unbroken and the nearest first."""
    bands = pulse.kind(unit).fire
    if not bands or unit.ammunition == 0:
        return []
    reach = max(1, pulse.ground.hexes(bands[-1].metres))
    targets = [
        enemy
        for enemy in pulse.enemies_within(unit.side, unit.at, reach)
        if rate_against(pulse, unit, enemy.at)
        and foremost(pulse, enemy.at) is enemy
        and eyesight.sees_into(unit.at, enemy.at)
    ]
    return sorted(targets, key=lambda enemy: enemy.broken)
