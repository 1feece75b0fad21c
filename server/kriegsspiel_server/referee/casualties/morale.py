"""Losses, the tests that they bring, breaking and rallying."""

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Befell, Cause, Fate, Presence
from kriegsspiel_server.referee.battle import onlookers
from kriegsspiel_server.referee.battle.flight import run
from kriegsspiel_server.referee.battle.friction import close_order
from kriegsspiel_server.referee.battle.standing import facing_frame, morale_of_the_line
from kriegsspiel_server.referee.dice import checks
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.combat import Factors, worse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.rulebook.battle import Formation, Morale


def lose_men(
    pulse: Pulse, unit_id: UnitId, men: int, cause: Cause | None, fate: Fate = Fate.DESTROYED
) -> None:
    """`cause` is None for a hazard. `fate` is what is said of it if none are left."""
    unit = pulse.units[unit_id]
    men = min(men, unit.strength)
    if not unit.present or men == 0:
        return
    if cause:
        pulse.lost[unit.id] += men
        pulse.blows.setdefault(unit.id, []).append((unit.at, cause))
    if fate is Fate.TAKEN:
        unit = unit.with_troops(taken=unit.troops.taken + men)
    elif unit.campaign:
        unit = unit.with_wear(untended=unit.wear.untended + men)
    unit = unit.with_troops(hurt=unit.troops.hurt + men)
    unit = pulse.put(evolve(unit, strength=unit.strength - men))
    if unit.strength == 0:
        leave_field(pulse, unit, fate, cause)


def leave_field(pulse: Pulse, unit: Unit, fate: Fate, cause: Cause | None = None) -> None:
    witness = pulse.witness(unit)
    if unit.leads:
        # A leader outlives the troops that he marched with.
        staff = next(name for name, kind in pulse.rules.kinds.items() if not kind.troops)
        pulse.put(
            evolve(unit, kind=staff, strength=0, formation=Formation.COLUMN, morale=Morale.STEADY)
        )
    else:
        gone = evolve(unit, presence=Presence.GONE, morale=Morale.BROKEN)
        pulse.put(gone.with_troops(garrison=False))
    pulse.note(unit, Befell(unit.id, fate, unit.at, cause), witness)


def check_if_hurt(pulse: Pulse, unit_id: UnitId, cause: Cause | None, cover: int = 0) -> None:
    unit = pulse.units[unit_id]
    enough = unit.troops.hurt * 1000 >= unit.strength * pulse.rules.morale.test_loss_tenths
    if unit.troops.hurt and (enough or cause is Cause.FLANK_FIRE):
        check_morale(pulse, unit_id, cause, cover)


def check_morale(pulse: Pulse, unit_id: UnitId, cause: Cause | None, cover: int = 0) -> None:
    unit, flanked = pulse.units[unit_id], cause is Cause.FLANK_FIRE
    if not unit.present or unit.broken or not pulse.kind(unit).troops:
        return
    unit = pulse.put(unit.with_troops(hurt=0))
    modifiers = _modifiers(pulse, unit, flanked) | close_order(pulse, unit) | {"cover": cover}
    if not pulse.in_contact(unit.side, unit.at):
        modifiers["enemy distant"] = pulse.rules.morale.enemy_distant
    if pulse.leader_of(unit).id in pulse.commanded and pulse.in_radius(unit):
        modifiers["commanded"] = pulse.rules.morale.commanded
    if not checks.test_cool(pulse, unit, "morale", modifiers):
        sink_to(pulse, unit, worse(unit.morale), cause)


