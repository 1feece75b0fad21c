"""A beast: it stalks, springs from near, and draws off to come again."""

from kriegsspiel_client.opponent.skirmish.approaches import approaches, ways_to
from kriegsspiel_client.opponent.skirmish.assessment import Enemy, Man, Scene
from kriegsspiel_client.opponent.skirmish.danger import hit_chance, is_visible
from kriegsspiel_client.opponent.skirmish.map_analysis import can_stop, sightlines
from kriegsspiel_client.opponent.skirmish.orders import Order, Steps, Urgency
from kriegsspiel_client.opponent.skirmish.routes import Ways, legs, ways_from
from kriegsspiel_client.opponent.skirmish.search import search
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line
from kriegsspiel_shared.states import UnitNote, UnitState
from kriegsspiel_shared.typed_orders import Step, Verb

_TOLL = 10
_FRESH = 3
_OUT_OF_REACH = 6
"""Hexes from the nearest man, for a beast that has drawn off."""
_LURKING = 4
"""And for one that lies in wait."""
_LAST_CHANCE = 16
"""With the prey so few steps from its goal, there is no more time to choose."""
_ODDS = 0.5
"""The most hits that it will risk in a charge, at first."""


class Hunt:
    def __init__(self, scene: Scene, beast: Man) -> None:
        self.scene, self.beast = scene, beast
        known = [enemy for enemy in scene.enemies if enemy.age <= _FRESH and not enemy.gone]
        self.prey = [enemy for enemy in known if enemy.seen] or known
        self.kill = self._kill()
        if kill := self.kill:
            self.prey = [each for each in self.prey if distance(each.at, kill) <= _OUT_OF_REACH]

    def _kill(self) -> Hex | None:
        """Where a man lies whom the rest need for their goal. They must come back for him."""
        scene, goal = self.scene, self.scene.barred
        if goal is None or not scene.doctrine.drilled or len(self.prey) >= goal.men:
            return None
        down = (each.at for each in scene.view.picture.contacts if each.state == UnitState.DOWN)
        left = (spot for spot in down if distance(spot, goal.at) > goal.hexes)
        return max(left, key=lambda spot: distance(spot, goal.at), default=None)

    def toll(self, spot: Hex) -> float:
        return _TOLL * sum(self._fire_on(spot, enemy) for enemy in self.prey)

    def _sees(self, enemy: Enemy, spot: Hex, *, low: bool = False) -> bool:
        line = sightlines(self.scene.map, enemy.at).get(spot)
        return line is not None and is_visible(self.scene, spot, line.hexes, low=low)

    def _fire_on(self, spot: Hex, enemy: Enemy) -> float:
        gap = distance(spot, enemy.at)
        if enemy.weapon is None or not self._sees(enemy, spot):
            return 0
        alertness = 1 if gap <= 1 or enemy.faces(spot) else 0.2
        return hit_chance(self.scene, enemy.weapon, gap) * alertness

    def order(self) -> Order | None:
        scene, beast = self.scene, self.beast
        ways = ways_from(scene, beast, self.toll)
        if not self.prey and self.kill and not beast.is_to(Verb.CHARGE):
            return None if beast.moving else self._lie_near(ways, self.kill, self.kill)
        if not self.prey:
            return None if beast.moving else self._wait(ways)
        gap = min(distance(beast.at, enemy.at) for enemy in self.prey)
        if beast.is_to(Verb.CHARGE) and gap <= _LURKING:
            return None
        if not scene.doctrine.drilled:
            return self._spring(ways, bold=True) or self._stalk(ways)
        drawing_off = beast.moving and UnitNote.IN_ACTION in beast.unit.note_codes
        if drawing_off and gap <= 2 and beast.bound != beast.at and not self._is_late():
            return None
        found = any(self._sees(enemy, beast.at, low=True) for enemy in self.prey)
        spring = None
        if not (drawing_off and gap < _LURKING) or self._is_late():
            spring = self._spring(ways, bold=self._is_late() or (found and gap <= 2))
        return spring or self._stalk(ways)

    def _is_late(self) -> bool:
        scene, goal = self.scene, self.scene.barred
        if goal is None:
            return scene.pulses_left < _LAST_CHANCE
        steps = ways_to(scene.map, scene.pace, goal.at).steps
        return any(steps.get(enemy.at, 999) <= _LAST_CHANCE for enemy in self.prey)

    def _spring(self, ways: Ways, *, bold: bool) -> Order | None:
        """At the man whom it can reach in one rush under the fewest guns."""
        scene, beast, risks = self.scene, self.beast, {}
        for enemy in (each for each in self.prey if each.seen):
            for spot in scene.map.around(enemy.at):
                if ways.steps.get(spot, 999) < scene.run_hexes(beast):
                    way = ways.way_to(spot) or [spot]
                    guns = sum(max(self._fire_on(s, other) for s in way) for other in self.prey)
                    watching = 0.2 if enemy.faces(spot) else 0
                    risks[enemy, spot] = guns + watching + ways.steps[spot] / 50
        if not risks:
            return None
        enemy, spot = min(risks, key=lambda each: risks[each])
        if not bold and risks[enemy, spot] > _ODDS + self._impatience():
            return None
        going = legs(scene, beast, ways.way_to(spot), Verb.RUN, self.toll)[:-1]
        away = self._draw_off(spot) if scene.doctrine.drilled else ()
        return Order((*going, Step(Verb.CHARGE, unit=enemy.contact.id), *away), Urgency.FIGHT)

    def _impatience(self) -> float:
        """It grows as the game goes on, and is great if the prey is making off fast."""
        return self.scene.view.status.turn / 10 + (1 if self._is_fleeing() else 0)

    def _is_fleeing(self) -> bool:
        """Men who are far apart are probably running."""
        spots = [enemy.at for enemy in self.prey]
        return any(distance(a, b) > _OUT_OF_REACH for a in spots for b in spots)

    def _draw_off(self, start: Hex) -> Steps:
        scene, beast = self.scene, self.beast
        barred = {enemy.at for enemy in self.prey}
        reach, goal = scene.run_hexes(beast), scene.barred
        ahead = ways_to(scene.map, scene.pace, goal.at).steps if goal else {}
        ways = Ways(scene.map, beast.kind.marching, [start], self.toll, barred=barred, within=reach)

        def cost(spot: Hex) -> float:
            gap = min(distance(spot, enemy.at) for enemy in self.prey)
            near = 2 * max(0, _OUT_OF_REACH - 1 - gap)
            return ways.cost[spot] / 4 + near + self._bareness(spot) + ahead.get(spot, 0) / 2

        lair = min((spot for spot in ways.cost if can_stop(scene.ground, spot)), key=cost)
        return Step(Verb.RUN, lair), Step(Verb.CROUCH), Step(Verb.FACE, start)

    def _bareness(self, spot: Hex) -> float:
        seen = sum(self._sees(enemy, spot, low=True) for enemy in self.prey)
        return 10 * seen + (0 if self.scene.map.at(spot).conceals else 3)

    def _stalk(self, ways: Ways) -> Order | None:
        """To a hiding place beside where the prey will soon be, from which it can be watched."""
        scene, beast, goal = self.scene, self.beast, self.scene.barred
        quarry = min(self.prey, key=lambda enemy: distance(beast.at, enemy.at)).at
        onward = ways_to(scene.map, scene.pace, goal.at).back_from(quarry) if goal else []
        track = [quarry, *onward[: _LURKING - 1]]

        def cost(spot: Hex) -> float:
            gap = min(distance(spot, each) for each in (*track, *(e.at for e in self.prey)))
            blind = fire_line(scene.ground, spot, quarry) is None
            off = 2 * abs(gap - _LURKING) + distance(spot, track[-1]) / 2
            return off + self._bareness(spot) + (6 if blind else 0) + ways.cost[spot] / 5

        near = (s for s in ways.cost if distance(s, quarry) <= 2 * _OUT_OF_REACH)
        lair = min((s for s in near if can_stop(scene.ground, s)), key=cost, default=beast.at)
        serves = beast.bound in ways.cost and cost(beast.bound) <= cost(lair) + 2
        if serves and (beast.moving or any(enemy.seen for enemy in self.prey)):
            return None
        return self._lie_up(ways, lair, quarry)

    def _lie_near(self, ways: Ways, centre: Hex, watched: Hex) -> Order | None:
        """To a hiding place near one hex, from which it can see another."""

        def cost(spot: Hex) -> float:
            blind = fire_line(self.scene.ground, spot, watched) is None
            off = abs(distance(spot, centre) - _LURKING)
            return off + self._bareness(spot) + (4 if blind else 0)

        near = (spot for spot in ways.cost if distance(spot, centre) <= _OUT_OF_REACH)
        lair = min(near, key=lambda spot: cost(spot) + ways.cost[spot] / 10, default=self.beast.at)
        return None if cost(self.beast.at) <= cost(lair) + 1 else self._lie_up(ways, lair, watched)

    def _lie_up(self, ways: Ways, lair: Hex, watching: Hex) -> Order:
        going = legs(self.scene, self.beast, ways.way_to(lair), Verb.RUN, self.toll)
        return Order((*going, Step(Verb.CROUCH), Step(Verb.FACE, watching)))

    def _wait(self, ways: Ways) -> Order | None:
        """With no prey in sight, it hides beside the way that they must take."""
        scene, beast, goal = self.scene, self.beast, self.scene.barred
        if goal is None:
            return search(scene, beast)
        approach = approaches(scene, goal.at)[0]
        gone = approach.age if scene.enemies else 2 * scene.view.status.turn
        ahead = _LURKING if scene.enemies else 2 * _LURKING
        number = max(0, min(len(approach.way) - _LURKING, int(2 * gone) + ahead))
        spot, watching = approach.way[number], approach.way[max(0, number - _LURKING)]
        return self._lie_near(ways, spot, watching)
