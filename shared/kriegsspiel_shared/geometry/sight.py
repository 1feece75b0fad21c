"""Lines of sight over the ground. They are the same in both directions."""

from functools import lru_cache

from kriegsspiel_shared.geometry.hexes import Hex, disc, lines_between
from kriegsspiel_shared.ground import Ground

# Heights here are in tenths of a level, as a terrain's `obstacle` is.
LEVEL = 10
EYE = 2
OFF_THE_MAP = 1000


def sight_line(ground: Ground, a: Hex, b: Hex) -> list[tuple[int, int]] | None:
    """The hexes looked across from one hex to another, or None if something is in the way."""
    near = ground.level(a) * LEVEL + EYE
    rise = ground.level(b) * LEVEL + EYE - near
    tops, (col, row) = _tops(ground), a
    for line in lines_between(row % 2 == 1, b.col - col, b.row - row):
        steps, crossed = len(line) + 1, []
        for taken, (east, south) in enumerate(line, start=1):
            crossed.append(spot := (col + east, row + south))
            if (tops[spot] - near) * steps > rise * taken and not (
                spot in tops.apertures and taken in (1, steps - 1)
            ):
                break
        else:
            return crossed
    return None


class _Tops(dict[tuple[int, int], int]):
    """How high each hex stands in the way of sight. A hex off the map blocks all sight."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self.apertures: set[tuple[int, int]] = set()

    def __missing__(self, place: tuple[int, int]) -> int:
        ground, spot = self._ground, Hex(*place)
        on_map = spot in ground
        self[spot] = (
            ground.level(spot) * LEVEL + ground.at(spot).obstacle if on_map else OFF_THE_MAP
        )
        if on_map and ground.at(spot).aperture:
            self.apertures.add(spot)
        return self[spot]


_tops = lru_cache(maxsize=64)(_Tops)


@lru_cache(maxsize=1 << 10)
def field_of_view(ground: Ground, eye: Hex, reach: int) -> frozenset[Hex]:
    """Every hex within `reach` hexes to which there is a line of sight."""
    reach = min(reach, ground.columns + ground.rows)
    return frozenset(
        spot
        for spot in disc(eye, reach)
        if spot in ground and sight_line(ground, eye, spot) is not None
    )
