"""Ways over the ground that weigh time against danger, and the steps that send a man by them."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import cache

from kriegsspiel_client.opponent.skirmish.assessment import Man, Scene
from kriegsspiel_client.opponent.skirmish.map_analysis import shut_doors
from kriegsspiel_client.opponent.skirmish.orders import Steps
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import Pace, exits, find_route
from kriegsspiel_shared.geometry.search import Search
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.typed_orders import Step, Verb

Toll = Callable[[Hex], float]
"""What a hex costs besides the time, as a multiple of the time."""
_MOST_LEGS = 7


def stride(ground: Ground, pace: Pace, spot: Hex) -> int:
    """The time to enter a hex, in steps over open ground."""
    return max(1, pace.hindrance) if ground.at(spot).difficult else 1


class Ways(Search[float]):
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
        super().__init__(dict.fromkeys(roots, 0.0))
        self.steps, ways_out = dict.fromkeys(self.cost, 0), exits(ground, pace)
        price = cache(lambda spot: stride(ground, pace, spot) * (1 + toll(spot)))

        def steps_from(here: Hex) -> Iterator[tuple[Hex, float]]:
            if self.steps[here] < within:
                yield from ((spot, price(spot)) for spot, _ in ways_out[here] if spot not in barred)

        for here in self.visit(steps_from):
            if before := self.came_from.get(here):
                self.steps[here] = self.steps[before] + stride(ground, pace, here)
        # In the order of finding, which settles ties for those who read it.
        self.steps = {spot: self.steps[spot] for spot in self.cost}

    def back_from(self, spot: Hex) -> list[Hex]:
        """The hexes after this one, as far as the root."""
        return [self.came_from[each] for each in reversed(self.way_to(spot))]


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
