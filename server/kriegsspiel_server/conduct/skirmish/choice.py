"""What a person does next, if he has not failed his test for friction."""

from kriegsspiel_server.conduct.skirmish import moves, routes
from kriegsspiel_server.conduct.skirmish.moves import Move
from kriegsspiel_server.conduct.skirmish.senses import Enemy, Senses
from kriegsspiel_server.conduct.skirmish.standing_orders import POSTURE_OF, can_throw
from kriegsspiel_server.model.skirmish_orders import GAITS, POSTURES, Verb
from kriegsspiel_shared.geometry.hexes import Hex, direction, distance, in_front
from kriegsspiel_shared.geometry.lines_of_fire import cover_from, fire_line, nearest_in_sight
from kriegsspiel_shared.rulebook.skirmish import Posture

_AT_HEEL = 2
_FALLING_BEHIND = 4
_WITH_FREE_HANDS = (Verb.FIRE, Verb.COVER, Verb.THROW, Verb.CHARGE)


def choose(senses: Senses) -> Move | None:
    if senses.grenade and senses.me.body.posture is not Posture.PRONE:
        return moves.Dive(_away_from(senses, senses.grenade))
    going = senses.act.verb in (*GAITS, Verb.AID, Verb.LIFT, Verb.CHARGE, Verb.FOLLOW)
    if senses.ground.at(senses.me.at).hazard and not going and (escape := routes.way_out(senses)):
        return moves.Go(escape, Verb.RUN)
    if senses.me.body.reloading:
        return _as_ordered(senses) if senses.act.verb in (*POSTURES, Verb.FACE) else None
    if senses.me.carrying and senses.act.verb in _WITH_FREE_HANDS:
        return moves.Lift(None)
    return _as_ordered(senses) or _unbidden(senses)


def _as_ordered(senses: Senses) -> Move | None:
    act, me, mark = senses.act, senses.me, senses.mark()
    if mark and act.verb is Verb.DIVE:
        mark = routes.short_of_shelter(senses, mark)
    gap = distance(me.at, mark) if mark else 0
    match act.verb:
        case Verb.WALK:
            return _fight(senses) or _go(senses, mark, act.verb)
        case Verb.RUN | Verb.CRAWL:
            return _go(senses, mark, act.verb)
        case Verb.FOLLOW if gap > _FALLING_BEHIND or act.friend not in senses.mates:
            return _go(senses, mark, Verb.RUN)
        case Verb.FOLLOW if gap > _AT_HEEL:
            return _fight(senses) or _go(senses, mark, Verb.WALK)
        case Verb.DIVE if mark and (edge := routes.edge_above(senses, mark)) and gap > 1:
            return moves.Go(routes.way_to(senses, edge), Verb.RUN)
        case Verb.DIVE if mark and (senses.is_beside(mark) or routes.edge_above(senses, mark)):
            return moves.Dive(mark, ordered=True)
        case Verb.TAKE_COVER:
            return _take_cover(senses)
        case Verb.PRONE | Verb.CROUCH | Verb.STAND:
            return moves.Settle(POSTURE_OF[act.verb])
        case Verb.FACE:
            return moves.Face(senses.facing_for_mark())
        case Verb.FIRE:
            return _fire(senses, mark)
        case Verb.COVER:
            return _fight(senses, mark) or _watch(senses, mark)
        case Verb.THROW if mark and can_throw(senses, mark):
            return moves.Throw(mark)
        case Verb.CHARGE:
            beside = [enemy.at for enemy in senses.threats if senses.is_beside(enemy.at)]
            if beside:
                return moves.Strike(mark if mark in beside else beside[0])
            return _go(senses, mark, Verb.RUN)
        case Verb.RELOAD:
            return moves.Load()
        case Verb.AID if act.friend and senses.is_beside(mark):
            return moves.Tend(act.friend)
        case Verb.LIFT if senses.is_beside(mark):
            return moves.Lift(act.friend)
        case Verb.PUT_DOWN:
            return moves.Lift(None)
        case Verb.OPEN | Verb.SHUT if mark and senses.is_beside(mark):
            return moves.Swing(mark)
        case Verb.DIVE | Verb.THROW | Verb.AID | Verb.LIFT | Verb.OPEN | Verb.SHUT:
            return _go(senses, mark, Verb.RUN)
        case Verb.FOLLOW | Verb.HOLD | Verb.CEASE_FIRE | Verb.OPEN_FIRE:
            return None


def _go(senses: Senses, mark: Hex | None, gait: Verb) -> Move | None:
    if mark is None:
        return None
    to_a_man = senses.act.friend or senses.act.foe
    route = routes.way_to(senses, mark if to_a_man else routes.berth(senses, mark))
    return moves.Go(route, gait) if route else None


def _take_cover(senses: Senses) -> Move | None:
    me, spot = senses.me, routes.chosen_cover(senses)
    if spot != me.at:
        return moves.Go(routes.way_to(senses, spot), Verb.RUN)
    sheltered = cover_from(senses.ground, me.body.threat, spot) > 1
    return moves.Settle(Posture.CROUCHING if sheltered else Posture.PRONE)


