"""All the ground that some eyes can see. It follows every line of `sight_line` at once."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kriegsspiel_shared.geometry.hexes import Hex, disc, lines_between
from kriegsspiel_shared.geometry.sight import EYE, LEVEL, OFF_THE_MAP
from kriegsspiel_shared.ground import Ground

_Numbers = NDArray[np.int32]


class _Relief:
    """The map as rows of heights, within a border as wide as the reach."""

    def __init__(self, ground: Ground, border: int) -> None:
        symbols = np.array([list(row) for row in ground.terrain])
        levels = np.array([list(row) for row in ground.height]).astype(np.int32)
        obstacles, apertures = np.zeros_like(levels), np.zeros(levels.shape, bool)
        for symbol, terrain in ground.legend.items():
            there = symbols == symbol
            levels[there] = np.minimum(9, levels[there] + terrain.levels)
            obstacles[there], apertures[there] = terrain.obstacle, terrain.aperture
        self.border, self.width = border, ground.columns + 2 * border
        self.floors = np.pad(levels * LEVEL, border).ravel()
        self.tops = np.pad(levels * LEVEL + obstacles, border, constant_values=OFF_THE_MAP).ravel()
        self.apertures = np.pad(apertures, border).ravel() if apertures.any() else None


class _Fan:
    """Every line from one hex, end to end. A place is an offset into a `_Relief`."""

    def __init__(self, odd_row: bool, reach: int, width: int) -> None:
        offsets = [(col, row - odd_row) for col, row in disc(Hex(0, int(odd_row)), reach)]
        lines = [(end, way) for end in offsets for way in lines_between(odd_row, *end)]
        self.beside = np.array([row * width + col for (col, row), way in lines if not way])
        lines = [line for line in lines if line[1]]
        lengths = np.array([len(way) for _, way in lines], np.intp)
        self.ends = np.array([row * width + col for (col, row), _ in lines], np.intp)
        self.starts = np.cumsum(lengths) - lengths
        self.crossed = np.array([r * width + c for _, way in lines for c, r in way], np.intp)
        self.end_of = np.repeat(self.ends, lengths)
        self.steps: _Numbers = np.repeat(lengths + 1, lengths).astype(np.int32)
        taken = np.arange(len(self.crossed)) - np.repeat(self.starts, lengths) + 1
        self.taken: _Numbers = taken.astype(np.int32)

    def seen(self, relief: _Relief, eye: int) -> NDArray[np.intp]:
        floor, crossed = relief.floors[eye], eye + self.crossed
        rise = relief.floors.take(eye + self.end_of) - floor
        blocks = (relief.tops.take(crossed) - (floor + EYE)) * self.steps > rise * self.taken
        if relief.apertures is not None:
            at_an_end = (self.taken == 1) | (self.taken == self.steps - 1)
            blocks &= ~(relief.apertures.take(crossed) & at_an_end)
        clear = self.ends[~np.logical_or.reduceat(blocks, self.starts)]
        return eye + np.concatenate((self.beside, clear))


_relief = lru_cache(maxsize=64)(_Relief)
_fan = lru_cache(maxsize=64)(_Fan)


def panorama(ground: Ground, eyes: Iterable[tuple[Hex, int]]) -> tuple[tuple[int, int, int], ...]:
    """As runs of (row, first column, last column). Each eye comes with its reach in hexes."""
    reaches = [(eye, min(reach, ground.columns + ground.rows)) for eye, reach in eyes]
    if not reaches:
        return ()
    relief = _relief(ground, 1 << max(reach for _, reach in reaches).bit_length())
    border, width = relief.border, relief.width
    seen = np.zeros(relief.tops.shape, bool)
    for (col, row), reach in reaches:
        place = (row - 1 + border) * width + col - 1 + border
        seen[_fan(row % 2 == 1, reach, width).seen(relief, place)] = True
    on_map = seen.reshape(-1, width)[border:-border, border:-border]
    rows, edges = np.diff(on_map, prepend=False, append=False).nonzero()
    runs = (rows[::2] + 1, edges[::2] + 1, edges[1::2])
    return tuple(zip(*(each.tolist() for each in runs), strict=True))
