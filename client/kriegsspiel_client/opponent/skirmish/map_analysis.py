"""What the map alone tells: what can be seen from where, and where men would fight from."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.sight import sight_line
from kriegsspiel_shared.ground import Ground, altered

_FURTHEST = 30


class Sightline(NamedTuple):
    hexes: int
    cover: int
    """Of the one who is looked at."""
    own_cover: int
    ducks: bool
    """The one who is looked at is hidden if he is prone."""


@lru_cache(maxsize=8)
def passable(ground: Ground) -> tuple[Hex, ...]:
    return tuple(spot for spot in ground.spots() if ground.at(spot).passable)


@lru_cache(maxsize=8)
def shut_doors(ground: Ground) -> frozenset[Hex]:
    return frozenset(spot for spot in passable(ground) if ground.at(spot).is_shut)


@lru_cache(maxsize=8)
def _thrown_open(ground: Ground) -> Ground:
    doors = sorted(shut_doors(ground))
    return altered(ground, tuple((door, ground.at(door).swings_to or "") for door in doors))


@lru_cache(maxsize=1 << 11)
def sightlines(ground: Ground, eye: Hex) -> Mapping[Hex, Sightline]:
    """With every door open, since any may be."""
    ground, found = _thrown_open(ground), {}
    for spot in passable(ground):
        hexes = distance(eye, spot)
        if 0 < hexes <= _FURTHEST and (crossed := sight_line(ground, eye, spot)) is not None:
            near, far = (ground.at(Hex(*crossed[n])).shelter if crossed else 0 for n in (0, -1))
            cover, own = max(far, ground.at(spot).cover), max(near, ground.at(eye).cover)
            found[spot] = Sightline(hexes, cover, own, far > 0)
    return found


def can_stop(ground: Ground, spot: Hex) -> bool:
    """Nobody should wait in a doorway or a window, or on top of a wall."""
    terrain = ground.at(spot)
    return terrain.passable and not (terrain.shelter or terrain.swings_to)


@lru_cache(maxsize=8)
def posts(ground: Ground) -> tuple[Hex, ...]:
    """The hexes that have good cover from some side."""
    return tuple(
        spot
        for spot in passable(ground)
        if can_stop(ground, spot)
        if ground.at(spot).cover > 1 or any(ground.at(s).shelter for s in ground.around(spot))
    )


@lru_cache(maxsize=8)
def thickets(ground: Ground) -> Mapping[Hex, float]:
    """For each hex, the share of it and those beside it in which something could lie hidden."""
    return {
        spot: sum(ground.at(each).conceals for each in (spot, *ground.around(spot))) / 7
        for spot in passable(ground)
    }