def _fire(senses: Senses, mark: Hex | None) -> Move | None:
    """At an enemy only when he is seen, and at a place whether or not anyone is."""
    me = senses.me
    if not me.ammunition:
        return _load(senses)
    if senses.act.foe:
        quarry = senses.quarry()
        if quarry and senses.has_clear_shot(quarry.at):
            return moves.Shoot(quarry.at)
        if quarry and (aside := routes.clear_of_friends(senses, quarry.at)):
            return _fight(senses, mark) or moves.Go(aside, Verb.WALK)
        return _fight(senses, mark) or _watch(senses, mark)
    spot = nearest_in_sight(senses.ground, me.at, mark) if mark else None
    if spot is None:
        return None
    there = (e.at for e in senses.threats if distance(e.at, spot) <= 1)
    spot = next(filter(senses.has_clear_shot, there), spot)
    return _line_up(senses, spot) or (moves.Shoot(spot) if senses.has_clear_shot(spot) else None)


def _line_up(senses: Senses, spot: Hex) -> Move | None:
    """Turn to a spot, and get up far enough to see it."""
    me = senses.me
    if not in_front(me.at, me.facing, spot):
        return moves.Face(direction(me.at, spot))
    line = fire_line(senses.ground, me.at, spot)
    blinded = line and line.near_shelter and me.body.posture is Posture.PRONE
    return moves.Settle(Posture.CROUCHING) if blinded else None


def _watch(senses: Senses, mark: Hex | None) -> Move | None:
    me = senses.me
    if mark is None or (senses.under_fire and _turn_to_threat(senses)):
        return None
    if me.facing != (facing := senses.facing_for_mark()) and not senses.threats:
        return moves.Face(facing)
    if mark == me.at:
        return None
    aim = moves.TakeAim(mark) if me.ammunition and me.body.aiming != mark else None
    return _line_up(senses, mark) or aim


def _load(senses: Senses) -> Move | None:
    me = senses.me
    return moves.Load() if senses.weapon and not me.ammunition and me.body.magazines else None


def _fight(senses: Senses, watched: Hex | None = None) -> Move | None:
    """Whatever his orders, he defends himself against one who is upon him."""
    me, limit = senses.me, senses.me.body.holds_fire
    if me.carrying:
        return None

    def urgency(enemy: Enemy) -> tuple[bool, bool, int]:
        gap = distance(me.at, enemy.at)
        return gap > 1, not enemy.stirring, distance(watched or me.at, enemy.at)

    for enemy in sorted(senses.threats, key=urgency):
        allowed = limit is None or senses.ground.metres(me.at, enemy.at) <= limit
        if me.ammunition and allowed and senses.has_clear_shot(enemy.at):
            return moves.Shoot(enemy.at)
        if senses.is_beside(enemy.at):
            return moves.Strike(enemy.at)
    return _load(senses)


def _unbidden(senses: Senses) -> Move | None:
    me, body = senses.me, senses.me.body
    if move := _fight(senses) or _turn_to_threat(senses):
        return move
    if senses.under_fire and body.posture is Posture.STANDING and not me.carrying:
        return moves.Dive(routes.best_cover(senses, 1))
    pinned = body.suppression >= senses.rules.for_skirmish.suppression.pinned
    rising = _line_up(senses, body.threat) if body.threat else None
    if isinstance(rising, moves.Settle) and not (body.keeps_down or pinned):
        return rising
    return None if senses.threats or senses.under_fire or senses.kind.beast else _nurse(senses)


def _turn_to_threat(senses: Senses) -> Move | None:
    me, threat = senses.me, senses.me.body.threat
    told_where = me.body.keeps_facing or senses.act.verb in (Verb.COVER, Verb.FIRE)
    if threat is None or senses.threats or (told_where and not senses.under_fire):
        return None
    return None if in_front(me.at, me.facing, threat) else moves.Face(direction(me.at, threat))


def _nurse(senses: Senses) -> Move | None:
    """With nothing else to do, he sees to a friend who lies beside him, and then to himself."""
    if senses.act.verb is not Verb.HOLD or senses.me.carrying:
        return None
    for unit, mate in senses.mates.items():
        if mate.down and senses.is_beside(mate.at) and senses.can_help(mate.injury):
            return moves.Tend(unit)
    return moves.Tend(senses.me.id) if senses.can_help(senses.me.injury) else None


def _away_from(senses: Senses, grenade: Hex) -> Hex:
    ground, here = senses.ground, senses.me.at
    filled = {enemy.at for enemy in senses.threats}
    free = (s for s in ground.around(here) if ground.at(s).passable and not ground.at(s).is_shut)
    return max(
        (here, *(spot for spot in free if spot not in filled and senses.is_beside(spot))),
        key=lambda spot: (cover_from(ground, grenade, spot), distance(grenade, spot)),
    )