def sink_to(pulse: Pulse, unit: Unit, morale: Morale, cause: Cause | None) -> None:
    """A unit that breaks runs at once, and the friends beside it must test."""
    if morale is not Morale.BROKEN:
        pulse.befall(unit := pulse.put(evolve(unit, morale=morale)), Fate.SHAKEN, cause)
        onlookers.enemies_see_their_work(pulse, unit, cause)
        return
    unit = evolve(unit, morale=morale, formation=Formation.COLUMN)
    unit = pulse.put(unit.with_troops(garrison=False))
    pulse.befall(unit, Fate.BROKE, cause)
    onlookers.enemies_see_their_work(pulse, unit, cause)
    rules, ground = pulse.rules.morale, pulse.ground
    beside = _neighbours(pulse, unit) if pulse.kind(unit).fills_hex else []
    flee(pulse, unit, max(1, ground.hexes(rules.flight_metres)))
    onlookers.friends_see_it_run(pulse, unit)
    for friend in beside:
        cover = pulse.rules.cover[ground.at(friend.at).cover].morale
        check_morale(pulse, friend.id, Cause.PANIC, cover)


def _neighbours(pulse: Pulse, unit: Unit) -> list[Unit]:
    """The friends in the next hexes. In an open line, the nearest on either hand."""
    near = pulse.troops_within(unit.at, pulse.ground.hexes(pulse.rules.morale.panic_metres))
    friends = [u for u in near if pulse.are_friends(u, unit) and not u.broken]
    bodies = [friend for friend in friends if pulse.kind(friend).fills_hex]
    right = facing_frame(unit).right
    hands = [next((u for u in bodies if side * right(u.at) > 0), None) for side in (-1, 1)]
    return [u for u in friends if u in hands or distance(u.at, unit.at) <= 1]


def flee(pulse: Pulse, unit: Unit, hexes: int) -> None:
    """Troops that cannot get away are taken, and those at their own edge of the map are gone."""
    if run(pulse, unit, hexes):
        return
    if unit.at == pulse.ground.edge(unit.at, pulse.setup.musters[unit.side].retreat):
        leave_field(pulse, unit, Fate.LEFT_FIELD)
    elif pulse.in_contact(unit.side, unit.at):
        lose_men(pulse, unit.id, unit.strength, Cause.CHARGE, Fate.TAKEN)


def is_hunted(pulse: Pulse, unit: Unit, at: Hex) -> bool:
    safe = pulse.ground.hexes(pulse.rules.morale.safe_metres)
    return any(not enemy.broken for enemy in pulse.enemies_within(unit.side, at, safe - 1))


def must_run(pulse: Pulse, unit: Unit) -> bool:
    """Broken troops run until they are clear of the enemy, or for good if they are too few."""
    too_few = unit.lost_percent >= pulse.rules.morale.beyond_rally_loss
    return unit.broken and (too_few or is_hunted(pulse, unit, unit.at))


def rally(pulse: Pulse) -> None:
    """Inside its leader's radius and out of contact, a unit may recover one step."""
    for unit in pulse.on_field():
        if unit.morale is Morale.STEADY or unit.down or pulse.in_contact(unit.side, unit.at):
            continue
        leaderless = pulse.leader_of(unit).command.takes_over > pulse.world.clock
        if leaderless or not pulse.in_radius(unit) or must_run(pulse, unit):
            continue
        if unit.id in pulse.settled:
            continue
        if checks.test_cool(pulse, unit, "rally", _modifiers(pulse, unit, flanked=False)):
            better = evolve(unit, morale=Morale.SHAKEN if unit.broken else Morale.STEADY)
            better = pulse.put(better.with_troops(hurt=0))
            pulse.befall(better, Fate.RALLIED if unit.broken else Fate.STEADIED)


def _modifiers(pulse: Pulse, unit: Unit, flanked: bool) -> Factors:
    chart, leader = pulse.rules.morale, pulse.leader_of(unit)
    days = unit.campaign.hungry if unit.campaign else 0
    leader_near = leader.present and distance(leader.at, unit.at) <= 1
    return {
        "hunger": pulse.rules.for_campaign.supply.morale * days if days else 0,
        "tired": chart.tired * unit.weariness(pulse.rules),
        "flanked": chart.flanked if flanked else 0,
        "leader near": chart.leader_near if leader_near else 0,
        "losses": -(unit.lost_percent // chart.loss_step),
    } | morale_of_the_line(pulse, unit)
