"""The turning points of a game. Each is weighed roughly as a share of all the harm done.

The weights were chosen by reading games, and have no other authority.
"""

from collections.abc import Sequence

from kriegsspiel_server.debrief.turning_points.wording import Found
from kriegsspiel_shared.debrief import TurningPoint

_MOST, _MOST_ALIKE = 8, 2
_LEAST_WEIGHT = 0.04
_AGAIN = 0.6
"""The weight of a second moment of the same kind is multiplied by this."""


def turning_points(kinds: Sequence[Found]) -> tuple[TurningPoint, ...]:
    weighed = []
    for found in kinds:
        best = sorted(found, key=lambda each: -each[0])
        first_of_each = {point.title: (weight, point) for weight, point in reversed(best)}
        apart = sorted(first_of_each.values(), key=lambda each: -each[0])[:_MOST_ALIKE]
        weighed += [(weight * _AGAIN**rank, point) for rank, (weight, point) in enumerate(apart)]
    chosen = sorted(weighed, key=lambda each: -each[0])[:_MOST]
    points = (point for weight, point in chosen if weight >= _LEAST_WEIGHT)
    return tuple(sorted(points, key=lambda point: point.step))
