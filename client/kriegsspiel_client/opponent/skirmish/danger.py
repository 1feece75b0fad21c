"""The chance of being hit: by one shot, and in each hex."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from kriegsspiel_client.opponent.skirmish.assessment import Enemy, Scene
from kriegsspiel_client.opponent.skirmish.map_analysis import posts, sightlines, thickets
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.lines_of_fire import lit
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.rulebook.skirmish import Weapon, within

_SKILL = 10
_TOTALS = [sum(dice) for dice in product(range(1, 7), repeat=3)]
_AT_MOST = [sum(total <= target for total in _TOTALS) / len(_TOTALS) for target in range(19)]
_STILL_THERE = 0.93
_RELOADING = 0.3
_LOOKING_AWAY = 0.5
_MOVED_ON = 0.25
_UNSEEN = 0.14
"""The most that a hex is feared for those who might be watching it."""
_LURKING = 0.06
_CLAWS = 2


def hit_chance(scene: Scene, weapon: Weapon, hexes: int, cover: int = 0) -> float:
    at_range = within(weapon.bands, hexes * scene.ground.hex_metres)
    if at_range is None:
        return 0.0
    target = _SKILL + at_range + scene.rules.shots.cover[cover]
    return 1 - (1 - _AT_MOST[max(4, min(16, target))]) ** weapon.burst


def is_visible(scene: Scene, spot: Hex, hexes: int, *, low: bool = False) -> bool:
    """Whether a man would see someone there from so far, given a line of sight."""
    sight, terrain, metres = scene.rulebook.sight, scene.map.at(spot), hexes * scene.map.hex_metres
    if terrain.conceals and (low or not terrain.low):
        return metres <= sight.concealed_metres
    return not scene.dark or metres <= sight.night_metres or spot in lit(scene.map)


class Danger:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.by_enemy: dict[Enemy, dict[Hex, float]] = {}
        self.upright: defaultdict[Hex, float] = defaultdict(float)
        """From the enemies who are known of, to one who is on his feet."""
        self.prone: defaultdict[Hex, float] = defaultdict(float)
        for enemy in scene.enemies:
            # One man who is seen twice leaves two sightings.
            if enemy.seen or all(distance(enemy.at, other.at) > 1 for other in self.by_enemy):
                self._add(enemy)
        self.unseen = self._unseen() if scene.doctrine.drilled else {}

    def _add(self, enemy: Enemy) -> None:
        scene, found = self.scene, self.by_enemy.setdefault(enemy, {})
        weight = _STILL_THERE**enemy.age * (_MOVED_ON if enemy.gone else 1)
        if enemy.weapon is None:
            for spot in disc(enemy.at, _CLAWS):
                self.upright[spot] += weight * _LURKING
                self.prone[spot] += weight * _LURKING
            return
        weight *= _RELOADING if enemy.contact.reloading else 1
        chances: dict[tuple[int, int], float] = {}
        for spot, line in sightlines(scene.map, enemy.at).items():
            if not is_visible(scene, spot, line.hexes):
                continue
            if (key := (line.hexes, line.cover)) not in chances:
                chances[key] = weight * hit_chance(scene, enemy.weapon, *key)
            found[spot] = chances[key] * (1 if enemy.faces(spot) else _LOOKING_AWAY)
            self.upright[spot] += found[spot]
            if not line.ducks and is_visible(scene, spot, line.hexes, low=True):
                self.prone[spot] += found[spot] / 2

    def _unseen(self) -> Mapping[Hex, float]:
        """By day, what could be watched from cover. By night, what could be sprung on."""
        scene = self.scene
        if scene.dark:
            light = lit(scene.map)
            return {
                s: _LURKING * (0 if s in light else 0.4 + share)
                for s, share in thickets(scene.map).items()
            }
        return _overlooked(scene.map)

    def __getitem__(self, spot: Hex) -> float:
        return self.upright.get(spot, 0) + self.unseen.get(spot, 0)


@lru_cache(maxsize=8)
def _overlooked(ground: Ground) -> Mapping[Hex, float]:
    watchers: defaultdict[Hex, float] = defaultdict(float)
    for post in posts(ground):
        for spot, line in sightlines(ground, post).items():
            terrain = ground.at(spot)
            if line.own_cover > 1 and line.hexes > 2 and (terrain.low or not terrain.conceals):
                watchers[spot] += 1 / (1 + 2 * line.cover)
    return {spot: _UNSEEN * count / (count + 0.9) for spot, count in watchers.items()}
