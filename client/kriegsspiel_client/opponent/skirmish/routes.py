"""Ways over the ground that weigh time against danger, and the steps that send a man by them."""

from collections.abc import Callable, Iterable, Sequence, Set
from heapq import heapify, heappop, heappush

from kriegsspiel_client.opponent.skirmish.assessment import Man, Scene
from kriegsspiel_client.opponent.skirmish.map_analysis import shut_doors
from kriegsspiel_client.opponent.skirmish.orders import Steps
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import Pace, exits, find_route
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.typed_orders import Step, Verb

Toll = Callable[[Hex], float]
"""What a hex costs besides the time, as a multiple of the time."""
_MOST_LEGS = 7


def stride(ground: Ground, pace: Pace, spot: Hex) -> int:
    """The time to enter a hex, in steps over open ground."""
    return max(1, pace.hindrance) if ground.at(spot).difficult else 1


class Ways:
    """The cheapest way between every hex and the nearest of some."""

    def __init__(
        self,
        ground: Ground,
        pace: Pace,
        roots: Iterable[Hex],
        toll: Toll = lambda _: 0,
        *,
        barred: Set[Hex] = frozenset(),
        within: int = 10_000,
    ) -> None:
        self.cost = dict.fromkeys(roots, 0.0)
        self.steps = dict.fromkeys(self.cost, 0)
        self._next: dict[Hex, Hex] = {}
        frontier, ways_out = [(0.0, root) for root in self.cost], exits(ground, pace)
        prices: dict[Hex, tuple[int, float]] = {}
        heapify(frontier)
        while frontier:
            so_far, here = heappop(frontier)
            if so_far > self.cost[here] or self.steps[here] >= within:
                continue
            for there, _ in ways_out[here]:
                if there not in prices:
                    time = stride(ground, pace, there)
                    prices[there] = time, time * (1 + toll(there))
                time, price = prices[there]
                if so_far + price < self.cost.get(there, 1e9) and there not in barred:
                    self.cost[there], self.steps[there] = so_far + price, self.steps[here] + time
                    self._next[there] = here
                    heappush(frontier, (so_far + price, there))

    def back_from(self, spot: Hex) -> list[Hex]:
        """The hexes after this one, as far as the root."""
        way = []
        while spot in self._next:
            way.append(spot := self._next[spot])
        return way

    def out_to(self, spot: Hex) -> list[Hex]:
        """The hexes after the root, as far as this one."""
        return [spot, *self.back_from(spot)][-2::-1]


def ways_from(scene: Scene, man: Man, toll: Toll, within: int = 10_000) -> Ways:
    barred = {enemy.at for enemy in scene.enemies if enemy.seen}
    barred |= shut_doors(scene.ground) if man.kind.beast else set()
    return Ways(scene.map, man.kind.marching, [man.at], toll, barred=barred, within=within)


def legs(scene: Scene, man: Man, way: Sequence[Hex], gait: Verb, toll: Toll) -> Steps:
    """As few stages as will keep him to this way, or to one that is no worse."""
    stages: list[Hex] = []
    start, first = man.at, 0
    while first < len(way) and len(stages) < _MOST_LEGS:
        last = len(way) - 1
        while last > first:
            own = find_route(scene.map, man.kind.marching, start, way[last])
            if sum(map(toll, own)) <= sum(map(toll, way[first : last + 1])) * 1.1 + 0.3:
                break
            last -= 1 + (last - first) // 6
        stages.append(start := way[last])
        first = last + 1
    stages += way[-1:] if first < len(way) else []
    return tuple(Step(gait, stage) for stage in stages)
