"""Shots, blows and grenades: who is hit, and who is made to keep his head down."""

from attrs import frozen

from kriegsspiel_server.model.events import Fired
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.scenes import Doing
from kriegsspiel_server.referee.dice import checks, rolling
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.rules.shooting import shelter, shot_factors, suppressed
from kriegsspiel_server.world.units import Shot, Stood, Struck, Unit
from kriegsspiel_shared.geometry.hexes import Hex, direction, distance, in_front, onward, step
from kriegsspiel_shared.geometry.lines_of_fire import fire_line, within_arms_reach
from kriegsspiel_shared.rulebook.skirmish import Posture, within
from kriegsspiel_shared.rulebook.wounds import Harm

_BETRAYED_PULSES = 2
_WIDE = -5
"""A throw that is missed by so much goes two hexes astray, and not one."""


@frozen
class Hit:
    unit: UnitId
    harm: Harm
    by: UnitId


@frozen
class Scare:
    """An attack has come near him."""

    unit: UnitId
    source: Hex
    suppression: int


Effect = Hit | Scare


def _target(field: Field, attacker: Unit, spot: Hex) -> Unit | None:
    there = (unit for unit in field.enemies_of(attacker) if unit.at == spot)
    return min(there, key=lambda unit: not field.sight.sees(attacker, unit), default=None)


def _scares(field: Field, attacker: Unit, spot: Hex, suppression: int) -> list[Effect]:
    near = (unit for unit in field.enemies_of(attacker) if distance(unit.at, spot) <= 1)
    return [Scare(unit.id, attacker.at, suppression) for unit in near]


def shoot(field: Field, firer: Unit, spot: Hex, *, repeating: bool, amiss: bool) -> list[Effect]:
    """`amiss` means that friction makes him fire when he would have chosen something else."""
    pulse, weapon = field.pulse, field.rules.weapons[firer.body.weapon or ""]
    firer = field.change(firer.id, last_action=Shot(spot), facing=direction(firer.at, spot))
    if not firer.ammunition:
        if firer.id not in pulse.hitched:
            pulse.hitched.add(firer.id)
            field.chronicle.tell(firer, Doing.CLICKS, repeating=True)
        return []
    target, aim = _target(field, firer, spot), firer.body.aiming
    left = max(0, firer.ammunition - weapon.rounds)
    field.change(firer.id, ammunition=left)
    firer = field.change_person(firer.id, betrayed=_BETRAYED_PULSES, aiming=None)
    field.chronicle.tell(firer, Doing.FIRES, spot, target, repeating=amiss)
    if not left and not firer.body.magazines:
        field.chronicle.tell(firer, Doing.LAST_ROUND)
    pulse.fired[firer.id] = firer.at
    aimed = aim is not None and pulse.ground.metres(aim, spot) <= field.rules.shots.aim_metres
    struck = [
        unit
        for _ in range(weapon.burst)
        if (unit := _bullet(field, firer, spot, target, aimed=aimed, repeating=repeating))
    ]
    hits = sum(unit is target for unit in struck)
    pulse.events.append(Fired(firer.id, spot, target.id if target else None, hits))
    strays = (u for u in struck if distance(u.at, spot) > 1 and not pulse.are_friends(u, firer))
    return [
        *(Scare(unit.id, firer.at, 0) for unit in strays),
        *(Hit(unit.id, Harm.BULLET, firer.id) for unit in struck),
        *_scares(field, firer, spot, weapon.suppression),
    ]


def _bullet(
    field: Field, firer: Unit, spot: Hex, target: Unit | None, *, aimed: bool, repeating: bool
) -> Unit | None:
    """Whoever is in its line may stop it, before its mark or beyond. A man who is not repeating
    fires over a friend who is prone."""
    pulse, rules = field.pulse, field.rules.shots
    if (line := fire_line(pulse.ground, firer.at, spot)) is None:
        return None
    before = [
        unit
        for unit in _standing_in(field, line.between)
        if repeating or unit.body.posture is not Posture.PRONE or not pulse.are_friends(unit, firer)
    ]
    if victim := _stray(field, firer, before):
        return victim
    metres = pulse.ground.metres(firer.at, spot)
    if target and _is_exposed(field, firer.at, target):
        factors = shot_factors(field.rules, firer.body, target.body, metres, line.cover)
        if factors is not None:
            seen = field.sight.sees(firer, target)
            factors["aimed"] = rules.aimed if aimed else 0
            factors["repeating"] = rules.repeating if repeating else 0
            factors["dark"] = rules.dark if seen and field.sight.is_unlit(spot) else 0
            factors["unseen"] = 0 if seen else rules.unseen
            if checks.check(pulse, firer, "shot", "shooting", factors) >= 0:
                return target
    beyond = onward(firer.at, spot, pulse.ground.hexes(rules.stray_metres))
    others = (unit for unit in _standing_in(field, (spot, *beyond)) if unit is not target)
    return _stray(field, firer, [unit for unit in others if unit.id != firer.id])


