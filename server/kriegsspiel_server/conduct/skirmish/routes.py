"""Where a person makes for, and by what way."""

from functools import lru_cache

from attrs import evolve

from kriegsspiel_server.conduct.skirmish.senses import Senses
from kriegsspiel_server.model.skirmish_orders import GAITS
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.lines_of_fire import cover_from
from kriegsspiel_shared.geometry.routes import Pace, find_route, nearby
from kriegsspiel_shared.ground import Ground

_ELBOW_ROOM = 2
_COVER_METRES = 20


def way_to(senses: Senses, goal: Hex) -> tuple[Hex, ...]:
    """Round any enemy in sight. A beast cannot open a door."""
    remembered = senses.me.duty.barred if senses.me.duty and not senses.me.duty.done else ()
    barred = frozenset((*remembered, *(enemy.at for enemy in senses.threats)))
    if senses.kind.beast:
        barred |= _shut_doors(senses.ground)
    return _route(senses.ground, senses.kind.marching, senses.me.at, goal, barred)


def in_his_way(senses: Senses) -> tuple[Hex, ...]:
    """The enemies who stand on the way that he would take to a place, and those who did."""
    duty, act, goal = senses.me.duty, senses.act, senses.mark()
    if duty is None or goal is None or act.verb not in GAITS or act.foe:
        return ()
    known = frozenset(duty.barred) - {enemy.at for enemy in senses.enemies if enemy.down}
    way = _route(senses.ground, senses.kind.marching, senses.me.at, goal, known)
    return tuple(sorted(known | {enemy.at for enemy in senses.threats if enemy.at in way[:-1]}))


@lru_cache(maxsize=1 << 12)
def _route(
    ground: Ground, pace: Pace, start: Hex, goal: Hex, barred: frozenset[Hex]
) -> tuple[Hex, ...]:
    return find_route(ground, pace, start, goal, barred=barred)


@lru_cache(maxsize=32)
def _shut_doors(ground: Ground) -> frozenset[Hex]:
    return frozenset(
        Hex(column, row)
        for row, symbols in enumerate(ground.terrain, start=1)
        for column, symbol in enumerate(symbols, start=1)
        if ground.legend[symbol].is_shut
    )


def _taken(senses: Senses) -> set[Hex]:
    up = (mate.at for mate in senses.mates.values() if not mate.down)
    return {*up, *(enemy.at for enemy in senses.threats)}


def short_of_shelter(senses: Senses, goal: Hex) -> Hex:
    """Sent to a window or a low wall, he stops behind it."""
    ground = senses.ground
    way = (senses.me.at, *way_to(senses, goal)) if ground.at(goal).shelter else ()
    if not way or distance(way[-1], goal) > 1:
        return goal
    return next((spot for spot in reversed(way) if not ground.at(spot).shelter), goal)


def berth(senses: Senses, goal: Hex) -> Hex:
    """The goal, or if another is there, the nearest ground of the same sort."""
    ground, taken, goal = senses.ground, _taken(senses), short_of_shelter(senses, goal)
    if goal not in taken:
        return goal
    steps = nearby(ground, senses.kind.marching, goal, _ELBOW_ROOM)

    def merit(spot: Hex) -> tuple[object, ...]:
        here, there = ground.at(spot), ground.at(goal)
        unlike = (here.shelter > 0, here.stronghold != there.stronghold, here != there)
        return *unlike, steps[spot], distance(senses.me.at, spot), spot

    return min((spot for spot in steps if spot not in taken), key=merit, default=goal)


def best_cover(senses: Senses, hexes: int | None = None) -> Hex:
    """The nearest of the best. It is where he is, if there is none."""
    ground, me, taken = senses.ground, senses.me, _taken(senses) - {senses.me.at}
    threat = next((enemy.at for enemy in senses.threats), me.body.threat)
    steps = nearby(ground, senses.kind.marching, me.at, hexes or ground.hexes(_COVER_METRES))
    unfit = {spot for spot in steps if ground.at(spot).is_shut or ground.at(spot).shelter}
    unfit |= {spot for spot in steps if ground.at(spot).hazard}
    free = (spot for spot in steps if spot == me.at or not (spot in taken or spot in unfit))
    return min(free, key=lambda spot: (-min(2, cover_from(ground, threat, spot)), steps[spot]))


def chosen_cover(senses: Senses) -> Hex:
    """He keeps to his first choice while he can, whatever he sees as he turns to run for it."""
    me, first = senses.me, senses.last_seen()
    spot = first if first and (first == me.at or first not in _taken(senses)) else None
    spot = spot or best_cover(senses)
    return spot if spot in way_to(senses, spot) else me.at


def edge_above(senses: Senses, spot: Hex) -> Hex | None:
    """For one who is on a roof: where he would jump from, to come down there."""
    ground, here = senses.ground, senses.me.at
    high = ground.at(here).levels
    edges = (each for each in ground.around(spot) if ground.at(each).levels == high)
    if high <= ground.at(spot).levels:
        return None
    return min(edges, key=lambda each: distance(here, each), default=None)


def clear_of_friends(senses: Senses, mark: Hex) -> tuple[Hex, ...]:
    """A step or two to where no friend masks the mark, giving up no cover."""
    ground, me = senses.ground, senses.me
    if not senses.reaches(mark):
        return ()
    cover, taken = cover_from(ground, mark, me.at), _taken(senses)
    for spot in nearby(ground, senses.kind.marching, me.at, _ELBOW_ROOM):
        safe = cover_from(ground, mark, spot) >= cover and not ground.at(spot).hazard
        there = evolve(senses, me=evolve(me, at=spot))
        if safe and spot not in taken and distance(spot, mark) > 1 and there.has_clear_shot(mark):
            return way_to(senses, spot)
    return ()


def way_out(senses: Senses) -> tuple[Hex, ...]:
    """To the nearest ground that is no hazard."""
    ground = senses.ground
    steps = nearby(ground, senses.kind.marching, senses.me.at, ground.hexes(2 * _COVER_METRES))
    safe = next((spot for spot in steps if not ground.at(spot).hazard), None)
    return way_to(senses, safe) if safe else ()
