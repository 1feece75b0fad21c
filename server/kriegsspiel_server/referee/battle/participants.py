"""Who takes part in the exchanges of one side's activation, and against whom."""

from collections.abc import Mapping

from attrs import define

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Fate
from kriegsspiel_server.model.orders import Deed, bans_in_force
from kriegsspiel_server.referee.battle.friction import in_combat, keeps_head, repeated_shot
from kriegsspiel_server.referee.battle.movement import Mover
from kriegsspiel_server.referee.battle.targets import foremost, in_range, rate_against, side_shown
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.combat import Aspect
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, distance


@define
class Part:
    """One unit's part in an exchange."""

    unit: UnitId
    at: Hex
    """The hex that it fires on, charges or is charged from."""
    fires: bool = False
    charges: bool = False
    charged_by: UnitId | None = None
    repeating: bool = False
    ambush: bool = False
    surprised: bool = False
    finished: bool = False


def parts_for(pulse: Pulse, movers: Mapping[UnitId, Mover]) -> dict[UnitId, Part]:
    eyesight = Eyesight(pulse)
    able = [u for u in pulse.on_field() if pulse.kind(u).troops and not u.broken]
    acting = [unit for unit in able if unit.id in movers]
    parts = {
        unit.id: part
        for unit in acting
        if (part := _attack(pulse, eyesight, unit, movers[unit.id])) is not None
    }
    provoking = {unit.id for unit in acting if unit.id in parts or movers[unit.id].moved}
    if not provoking:
        return {}
    side, aimed_at = acting[0].side, _aims(pulse, parts)
    for unit in able:
        attackers = aimed_at.get(unit.id, [])
        if unit.side != side and (part := _answer(pulse, eyesight, unit, attackers, provoking)):
            parts[unit.id] = part
    aimed_at = _aims(pulse, parts)
    for unit in acting:
        if unit.id not in aimed_at:
            continue
        if unit.id in parts:
            parts[unit.id].repeating = not keeps_head(pulse, unit)
        elif part := _answer(pulse, eyesight, unit, aimed_at[unit.id], set()):
            parts[unit.id] = part
    for unit_id, mover in movers.items():
        for enemy in mover.unforeseen:
            if enemy in parts and unit_id in parts and parts[enemy].at == mover.path[-1]:
                parts[enemy].ambush = parts[unit_id].surprised = True
    return parts


def _aims(pulse: Pulse, parts: Mapping[UnitId, Part]) -> dict[UnitId, list[Part]]:
    """For each unit that is fired on or charged, by whom."""
    aimed_at: dict[UnitId, list[Part]] = {}
    for part in parts.values():
        target = foremost(pulse, part.at) if part.fires or part.charges else None
        if target and not pulse.are_friends(target, pulse.units[part.unit]):
            aimed_at.setdefault(target.id, []).append(part)
    return aimed_at


def _attack(pulse: Pulse, eyesight: Eyesight, unit: Unit, mover: Mover) -> Part | None:
    aim = mover.intent.aim
    failed = in_combat(pulse, unit) and not keeps_head(pulse, unit)
    if aim.charge and aim.target and _can_charge(pulse, unit, mover, aim.target):
        # A charge already under way carries on, whatever its test.
        return Part(unit.id, aim.target, charges=True, repeating=failed)
    if failed:
        if aim.blind and aim.target and not mover.moved:
            return Part(unit.id, aim.target, fires=True, repeating=True)
        if aim.target and mover.moved and in_range(pulse, eyesight, unit):
            pulse.befall(unit, Fate.STOOD)
        return None
    if mover.intent.retiring and mover.moved:
        return None
    targets = [e for e in in_range(pulse, eyesight, unit) if not _holds_fire(pulse, unit, e.at)]
    pressing = [e for e in targets if distance(e.at, unit.at) == 1 and not e.broken]
    if unit.id in pulse.unpaid:
        targets = pressing
    if aim.target and (not pressing or distance(aim.target, unit.at) == 1):
        ready = unit.ammunition > 0 and rate_against(pulse, unit, aim.target) > 0
        ready = ready and not _holds_fire(pulse, unit, aim.target)
        blind = aim.blind and ready and eyesight.sees_ground(unit.at, aim.target)
        there = foremost(pulse, aim.target)
        if there in targets or (blind and (there is None or not pulse.are_friends(there, unit))):
            return Part(unit.id, aim.target, fires=True)
    return Part(unit.id, targets[0].at, fires=True) if targets else None


def _holds_fire(pulse: Pulse, unit: Unit, at: Hex) -> bool:
    """Whether its orders forbid it to open fire on a hex. It may always answer an attack."""
    bans = bans_in_force(unit.duty, pulse.leader_of(unit).duty)
    there = foremost(pulse, at) if bans else None
    return any(
        ban.deed is Deed.FIRE and ban.covers(at, there.kind if there else None) for ban in bans
    )


def _can_charge(pulse: Pulse, unit: Unit, mover: Mover, at: Hex) -> bool:
    target, reach = foremost(pulse, at), pulse.kind(unit).charge_metres
    if target is None or pulse.are_friends(target, unit) or distance(unit.at, at) != 1 or not reach:
        return False
    return not pulse.kind(unit).mounted or len(mover.path) <= max(1, pulse.ground.hexes(reach))


def _answer(
    pulse: Pulse, eyesight: Eyesight, unit: Unit, attackers: list[Part], provoking: set[UnitId]
) -> Part | None:
    """A unit's one reaction: to those who attack it, or else to whoever moved or fired in range."""
    targets = in_range(pulse, eyesight, unit)
    attacking = [part.unit for part in sorted(attackers, key=lambda part: not part.charges)]
    choices = [enemy for attacker in attacking for enemy in targets if enemy.id == attacker]
    targets = [enemy for enemy in targets if not _holds_fire(pulse, unit, enemy.at)]
    if unit.id in pulse.unpaid:
        targets = [enemy for enemy in targets if distance(enemy.at, unit.at) == 1]
    if not attackers and not any(enemy.id in provoking for enemy in targets):
        return None
    failed = (bool(attackers) or in_combat(pulse, unit)) and not keeps_head(pulse, unit)
    if failed:
        choices = [e for e in choices if side_shown(pulse, unit, e.at) is Aspect.FRONT]
    else:
        choices += [enemy for enemy in targets if enemy.id in provoking]
    at = choices[0].at if choices else repeated_shot(unit) if failed else None
    charger = next((pulse.units[part.unit] for part in attackers if part.charges), None)
    if charger is not None:
        return Part(
            unit.id,
            charger.at,
            fires=at == charger.at,
            charged_by=charger.id,
            repeating=failed,
            surprised=side_shown(pulse, unit, charger.at) is not Aspect.FRONT,
        )
    if at is None and attackers:
        return Part(unit.id, pulse.units[attacking[0]].at, repeating=failed)
    return Part(unit.id, at, fires=True, repeating=failed) if at else None
