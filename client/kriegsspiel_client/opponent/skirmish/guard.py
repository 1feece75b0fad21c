"""Defending a place, from posts that overlook the ways to it."""

from collections.abc import Sequence

from kriegsspiel_client.opponent.skirmish.approaches import approaches, ways_to
from kriegsspiel_client.opponent.skirmish.assessment import Man, Scene
from kriegsspiel_client.opponent.skirmish.danger import Danger, hit_chance, is_visible
from kriegsspiel_client.opponent.skirmish.map_analysis import can_stop, posts, sightlines
from kriegsspiel_client.opponent.skirmish.orders import Order, Orders, Urgency, mark_of
from kriegsspiel_client.opponent.skirmish.routes import Ways, legs, ways_from
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.typed_orders import Step, Verb
from kriegsspiel_shared.view import Goal

_TOLL = 10
_FURTHEST = 30
_HIS_PACE = 2.5
"""Hexes a pulse, for an enemy who comes on by bounds."""
_ENOUGH = 1.5
"""The most hits to expect on one way before the enemy has passed."""
_SHARED = 0.6
_BETTER = 2
_A_STEP = 0.02
_LAST_STAND = 22
"""When the enemy is within so many steps of the place, a man is put in it."""


class Guard:
    def __init__(self, scene: Scene, danger: Danger, men: Sequence[Man], goal: Goal) -> None:
        self.scene, self.danger, self.men, self.goal = scene, danger, men, goal
        self.approaches = approaches(scene, goal.at)
        self.weights = [1 / len(self.approaches)] * len(self.approaches)
        self.taken = {friend.id: friend.bound for friend in scene.friends}
        self._ways = {spot for each in self.approaches for spot in each.way}

    def toll(self, spot: Hex) -> float:
        return _TOLL * self.danger.upright[spot]

    def orders(self, busy: Orders) -> Orders:
        """Those who have posts choose first, so that the others fill the gaps."""
        free = [man for man in self.men if man.in_touch and man.id not in busy]
        orders: Orders = {}
        keeper = self._keeper(free)
        for man in sorted(free, key=lambda man: not man.is_to(Verb.COVER)):
            orders[man.id] = self._post(man, keeps=man is keeper)
            for number, shots in enumerate(self._shots(man, self.taken[man.id], 0)):
                self.weights[number] *= _SHARED if shots else 1
        return orders

    def _keeper(self, free: Sequence[Man]) -> Man | None:
        """The man who stays in the place. The enemy cannot win it while he is on his feet."""
        scene, place = self.scene, self.scene.extent(self.goal)
        steps = ways_to(scene.map, scene.pace, self.goal.at).steps
        near = any(steps.get(enemy.at, 999) <= _LAST_STAND for enemy in scene.enemies)
        if not (scene.doctrine.cunning and near) and not scene.view.picture.objectives:
            return None
        if any(friend.bound in place for friend in scene.friends if friend not in free):
            return None
        return min(free, key=lambda m: (m.bound not in place, steps.get(m.at, 999)), default=None)

    def _watched(self, post: Hex, delay: float) -> list[list[Hex]]:
        """Of each way, what he would see from a post before the enemy had gone by."""
        scene, seen, found = self.scene, sightlines(self.scene.map, post), []
        for approach in self.approaches:
            passed = int((delay + min(approach.age, 2)) * _HIS_PACE) if delay else 0
            ahead = (spot for spot in approach.way[passed:] if spot in seen)
            found.append([spot for spot in ahead if is_visible(scene, spot, seen[spot].hexes)])
        return found

    def _shots(self, man: Man, post: Hex, delay: float) -> list[float]:
        """What a post is worth against each way: his chances, and more if he is in cover."""
        scene, seen, found = self.scene, sightlines(self.scene.map, post), []
        for spots in self._watched(post, delay):
            lines = [seen[spot] for spot in spots]
            if not lines or man.weapon is None:
                found.append(0.0)
                continue
            chances = sum(hit_chance(scene, man.weapon, s.hexes, s.cover) for s in lines)
            cover = sum(line.own_cover for line in lines) / len(lines)
            found.append(min(_ENOUGH, chances) * (1 + cover) / 4)
        return found

    def _worth(self, man: Man, post: Hex, ways: Ways) -> float:
        if sightlines(self.scene.map, post).keys().isdisjoint(self._ways):
            return 0
        shots = self._shots(man, post, ways.steps[post] / self.scene.run_hexes(man))
        worth = sum(weight * each for weight, each in zip(self.weights, shots, strict=True))
        return worth / (1 + _A_STEP * ways.cost[post] + self.danger.upright[post])

    def _post(self, man: Man, *, keeps: bool) -> Order | None:
        scene, place = self.scene, self.scene.extent(self.goal)
        must_go = keeps and man.bound not in place
        if not must_go and self._stays(man):
            return None
        ways = ways_from(scene, man, self.toll, _FURTHEST)
        others = {spot for who, spot in self.taken.items() if who != man.id}
        near = nearby(scene.map, scene.pace, man.at, 1)
        spots = place if keeps else dict.fromkeys((*posts(scene.map), *place, *near))
        worths = {
            spot: self._worth(man, spot, ways) * (0.8 if self._crowds(spot, others) else 1)
            for spot in spots
            if spot in ways.cost and spot not in others and can_stop(scene.map, spot)
        }
        best = max(worths, key=lambda spot: (worths[spot], -ways.cost[spot]), default=man.bound)
        present = self._worth(man, man.bound, ways) if man.bound in ways.cost else 0
        better = _BETTER if man.is_to(Verb.COVER) else 1.1
        if not must_go and worths.get(best, 0) <= better * present:
            best = man.bound
        self.taken[man.id] = best
        watched = [spot for spots in self._watched(best, 0) for spot in spots]
        mark = mark_of(man.steps, Verb.COVER)
        aim_serves = man.moving or not watched or (mark and self._in_aim(mark, watched))
        if best == man.bound and man.is_to(Verb.COVER) and aim_serves:
            return None
        going = legs(scene, man, ways.way_to(best), Verb.RUN, self.toll)
        steps = (*going, Step(Verb.CROUCH), Step(Verb.COVER, self._mark(best)))
        return Order(steps, Urgency.MOVE if going else Urgency.SPARE)

    def _stays(self, man: Man) -> bool:
        """He has a target from cover; or a watch that serves, and no reason to leave it."""
        scene = self.scene
        if man.moving or not man.is_to(Verb.COVER):
            return False
        if not scene.doctrine.drilled:
            return True
        if not scene.enemies:
            mark = mark_of(man.steps, Verb.COVER)
            return mark in sightlines(scene.map, man.at) or any(self._watched(man.at, 0))
        foremost = self.approaches[0].way[0]
        near = (e for e in scene.enemies if e.seen and distance(e.at, foremost) <= scene.earshot)
        return any(fire_line(scene.ground, man.at, enemy.at) for enemy in near)

    def _crowds(self, spot: Hex, others: set[Hex]) -> bool:
        return any(distance(spot, other) <= 1 for other in others)

    def _in_aim(self, mark: Hex, spots: Sequence[Hex]) -> int:
        reach = self.scene.ground.hexes(self.scene.rules.shots.aim_metres)
        return sum(distance(mark, spot) <= reach for spot in spots)

    def _mark(self, post: Hex) -> Hex:
        """Where the enemy will first show, on as many ways as can be."""
        watched = self._watched(post, 0)
        firsts = [spot for spots in watched for spot in spots[:3]]
        return max(firsts, key=lambda s: self._in_aim(s, firsts), default=self.approaches[0].way[0])
