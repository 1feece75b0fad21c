"""How each arm goes at the enemy."""

from collections.abc import Sequence

from kriegsspiel_server.conduct.battle.believed_map import Board, nearest
from kriegsspiel_server.conduct.battle.intent import Aim
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.rules.combat import Aspect, aspect
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.geometry.sight import sight_line
from kriegsspiel_shared.rulebook.battle import Formation, Morale

# What officers think good enough odds, in percent, when they are left to judge.
_FOOT_ODDS = 150
_HORSE_ODDS = 80
_HORSE_ODDS_ON_A_FRONT = 150
_GUN_SEARCH = 9


def engage(board: Board, unit: Friend, foes: Sequence[Contact], *, at_once: bool) -> Aim | None:
    """The unit's part in an attack, or None if there is no room for it at the front."""
    kind = board.outlook.kind(unit)
    if kind.serves_guns:
        foe = nearest(foes, unit.at)
        return emplace(board, unit, foe.at, blind=foe.in_sight) if foe else None
    if kind.load:
        return _fall_out(board, unit)
    if kind.mounted:
        return _ride(board, unit, foes, at_once)
    if not at_once and is_spent(board, unit):
        return _fall_out(board, unit)
    shoots_far = kind.fire and board.ground.hexes(kind.fire[-1].metres) > 1
    if shoots_far and not kind.charge_metres and (foe := nearest(foes, unit.at)):
        aim = emplace(board, unit, foe.at, blind=False)
        board.claim(aim.goal, unit)
        return aim
    return _advance(board, unit, foes, at_once)