def _standing_in(field: Field, spots: tuple[Hex, ...]) -> list[Unit]:
    return [unit for spot in spots for unit in field.pulse.standing_in(spot) if not unit.down]


def _is_exposed(field: Field, source: Hex, unit: Unit) -> bool:
    line = fire_line(field.pulse.ground, source, unit.at)
    return line is not None and not (line.far_shelter and unit.body.posture is Posture.PRONE)


def _stray(field: Field, firer: Unit, in_line: list[Unit]) -> Unit | None:
    for unit in in_line:
        if _is_exposed(field, firer.at, unit):
            most = field.rules.shots.stray[unit.body.posture]
            if rolling.roll(field.pulse, "stray", unit.id, 3, factors={"hit on": most}) <= most:
                return unit
    return None


def strike(field: Field, attacker: Unit, spot: Hex, *, amiss: bool) -> list[Effect]:
    target, body = _target(field, attacker, spot), field.pulse.kind(attacker).body
    attacker = field.change(attacker.id, last_action=Struck(spot))
    if spot != attacker.at:
        attacker = field.change(attacker.id, facing=direction(attacker.at, spot))
    field.chronicle.tell(attacker, Doing.STRIKES, spot, target, repeating=amiss)
    if not (target and body and within_arms_reach(field.pulse.ground, attacker.at, spot)):
        return []
    ready = target.body.posture is not Posture.PRONE and in_front(spot, target.facing, attacker.at)
    factors = {"parry": field.rules.shots.parry if ready else 0}
    blows = (
        checks.check(field.pulse, attacker, "blow", "brawling", factors) for _ in range(body.blows)
    )
    hits = [Hit(target.id, Harm.BLADE, attacker.id) for margin in blows if margin >= 0]
    return [*hits, Scare(target.id, attacker.at, 0)]


def throw(field: Field, thrower: Unit, spot: Hex) -> None:
    """It lies where it falls until the count is over."""
    pulse = field.pulse
    field.change(thrower.id, last_action=Stood(), facing=direction(thrower.at, spot))
    thrower = field.change_person(thrower.id, grenades=thrower.body.grenades - 1)
    field.chronicle.tell(thrower, Doing.THROWS, spot)
    at_range = within(field.rules.grenade.bands, pulse.ground.metres(thrower.at, spot)) or 0
    factors = {"range": at_range, **suppressed(field.rules, thrower.body)}
    if (margin := checks.check(pulse, thrower, "throw", "throwing", factors)) < 0:
        way = rolling.roll(pulse, "scatter", thrower.id, 1) - 1
        for _ in range(2 if margin <= _WIDE else 1):
            rolled = step(spot, way)
            if rolled in pulse.ground and not pulse.ground.at(rolled).obstacle:
                spot = rolled
    field.grenades.append((thrower.id, spot))


def grenades_burst(field: Field) -> list[Effect]:
    effects: list[Effect] = []
    for thrower, spot in field.grenades:
        field.chronicle.burst(field[thrower], spot)
        for unit in field.able():
            if (chance := field.blast(spot, unit)) is None:
                continue
            line = fire_line(field.pulse.ground, spot, unit.at)
            cover = line.cover if line and spot != unit.at else 0
            factors = {"hit on": chance, **shelter(field.rules, unit.body, cover)}
            roll = rolling.roll(field.pulse, "blast", unit.id, 3, factors=factors)
            if _is_exposed(field, spot, unit) and roll <= sum(factors.values()):
                effects.append(Hit(unit.id, Harm.FRAG, thrower))
            effects.append(Scare(unit.id, spot, field.rules.grenade.suppression))
    field.grenades.clear()
    return effects
