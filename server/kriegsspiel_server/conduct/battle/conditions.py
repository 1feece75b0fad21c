"""Whether a condition in an order is met, as far as its addressee's leader knows."""

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.model import conditions
from kriegsspiel_server.model.conditions import Condition, Omen
from kriegsspiel_server.model.news import Contact, Friend, Presence
from kriegsspiel_server.model.orders import Bombard, Duty, Withdraw
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance, lines_between
from kriegsspiel_shared.rulebook.battle import Morale

_THERE = 2


def is_met(board: Board, condition: Condition, owner: Friend, duty: Duty) -> bool:
    outlook = board.outlook
    match condition:
        case conditions.Either(choices):
            return any(is_met(board, each, owner, duty) for each in choices)
        case conditions.Senses(Omen.CROSSING, str(unit)):
            start, there = outlook.roll[unit].at, outlook.friends[unit].at
            return not board.ground.at(there).crossing and _water_between(board, start, there)
        case conditions.Senses(omen, unit):
            return _senses(board, omen, outlook.friends[unit] if unit else owner)
        case conditions.Sees(kind, at, _, int(metres)):
            marks = [at] if at else [unit.at for unit in _troops(board, owner)]
            reach = max(1, board.ground.hexes(metres))
            return any(
                foe.in_sight and kind in (None, foe.looks.kind) and distance(mark, foe.at) <= reach
                for foe in board.threats
                for mark in marks
            )
        case conditions.Sees(kind, at):
            near = _met(board, owner) if at is None else _at(board, at, 1)
            return any(kind in (None, contact.looks.kind) for contact in near)
        case conditions.AttackedBy(kind, unit):
            units = _troops(board, outlook.friends[unit] if unit else owner)
            return any(foe.looks.kind == kind for each in units for foe in _assailants(board, each))
        case conditions.Loses(percent, unit):
            units = _troops(board, outlook.friends[unit] if unit else owner)
            men = sum(each.full_strength for each in units)
            return 100 * (men - sum(each.strength for each in units)) > percent * men
        case conditions.Strikes(time):
            return outlook.clock >= time
        case conditions.Lasts(seconds):
            pulses = duty.pulses if isinstance(duty.task, Bombard) else duty.waited
            return pulses * board.rules.pulse_seconds >= seconds
        case conditions.Arrives(unit, at):
            friend = outlook.friends[unit]
            gap = distance(friend.at, at or owner.at)
            return gap <= (_THERE if at else 2 * _THERE) and friend.presence is Presence.PRESENT
        case conditions.Holds(at, _, ours):
            return _holds(board, at, ours)
        case conditions.Clear(at):
            sight = board.rules.sight
            metres = sight.concealed_metres if board.ground.at(at).conceals else sight.arm_metres
            looked = any(board.ground.metres(eye, at) <= metres for eye in outlook.knowledge.eyes)
            return looked and not _at(board, at, 1)


def _troops(board: Board, owner: Friend) -> list[Friend]:
    return board.outlook.units_of(owner) or [owner]


def _at(board: Board, spot: Hex, reach: int) -> list[Contact]:
    return [threat for threat in board.threats if distance(threat.at, spot) <= reach]


def _met(board: Board, owner: Friend) -> list[Contact]:
    """Those in sight, and near enough for their arm to be told."""
    reach, units = board.ground.hexes(board.rules.sight.arm_metres), _troops(board, owner)
    seen = (threat for threat in board.threats if threat.in_sight)
    return [each for each in seen if any(distance(unit.at, each.at) <= reach for unit in units)]


def _assailants(board: Board, unit: Friend) -> list[Contact]:
    """The enemies next to it and, if it has been in action, those whose fire reaches it. If there
    are none, it was attacked by chargers who have since pulled back."""
    near, chargers = _at(board, unit.at, 1), []
    for foe in board.threats if unit.fighting else ():
        if foe.in_sight and foe.looks.kind:
            kind, gap = board.rules.kinds[foe.looks.kind], board.ground.metres(foe.at, unit.at)
            if any(gap <= band.metres for band in kind.fire):
                near.append(foe)
            elif gap <= kind.charge_metres:
                chargers.append(foe)
    return near or chargers


def _senses(board: Board, omen: Omen, owner: Friend) -> bool:
    outlook, units = board.outlook, _troops(board, owner)
    match omen:
        case Omen.GUNS:
            return outlook.knowledge.hears_guns
        case Omen.CONTACT:
            return bool(_met(board, owner))
        case Omen.ATTACKED:
            # Even if a friend does not report, an enemy next to him can be seen.
            return any(unit.fighting or board.is_exposed(unit.at) for unit in units)
        case Omen.OUTNUMBERED:
            theirs = sum(contact.looks.size or 0 for contact in _met(board, owner))
            return theirs > sum(unit.strength for unit in units if unit.morale is not Morale.BROKEN)
        case Omen.REPULSED:
            going = owner.duty and isinstance(owner.duty.task, Withdraw)
            unsteady = [unit for unit in units if unit.morale is not Morale.STEADY]
            return bool(going) or 2 * len(unsteady) >= len(units)
        case Omen.RELIEVED:
            chief = outlook.leader_for(owner).id
            return any(
                distance(other.at, owner.at) <= _THERE
                for other in outlook.friends.values()
                if other.strength
                and other.presence is Presence.PRESENT
                and other.morale is Morale.STEADY
                and outlook.leader_for(other).id != chief
            )
        case Omen.CROSSING:
            return any(_has_crossed(board, threat.at, owner.at) for threat in board.threats)
        case Omen.FLIGHT:
            return any(c.in_sight and c not in board.threats for c in outlook.enemies)


def _has_crossed(board: Board, enemy: Hex, own: Hex) -> bool:
    """He is on a crossing, or near one with no water between him and us."""
    ground = board.ground
    if not any(spot in ground and ground.at(spot).crossing for spot in disc(enemy, 2 * _THERE)):
        return False
    return ground.at(enemy).crossing or not _water_between(board, own, enemy)


def _water_between(board: Board, one: Hex, other: Hex) -> bool:
    ground = board.ground
    line = lines_between(bool(one.row & 1), other.col - one.col, other.row - one.row)[0]
    between = (ground.at(ground.clamped(Hex(one.col + c, one.row + r))) for c, r in line)
    return any(terrain.crossing or terrain.name == "water" for terrain in between)


def _holds(board: Board, at: Hex, ours: bool) -> bool:
    outlook, place = board.outlook, board.ground.named.get(at)
    holding = outlook.knowledge.holdings.get(place.name) if place else None
    seen = (enemy.as_of for enemy in outlook.threats if enemy.at == at)
    if any(not holding or when >= holding.as_of for when in seen):
        return not ours
    if holding:
        return ours == outlook.is_ours(holding.side)
    reach = 1 if board.ground.at(at).crossing else 0
    return ours and any(
        distance(f.at, at) <= reach and f.strength for f in outlook.friends.values()
    )