def emplace(board: Board, battery: Friend, target: Hex, *, blind: bool) -> Aim:
    """Stay if the guns already bear; otherwise move to where they will."""
    ground, bands = board.ground, board.outlook.kind(battery).fire
    utmost = ground.hexes(bands[-1].metres)
    effective = ground.hexes(bands[len(bands) // 2].metres)

    def bears(spot: Hex) -> bool:
        return distance(spot, target) <= utmost and sight_line(ground, spot, target) is not None

    unlimbered = battery.formation is not Formation.COLUMN
    can_unlimber = distance(battery.at, target) <= effective and not ground.at(battery.at).crossing
    if bears(battery.at) and (unlimbered or can_unlimber):
        return Aim(battery.at, target, blind=blind)
    sites = [
        spot
        for spot in disc(target, utmost)[1:]
        if board.free(spot, battery, ()) and not ground.at(spot).crossing and bears(spot)
    ]
    steps = board.safe_steps(battery, _GUN_SEARCH)
    site = min(
        sites,
        key=lambda spot: (
            board.is_exposed(spot),
            steps.get(spot, _GUN_SEARCH + distance(battery.at, spot))
            + 2 * abs(distance(spot, target) - effective),
        ),
        default=battery.at,
    )
    return Aim(site, target, blind=blind)


def is_spent(board: Board, unit: Friend) -> bool:
    """Whether it is shaken, or has left the fight and is still short of ammunition."""
    issued = board.outlook.kind(unit).ammunition
    short = issued > 0 and unit.ammunition * 4 <= issued
    return unit.morale is not Morale.STEADY or (short and not board.is_exposed(unit.at))


def _fall_out(board: Board, unit: Friend) -> Aim | None:
    steps = board.safe_steps(unit, 3)
    clear = [s for s in steps if not board.is_exposed(s) and board.free(s, unit, [unit])]
    spot = min(clear, key=lambda s: (board.ground.at(s).crossing, steps[s]), default=unit.at)
    return Aim(board.claim(spot, unit), declines=board.outlook.kind(unit).fights)


def _advance(board: Board, unit: Friend, foes: Sequence[Contact], at_once: bool) -> Aim | None:
    ground = board.ground
    in_the_way = [threat for threat in board.threats if distance(unit.at, threat.at) == 1]
    for foe in sorted([*foes, *in_the_way], key=lambda foe: distance(unit.at, foe.at)):
        fronts = [spot for spot in ground.around(foe.at) if board.free(spot, unit, [unit])]
        if not (at_once or ground.at(foe.at).crossing):
            fronts = [spot for spot in fronts if _has_room(board, unit, foe, spot)]
        if not fronts:
            continue
        spot = min(
            fronts,
            key=lambda spot: (
                distance(unit.at, spot) + (2 if ground.at(spot).crossing else 0),
                -ground.at(spot).cover,
                _aspect(foe, spot) is Aspect.FRONT,
            ),
        )
        cornered = ground.at(spot).crossing or unit.ammunition == 0
        charge = at_once or (_foot_would_charge(board, unit, foe, cornered) and foe.in_sight)
        return Aim(board.claim(spot, unit), foe.at, charge)
    return None


def _has_room(board: Board, unit: Friend, foe: Contact, spot: Hex) -> bool:
    """Foot press in beside their friends only to reach a flank, or to cross a bridge."""
    presses = spot == unit.at or board.ground.at(spot).crossing
    turns = _aspect(foe, spot) is not Aspect.FRONT and not board.ground.at(foe.at).stronghold
    return presses or turns or not board.is_crowded(spot, unit, [unit])


def _foot_would_charge(board: Board, unit: Friend, foe: Contact, cornered: bool) -> bool:
    enemy = board.rules.kinds.get(foe.looks.kind or "")
    if enemy is None or enemy.mounted:
        return False
    if cornered or enemy.serves_guns or foe.looks.morale in (Morale.SHAKEN, Morale.BROKEN):
        return True
    return _odds(board, unit, foe) >= _FOOT_ODDS


def _ride(board: Board, unit: Friend, foes: Sequence[Contact], at_once: bool) -> Aim | None:
    ground, kind = board.ground, board.outlook.kind(unit)
    reach = max(1, ground.hexes(kind.charge_metres))
    # The run-up must keep clear of the enemy until its last step, or it would be stopped short.
    run_up = {unit.at: 0}
    for start, steps in board.safe_steps(unit, reach - 2).items():
        for spot in ground.around(start) if steps < reach - 1 else ():
            run_up.setdefault(spot, steps + 1)
    by_distance = sorted(foes, key=lambda foe: distance(unit.at, foe.at))
    for foe in by_distance:
        fronts = [s for s in ground.around(foe.at) if s in run_up and board.free(s, unit, [unit])]
        if foe.in_sight and fronts:
            spot = min(fronts, key=lambda s: (_aspect(foe, s) is Aspect.FRONT, run_up[s]))
            if at_once or _horse_would_charge(board, unit, foe, spot):
                return Aim(board.claim(spot, unit), foe.at, charge=True)
    # Wait within a charge of the enemy, out of musket shot, and on a flank if one is near.
    foe = by_distance[0]
    waits = [
        spot
        for spot, steps in nearby(ground, kind.marching, foe.at, reach).items()
        if steps > 1 and board.free(spot, unit, [unit]) and not ground.at(spot).crossing
    ]
    wait = min(
        waits,
        key=lambda spot: (
            board.is_exposed(spot),
            ground.at(foe.at).conceals and distance(spot, foe.at) > 2,
            distance(unit.at, spot)
            + (3 if _aspect(foe, spot) is Aspect.FRONT else 0)
            + (2 if board.is_crowded(spot, unit, [unit]) else 0),
        ),
        default=None,
    )
    if wait is None:
        return None
    return Aim(board.claim(wait, unit), foe.at, declines=wait == unit.at and not at_once)


def _horse_would_charge(board: Board, unit: Friend, foe: Contact, start: Hex) -> bool:
    enemy = board.rules.kinds.get(foe.looks.kind or "")
    terrain = board.ground.at(foe.at)
    if foe.looks.morale is Morale.BROKEN:
        return True
    if enemy is None or unit.morale is not Morale.STEADY or terrain.conceals or terrain.difficult:
        return False
    if foe.looks.formation is Formation.SQUARE:
        return False
    if enemy.serves_guns or _aspect(foe, start) is not Aspect.FRONT:
        return True
    ready = not enemy.mounted and foe.looks.formation is Formation.LINE
    return _odds(board, unit, foe) >= (_HORSE_ODDS_ON_A_FRONT if ready else _HORSE_ODDS)


def _odds(board: Board, unit: Friend, foe: Contact) -> int:
    """His weight against theirs, in percent."""
    enemy = board.rules.kinds[foe.looks.kind or unit.kind]
    cover = board.rules.cover[board.ground.at(foe.at).cover].weight
    own, his = (
        board.rules.line.abreast(men, board.ground.hex_metres)
        for men in (unit.strength, foe.looks.size or unit.strength)
    )
    theirs = his * enemy.weight * cover
    return own * board.outlook.kind(unit).weight * 10_000 // max(1, theirs)


def _aspect(foe: Contact, spot: Hex) -> Aspect:
    return Aspect.FRONT if foe.looks.facing is None else aspect(foe.at, foe.looks.facing, spot)
