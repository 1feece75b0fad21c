"""Lines on the map, and where a hex lies beside one."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import hypot

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex, hex_at, position, straight

Vector = tuple[float, float]
"""East and south, in hexes."""


def traced(points: Sequence[Hex]) -> tuple[Hex, ...]:
    """Every hex on the straight lines from each point to the next."""
    legs = (spot for a, b in pairwise(points) for spot in straight(a, b))
    return tuple(dict.fromkeys((*points[:1], *legs)))


def middle(spots: Iterable[Hex]) -> Vector:
    east, south = zip(*map(position, spots), strict=True)
    return sum(east) / len(east), sum(south) / len(south)


def heading(start: Vector, end: Vector) -> Vector | None:
    """One hex long. None if the two are as good as the same point."""
    east, south = end[0] - start[0], end[1] - start[1]
    length = hypot(east, south)
    return (east / length, south / length) if length > 0.1 else None


def dot(one: Vector, other: Vector) -> float:
    return one[0] * other[0] + one[1] * other[1]


@frozen
class Frame:
    """The map as troops see it who stand at `origin` and look `forward`."""

    origin: Vector
    forward: Vector

    def right(self, spot: Hex) -> float:
        """How many hexes it lies to their right. It is negative on their left."""
        return self._along(spot, (-self.forward[1], self.forward[0]))

    def ahead(self, spot: Hex) -> float:
        return self._along(spot, self.forward)

    def _along(self, spot: Hex, way: Vector) -> float:
        east, south = position(spot)
        # Rounding keeps a tie a tie on every machine.
        return round(dot((east - self.origin[0], south - self.origin[1]), way), 6)

    def hex(self, right: float, ahead: float) -> Hex:
        (east, south), (across, down) = self.origin, self.forward
        return hex_at(east + ahead * across - right * down, south + ahead * down + right * across)


@frozen
class Front:
    """The ground on which a command stands, or which it attacks."""

    hexes: tuple[Hex, ...]
    """From its left to its right, with no gaps."""
    towards: Hex
    """It faces from its middle to this hex, which is far off and may be off the map."""

    @property
    def centre(self) -> Hex:
        return self.hexes[len(self.hexes) // 2]

    @property
    def frame(self) -> Frame:
        origin = middle(self.hexes)
        return Frame(origin, heading(origin, position(self.towards)) or (1.0, 0.0))
