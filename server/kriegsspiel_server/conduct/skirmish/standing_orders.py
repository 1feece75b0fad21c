"""A person's standing order: how a new one changes it, and when each act in it is done."""

from kriegsspiel_server.conduct.skirmish.routes import berth, chosen_cover, edge_above, way_to
from kriegsspiel_server.conduct.skirmish.senses import Senses
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.orders import Duty, Order, Stamp, Task
from kriegsspiel_server.model.person import Person
from kriegsspiel_server.model.skirmish_orders import AMENDING, GAITS, POSTURES, Act, Verb
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.lines_of_fire import fire_line, nearest_in_sight
from kriegsspiel_shared.rulebook.skirmish import Posture, within

POSTURE_OF = dict(zip(POSTURES, (Posture.PRONE, Posture.CROUCHING, Posture.STANDING), strict=True))
_IN_PLACE = (Verb.FIRE, Verb.COVER)


def adopt(standing: Duty | None, order: Order, stamp: Stamp, at: Hex) -> Duty | None:
    """The duty once an order has come, or None if a later one has made it void."""
    if standing and stamp.written < standing.stamp.written:
        return None
    old = _acts(standing.tasks[standing.step :]) if standing and not standing.done else []
    new, verbs = _acts(order.tasks), {act.verb for act in _acts(order.tasks)}
    undone = old[: next((n for n, act in enumerate(old) if act.verb not in AMENDING), len(old))]
    rest = old[len(undone) :]
    goes_on = order.only_amends or (
        verbs <= {*AMENDING, *POSTURES} and bool(rest) and rest[0].verb in _IN_PLACE
    )
    dropped = {Verb.FIRE, Verb.THROW} if Verb.CEASE_FIRE in verbs else set()
    if standing and standing.quarry and rest and rest[0].at and not undone:
        rest[0] = evolve(rest[0], at=standing.quarry)
    if Verb.FACE in verbs and rest and rest[0].verb in _IN_PLACE:
        dropped |= set(_IN_PLACE)
    kept = [act for act in rest if goes_on and act.verb not in dropped]
    return Duty((*(act for act in undone if act.verb not in verbs), *new, *kept), stamp, at)


def _acts(tasks: tuple[Task, ...]) -> list[Act]:
    return [task for task in tasks if isinstance(task, Act)]


def next_act(duty: Duty) -> Duty:
    last = duty.step + 1 >= len(duty.tasks)
    step = duty.step if last else duty.step + 1
    return evolve(duty, step=step, done=last, quarry=None, barred=())


def mindful_of(act: Act, person: Person) -> Person:
    """What he bears in mind once an act is done."""
    match act.verb:
        case Verb.CEASE_FIRE:
            return evolve(person, holds_fire=act.metres)
        case Verb.OPEN_FIRE:
            return evolve(person, holds_fire=None)
        case Verb.FACE:
            return evolve(person, keeps_facing=True)
        case Verb.PRONE | Verb.CROUCH | Verb.STAND:
            return evolve(person, keeps_down=act.verb is Verb.PRONE)
        case _:
            return person


def to_remember(senses: Senses) -> Hex | None:
    """Where the enemy, the friend or the cover of his present act is, if he knows at present."""
    act = senses.act
    if act.verb is Verb.TAKE_COVER:
        return chosen_cover(senses)
    seen = senses.quarry() if act.foe else senses.mates.get(act.friend or "")
    return seen.at if seen else None


def ends_with_a_fall(senses: Senses, spot: Hex) -> bool:
    """Whether the enemy there is the one whom he is to bring down."""
    if senses.act.verb not in (Verb.FIRE, Verb.CHARGE) or not senses.act.foe:
        return False
    quarry, there = senses.quarry(), [enemy for enemy in senses.threats if enemy.at == spot]
    return there == [quarry] and (senses.act.at is not None or senses.last_seen() == spot)


