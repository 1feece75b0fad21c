"""Moving to a place: together, by covered ways, in bounds."""

from collections.abc import Sequence
from itertools import accumulate

from kriegsspiel_client.opponent.skirmish.assessment import Enemy, Man, Scene
from kriegsspiel_client.opponent.skirmish.covering import covering_fire, is_covering
from kriegsspiel_client.opponent.skirmish.danger import Danger, hit_chance
from kriegsspiel_client.opponent.skirmish.map_analysis import can_stop, posts, sightlines
from kriegsspiel_client.opponent.skirmish.orders import Order, Orders, Steps, Urgency
from kriegsspiel_client.opponent.skirmish.routes import Ways, legs, stride, ways_from
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.typed_orders import Step, Verb
from kriegsspiel_shared.view import Goal

_TOLL = 14
"""How many steps a man would go round, to avoid one in which he was sure to be hit."""
_SAFE = 0.07
_RISKY = 0.15
_AHEAD = 4
"""Steps that one may be ahead of the rest, and still go on."""
_MARGIN = 4
"""Pulses that are kept spare."""
_LONGEST_CRAWL = 5
_CLOSE = 4
_WATCHING = 4
"""An enemy who has not shown himself for longer is not waited for."""
_COVERING_PULSES = 3


class Advance:
    def __init__(self, scene: Scene, danger: Danger, men: Sequence[Man], goal: Goal) -> None:
        self.scene, self.danger, self.men, self.goal = scene, danger, men, goal
        self.place = scene.extent(goal)
        direct = Ways(scene.map, scene.pace, self.place)
        times = sorted(direct.steps.get(man.at, 0) / scene.run_hexes(man) for man in men)
        needed = times[min(len(times), goal.men) - 1]
        burdened = any(man.person.carrying for man in men)
        self.slack = scene.pulses_left - _MARGIN - 1.5 * (times[-1] if burdened else needed)
        """The pulses that can be spent on anything but getting there."""
        self._toll = _TOLL if self.slack > 0 else _TOLL / 5
        self.ways = self._together(Ways(scene.map, scene.pace, self.place, self.toll))
        self.taken = {friend.id: friend.bound for friend in scene.friends}
        self._stalked = bool(scene.enemies) and not any(e.weapon for e in scene.enemies)

    def toll(self, spot: Hex) -> float:
        return self._toll * self.danger[spot]

    def _together(self, ways: Ways) -> Ways:
        """All keep near the leader's route, unless their own is much better."""
        scene, start = self.scene, (self.scene.me or self.men[0]).at
        lane = {near for spot in (start, *ways.back_from(start)) for near in disc(spot, 1)}
        return Ways(
            scene.map, scene.pace, self.place, lambda s: self.toll(s) + (0 if s in lane else 1)
        )

    def orders(self, busy: Orders) -> Orders:
        """For those who are not `busy`."""
        free = [man for man in self.men if man.in_touch and man.id not in busy]
        orders: Orders = {m.id: o for m in free if (o := self._at_close_quarters(m))}
        free = [man for man in free if man.id not in orders]
        going = [man for man in free if man.at not in self.place and self._is_halted(man)]
        ready = self._gathered(free, [man for man in going if not self._is_ahead(man)])
        covered = self._cover_the_crossing(free, ready, orders)
        ready = [man for man in ready if man.id not in orders]
        ready = [m for m in ready if covered or not self._watcher(m) or self._is_exposed(m)]
        points = self.scene.view.desk.points - sum(map(bool, (*busy.values(), *orders.values())))
        if sum(not man.is_me for man in ready) > points and self.slack > 0:
            # The leader does not leave behind those whom he has no points to bring along.
            ready = [m for m in ready if self._is_exposed(m) or not (m.is_me or self._watcher(m))]
        for man in sorted(ready, key=lambda man: (self._to_go(man), man.is_me)):
            orders[man.id] = self._bound(man)
        for man in free:
            if man.is_me and man.id not in orders and (errand := self._fetch(man)):
                orders[man.id] = errand
            elif man.id not in orders and not man.moving and man.is_to(Verb.FIRE):
                orders[man.id] = Order((Step(Verb.COVER, self._look(man.at)),), Urgency.SPARE)
        return orders

    def _gathered(self, free: Sequence[Man], ready: list[Man]) -> list[Man]:
        """A gap is crossed by all at once, since a watcher has time for only one of them."""
        if self.slack <= 0 or self.scene.dark or not self.scene.doctrine.drilled:
            return ready
        at_a_gap = [m for m in ready if not all(map(self._is_safe, self._stretch(m)))]
        closing = [m for m in free if m not in at_a_gap and (m in ready or m.is_to(Verb.RUN))]

        def waits(man: Man) -> bool:
            near = (m for m in closing if distance(m.at, man.at) <= _CLOSE and self._is_safe(m.at))
            return self._is_safe(man.at) and any(self._to_go(m) >= self._to_go(man) for m in near)

        return [man for man in ready if man not in at_a_gap or not waits(man)]

    def _is_safe(self, spot: Hex) -> bool:
        return (self.danger.upright[spot] if self.scene.dark else self.danger[spot]) < _SAFE

    def _overlooking(self, spot: Hex) -> list[Hex]:
        """The cover from which the next gap on the way could be watched."""
        ground, way = self.scene.map, self.ways.back_from(spot)
        gap = [each for each in way[: 3 * _CLOSE] if not self._is_safe(each)][:2]
        seen = [sightlines(ground, each) for each in gap]
        return [
            post
            for post in posts(ground)
            if any(post in s and s[post].ducks and s[post].hexes > _CLOSE for s in seen)
        ]

    def _to_go(self, man: Man) -> int:
        return self.ways.steps.get(man.at, 0)

    def _is_exposed(self, man: Man) -> bool:
        danger = self.danger.prone if man.person.stance == "prone" else self.danger.upright
        return danger[man.at] > 0.2

    def _is_halted(self, man: Man) -> bool:
        """Whether he needs a new order: he stands still, heads into fire, or is too slow."""
        if not man.moving or man.is_to(Verb.FIRE):
            return True
        if man.is_to(Verb.CRAWL) or (man.is_to(Verb.WALK) and not man.person.carrying):
            way = self.ways.back_from(man.at)
            if self.slack <= 0 or (man.is_to(Verb.WALK) and self._gait(man, way) == Verb.RUN):
                return True
        known = self.danger.prone[man.bound]
        return known > _RISKY and man.bound not in self.place and distance(man.at, man.bound) > 1

    def _is_ahead(self, man: Man) -> bool:
        """The leader waits for the last man, and the others for the leader."""
        scene, me = self.scene, self.scene.me
        if self.slack <= 0 or self._is_exposed(man) or me is None or me not in self.men:
            return False
        ahead = _AHEAD // 2 if scene.dark or self._stalked else _AHEAD
        if not man.is_me:
            return self._to_go(me) - self._to_go(man) > ahead and not me.is_to(Verb.FIRE)
        near = [m for m in self.men if m.in_touch and not m.is_me and not m.is_to(Verb.FIRE)]
        return any(
            self._to_go(other) - self._to_go(man) > ahead or other.is_to(Verb.AID, Verb.LIFT)
            for other in near
        )

    def _at_close_quarters(self, man: Man) -> Order | None:
        """An enemy in the place must be put out of it, and one who is upon us must be faced."""
        scene = self.scene
        for enemy in scene.enemies:
            gap, within = distance(man.at, enemy.at), enemy.at in self.place
            if self._must_aim_at_beast(man, enemy):
                return Order((Step(Verb.COVER, enemy.at),), Urgency.FIGHT)
            if enemy.gone or man.person.carrying or not (within or gap <= _CLOSE):
                continue
            shot = man.weapon and hit_chance(scene, man.weapon, gap)
            if enemy.seen and shot and fire_line(scene.ground, man.at, enemy.at):
                if gap <= _CLOSE and (within or self.slack > 0):
                    if man.is_to(Verb.RUN, Verb.CRAWL) and (within or not enemy.weapon):
                        return Order((Step(Verb.COVER, enemy.at),), Urgency.FIGHT)
                    if not man.moving:
                        return Order(man.steps or (Step(Verb.COVER, enemy.at),), Urgency.SPARE)
            elif within and man.at in self.place and not man.moving and gap:
                return Order((Step(Verb.WALK if shot else Verb.CHARGE, enemy.at),), Urgency.FIGHT)
        return None

    def _must_aim_at_beast(self, man: Man, enemy: Enemy) -> bool:
        """Whether to aim at an unarmed beast. Everyone does, while it is near and in sight."""
        near = enemy.seen and enemy.beast and distance(man.at, enemy.at) <= 2 * self.scene.earshot
        free = man.weapon is not None and not man.person.carrying and self.slack > 0
        wanted = near and free and not enemy.weapon
        return wanted and fire_line(self.scene.ground, man.at, enemy.at) is not None

    def _stretch(self, man: Man) -> list[Hex]:
        """His next bound: to the last safe hex before danger, or else to the first beyond it."""
        scene, way = self.scene, self.ways.back_from(man.at)
        if self.slack <= 0 or not way:
            return way
        reach = _CLOSE if scene.dark else 2 * scene.run_hexes(man)
        times = accumulate(stride(scene.map, scene.pace, spot) for spot in way)
        halt, crossed, over = None, False, False
        for number, (spot, time) in enumerate(zip(way, times, strict=True), start=1):
            safe = self._is_safe(spot)
            if halt and (time > reach or (not safe and (over or halt > 2))):
                break
            crossed |= not safe
            hides = time > reach and self.danger.prone[spot] < _SAFE
            if (safe or hides) and can_stop(scene.map, spot):
                halt, over = number, crossed
        return way[:halt]

    def _watcher(self, man: Man) -> Enemy | None:
        """The enemy who most threatens his next bound, if it is much."""
        way = self._stretch(man)
        if self._gait(man, way) == Verb.CRAWL:
            return None
        threats = {
            enemy: max((seen.get(spot, 0) for spot in way), default=0)
            for enemy, seen in self.danger.by_enemy.items()
            if enemy.age <= _WATCHING
        }
        worst = max(threats, key=lambda enemy: threats[enemy], default=None)
        return worst if worst and threats[worst] > _RISKY else None

    def _cover_the_crossing(
        self, free: Sequence[Man], ready: Sequence[Man], orders: Orders
    ) -> bool:
        """Orders covering fire on whoever watches the way. True when the rest may cross."""
        scene = self.scene
        if not scene.doctrine.drilled or self.slack <= 0:
            return True
        armed = [m for m in free if m.weapon and not m.person.carrying and m.at not in self.place]
        guns = sorted(armed, key=lambda man: -(man.weapon.suppression if man.weapon else 0))
        spare = max(1, min(len(self.men) - self.goal.men, 3 if scene.doctrine.cunning else 2))
        guns = [man for man in guns if not man.is_me][:spare]
        crossing = [m for m in free if m not in guns and (m in ready or m.moving)]
        if all(man.is_me or man in guns or man.bound in self.place for man in self.men):
            # The guns are the last, and must not be left behind for the leader's sake.
            crossing = [man for man in crossing if not man.is_me]
        watchers = list(dict.fromkeys(filter(None, map(self._watcher, crossing))))
        settled = True
        for number, man in enumerate(guns if watchers else ()):
            enemy = next((e for e in watchers if is_covering(scene, man, e)), None)
            if enemy:
                orders[man.id] = None
                late = scene.age(man.unit.told_at or man.unit.reported) > _COVERING_PULSES
                settled &= bool(number) or late or not (man.moving or man.person.reloading)
                continue
            others = {spot for who, spot in self.taken.items() if who != man.id}
            for enemy in sorted(watchers, key=lambda e: watchers.index(e) != number):
                if found := covering_fire(scene, self.danger, man, enemy, others):
                    self.taken[man.id], orders[man.id] = found
                    settled &= bool(number)
                    break
        return settled

    def _gait(self, man: Man, way: Sequence[Hex]) -> Verb:
        """One who walks can fire, which is what counts in the dark or against claws."""
        scene, danger = self.scene, self.danger
        if man.person.carrying:
            return Verb.WALK
        exposed = [spot for spot in way if danger.upright[spot] > _SAFE]
        if self._stalked or (scene.dark and not exposed):
            walking = self._to_go(man) / max(1, scene.map.hexes(man.kind.marching.open))
            return Verb.WALK if walking + _MARGIN < scene.pulses_left and man.weapon else Verb.RUN
        hidden = exposed and all(danger.prone[spot] < _SAFE / 2 for spot in exposed)
        short = len(way) <= _LONGEST_CRAWL and self.slack > 2 * len(way)
        return Verb.CRAWL if scene.doctrine.cunning and hidden and short else Verb.RUN

    def _bound(self, man: Man) -> Order | None:
        scene, way = self.scene, self._stretch(man)
        if not way:
            return None
        gait, stop = self._gait(man, way), self._stopping_place(man, way[-1])
        if stop in way:
            way = way[: way.index(stop) + 1]
        else:
            way += Ways(scene.map, scene.pace, way[-1:], self.toll, within=6).way_to(stop)
        self.taken[man.id] = stop
        if man.is_to(gait) and man.bound == stop:
            return None
        return Order((*legs(scene, man, way, gait, self.toll), *self._on_arrival(man, stop)))

    def _stopping_place(self, man: Man, end: Hex) -> Hex:
        """A hex of his own there, out of his friends' line of fire."""
        scene = self.scene
        others = {spot for who, spot in self.taken.items() if who != man.id}
        enemy, masked = scene.nearest_enemy(end), set[Hex]()
        for spot in others:
            if enemy and (line := fire_line(scene.ground, spot, enemy.at)):
                masked.update(line.between)
        gunner = man.weapon is not None and man.weapon.suppression > 1 and not man.is_me
        near = nearby(scene.map, scene.pace, end, 3 if gunner else 2)
        inside = end in self.place
        onward = (s for s in near if self.ways.cost.get(s, 1e9) < self.ways.cost[man.at])
        spots = (s for s in onward if s not in others and can_stop(scene.map, s))
        windows, feared = posts(scene.map), self._overlooking(end) if gunner else []

        def cost(spot: Hex) -> tuple[bool, float]:
            short = max(0, self.ways.steps.get(spot, 99) - self.ways.steps[end])
            worth = 3 * self.toll(spot) + near[spot] + short / 2 + (2 if spot in masked else 0)
            if spot in windows:
                worth += -7 if any(post in sightlines(scene.map, spot) for post in feared) else 1
            return inside and spot not in self.place, worth

        return min(spots, key=cost, default=end)

    def _on_arrival(self, man: Man, spot: Hex) -> Steps:
        """He lies down if that hides him, and otherwise watches."""
        danger = self.danger
        if man.person.carrying or self._stalked or self.scene.dark:
            return ()
        if danger.upright[spot] > _SAFE > danger.prone[spot]:
            return (Step(Verb.PRONE),)
        return (Step(Verb.CROUCH), Step(Verb.COVER, self._look(spot)))

    def _look(self, spot: Hex) -> Hex:
        """At an enemy who can be seen from there, or else at cover that might hold one."""
        scene, way = self.scene, self.ways.back_from(spot)
        seen, ahead = sightlines(scene.map, spot), way[: 2 * _CLOSE][-1] if way else self.goal.at
        known = [enemy.at for enemy in scene.enemies if enemy.at in seen]
        likely = [post for post in self._overlooking(spot) if post in seen]
        return min(known or likely, key=lambda each: distance(each, ahead), default=ahead)

    def _fetch(self, me: Man) -> Order | None:
        """Once he is there, the leader goes back within earshot of anyone who is still needed."""
        coming = [m for m in self.scene.friends if m.in_touch or m.bound in self.place]
        left = [man for man in self.men if man not in coming]
        there = sum(unit.at in self.place for unit in self.scene.fallen)
        if not left or len(coming) + there >= self.goal.men or me.moving or me.at not in self.place:
            return None
        man, ways = min(left, key=self._to_go), ways_from(self.scene, me, self.toll)
        near = [spot for spot in ways.cost if distance(spot, man.at) < self.scene.earshot]
        spot = min(near, key=lambda spot: ways.cost[spot] + 3 * self.toll(spot), default=me.at)
        steps = legs(self.scene, me, ways.way_to(spot), Verb.RUN, self.toll)
        return Order((*me.unburdening, *steps)) if steps else None
