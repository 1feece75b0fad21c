"""The ground that a leader's troops can see."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance, in_front, lines_between
from kriegsspiel_shared.geometry.lines_of_fire import lit
from kriegsspiel_shared.geometry.sight import EYE, LEVEL, OFF_THE_MAP, field_of_view
from kriegsspiel_shared.ground import Ground

_Numbers = NDArray[np.int32]
Runs = tuple[tuple[int, int, int], ...]
"""Hexes as (row, first column, last column)."""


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


def panorama(ground: Ground, eyes: Iterable[tuple[Hex, int]]) -> Runs:
    """Follows every line of `sight_line` at once. Each eye comes with its reach in hexes."""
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


def ground_all_round(outlook: Outlook) -> Runs:
    ground, sight, known = outlook.ground, outlook.rules.sight, outlook.knowledge
    metres = ((eye, sight.reach(ground.level(eye), known.sight_limit)) for eye in known.eyes)
    return panorama(ground, ((eye, max(1, ground.hexes(each))) for eye, each in metres))


def ground_in_front(outlook: Outlook) -> Runs:
    """Persons see what is ahead of them, and in the dark, what is near or lit."""
    ground, knowledge = outlook.ground, outlook.knowledge
    reach = ground.hexes(outlook.rules.sight.troops_metres)
    near = ground.hexes(knowledge.sight_limit) if knowledge.sight_limit else reach
    seen = {
        spot
        for eye, facing in zip(knowledge.eyes, knowledge.facings, strict=True)
        for spot in field_of_view(ground, eye, reach if lit(ground) else near)
        if distance(eye, spot) <= 1
        or (in_front(eye, facing, spot) and (distance(eye, spot) <= near or spot in lit(ground)))
    }
    return runs(seen)


def runs(spots: Iterable[Hex]) -> Runs:
    ordered = enumerate(sorted(spots, key=lambda spot: (spot.row, spot.col)))
    found = []
    for (row, _), run in groupby(ordered, key=lambda each: (each[1].row, each[1].col - each[0])):
        columns = [spot.col for _, spot in run]
        found.append((row, columns[0], columns[-1]))
    return tuple(found)