def is_done(senses: Senses) -> bool:
    """A throw and a dive are done once they are made."""
    act, me, mark = senses.act, senses.me, senses.mark()
    beside = senses.is_beside(mark)
    match act.verb:
        case Verb.WALK | Verb.RUN | Verb.CRAWL if act.friend or act.foe:
            return beside
        case Verb.WALK | Verb.RUN | Verb.CRAWL:
            return mark is None or me.at == berth(senses, mark)
        case Verb.TAKE_COVER:
            return me.at == chosen_cover(senses) and me.body.posture is not Posture.STANDING
        case Verb.PRONE | Verb.CROUCH | Verb.STAND:
            return me.body.posture is POSTURE_OF[act.verb]
        case Verb.FACE:
            return me.facing == senses.facing_for_mark()
        case Verb.FIRE | Verb.CHARGE if act.foe:
            fallen, up = senses.quarry(down=True), senses.quarry()
            last = senses.last_seen()
            if fallen and last and fallen.at == last and not (up and up.at == last):
                return True
            return act.verb is Verb.CHARGE and up is None and (mark is None or me.at == mark)
        case Verb.CHARGE:
            return mark is None or (me.at == berth(senses, mark) and not _at_grips(senses))
        case Verb.RELOAD:
            full = senses.weapon is None or me.ammunition == senses.weapon.magazine
            return full or me.body.reloading > 0
        case Verb.AID:
            mate = senses.mates.get(act.friend or "")
            injury = me.injury if act.friend == me.id else mate.injury if mate else None
            return beside and not senses.can_help(injury)
        case Verb.LIFT:
            return me.carrying == act.friend
        case Verb.PUT_DOWN:
            return me.carrying is None
        case Verb.OPEN | Verb.SHUT:
            shut = mark is not None and senses.ground.at(mark).is_shut
            return beside and shut == (act.verb is Verb.SHUT)
        case Verb.CEASE_FIRE | Verb.OPEN_FIRE | Verb.HOLD:
            return True
        case Verb.DIVE | Verb.FOLLOW | Verb.FIRE | Verb.COVER | Verb.THROW:
            return False


def _at_grips(senses: Senses) -> bool:
    return any(senses.is_beside(enemy.at) for enemy in senses.threats)


def can_throw(senses: Senses, spot: Hex) -> bool:
    metres = senses.ground.metres(senses.me.at, spot)
    in_range = within(senses.rules.for_skirmish.grenade.bands, metres) is not None
    return in_range and fire_line(senses.ground, senses.me.at, spot) is not None


def hitch(senses: Senses) -> str | None:
    """Why his present act cannot be done at all, if it cannot."""
    act, me, mark, ground = senses.act, senses.me, senses.mark(), senses.ground
    mate = senses.mates.get(act.friend or "")
    beside = senses.is_beside(mark)
    match act.verb:
        case Verb.FIRE | Verb.RELOAD if not (me.body.magazines or me.body.reloading):
            if act.verb is Verb.RELOAD or not me.ammunition:
                return "has no more ammunition"
        case Verb.THROW if not me.body.grenades:
            return "has no grenade"
        case Verb.THROW if mark is None:
            return "can see nobody to throw at"
        case Verb.LIFT if beside and (mate is None or not mate.down or mate.carried):
            return "finds nobody there who needs carrying"
        case Verb.OPEN | Verb.SHUT if mark and beside:
            filled = [me.at, *(m.at for m in senses.mates.values())]
            filled += [enemy.at for enemy in senses.enemies]
            if ground.at(mark).swings_to is None or (act.verb is Verb.SHUT and mark in filled):
                return "cannot move the door"
        case _:
            pass
    if act.verb is Verb.FIRE and not act.foe and mark:
        spot = nearest_in_sight(ground, me.at, mark)
        return None if spot and senses.reaches(spot) else "has no shot at that from where he is"
    if act.verb is Verb.DIVE and mark and (edge := edge_above(senses, mark)):
        return None if edge == me.at or way_to(senses, edge) else "can find no way there"
    if mark is None or act.verb in (*_IN_PLACE, Verb.FACE, Verb.FOLLOW):
        return None
    if beside or (act.verb is Verb.THROW and can_throw(senses, mark)):
        goes_in = act.verb in (*GAITS, Verb.CHARGE) and not act.foe
        if not goes_in or _at_grips(senses):
            return None
    return None if way_to(senses, berth(senses, mark)) else "can find no way there"
