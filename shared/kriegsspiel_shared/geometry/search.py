"""The cheapest-first search over hexes (Dijkstra, or A*) on which all routes are built."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Generic, TypeVar

from kriegsspiel_shared.geometry.hexes import Hex

Cost = TypeVar("Cost", int, float)


class Search(Generic[Cost]):
    def __init__(self, roots: dict[Hex, Cost]) -> None:
        self.cost: dict[Hex, Cost] = dict(roots)
        """Of the cheapest way found so far to each hex, in the order of finding."""
        self.came_from: dict[Hex, Hex] = {}

    def visit(
        self,
        steps_from: Callable[[Hex], Iterable[tuple[Hex, Cost]]],
        estimate: Callable[[Hex], int] | None = None,
    ) -> Iterator[Hex]:
        """Yields each hex once its cost is final. `estimate` is the least cost that remains from
        a hex. Ties go to the lower estimate, then the lower hex: stored games depend on that."""
        cost, came_from = self.cost, self.came_from
        frontier = sorted((spent, 0, spent, root) for root, spent in cost.items())
        while frontier:
            _, _, spent, here = heappop(frontier)
            if spent > cost[here]:
                continue
            yield here
            for there, price in steps_from(here):
                if (total := spent + price) < cost.get(there, inf):
                    cost[there], came_from[there] = total, here
                    left = estimate(there) if estimate else 0
                    heappush(frontier, (total + left, left, total, there))

    def way_to(self, spot: Hex) -> list[Hex]:
        """The hexes after the root, as far as this one."""
        way = []
        while spot in self.came_from:
            way.append(spot)
            spot = self.came_from[spot]
        return way[::-1]
