"""Lines of sight over the ground. They are the same in both directions."""

from functools import lru_cache

from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.hexes import Hex, disc, lines_between

# Heights here are in tenths of a level, as a terrain's `obstacle` is.
_LEVEL = 10
_EYE = 2


@lru_cache(maxsize=1 << 16)
def sight_line(ground: Ground, a: Hex, b: Hex) -> tuple[Hex, ...] | None:
    """The hexes looked across from one hex to another, or None if something is in the way."""
    near = ground.level(a) * _LEVEL + _EYE
    far = ground.level(b) * _LEVEL + _EYE
    for line in lines_between(a, b):
        steps = len(line) + 1
        for taken, spot in enumerate(line, start=1):
            if spot not in ground:
                break
            top = ground.level(spot) * _LEVEL + ground.at(spot).obstacle
            if top * steps > near * (steps - taken) + far * taken:
                break
        else:
            return tuple(line)
    return None


@lru_cache(maxsize=1 << 10)
def field_of_view(ground: Ground, eye: Hex, reach: int) -> frozenset[Hex]:
    """Every hex within `reach` hexes to which there is a line of sight."""
    reach = min(reach, ground.columns + ground.rows)
    return frozenset(
        spot
        for spot in disc(eye, reach)
        if spot in ground and sight_line.__wrapped__(ground, eye, spot) is not None
    )
