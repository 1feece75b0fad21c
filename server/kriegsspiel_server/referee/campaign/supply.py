"""Food: from a depot, from wagons, from the land, and from the men's knapsacks, in that order."""

from collections.abc import Iterable, Set
from functools import cache

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId
from kriegsspiel_server.model.news import Fare, Fate, Fed
from kriegsspiel_server.referee.casualties import hazards
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.game import Foraged
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, disc

_DAY = 100
"""Food is counted in hundredths of a day."""


def depots_are_sacked(pulse: Pulse) -> None:
    for side, muster in pulse.setup.musters.items():
        for depot in muster.depots:
            raiders = [u for u in pulse.enemies_within(side, depot, 0) if not u.broken]
            if raiders and depot not in pulse.world.sacked:
                pulse.world = evolve(pulse.world, sacked=(*pulse.world.sacked, depot))
                pulse.befall(raiders[0], Fate.SACKED)


def troops_are_fed(pulse: Pulse) -> None:
    rules = pulse.rules.for_campaign.supply
    since = pulse.world.clock - rules.regrows_seconds
    foraged = {each.at: each for each in pulse.world.foraged if each.since > since}
    for side in pulse.setup.musters:
        commissary = _Commissary(pulse, side, foraged)
        troops = [unit for unit in pulse.on_field(side) if pulse.kind(unit).troops]
        # Wagons are loaded before anyone draws on them.
        for unit in sorted(troops, key=lambda unit: not pulse.kind(unit).load):
            if pulse.units[unit.id].present:
                commissary.feed(pulse.units[unit.id])
    pulse.world = evolve(pulse.world, foraged=tuple(foraged.values()))


class _Commissary:
    def __init__(self, pulse: Pulse, side: SideId, foraged: dict[Hex, Foraged]) -> None:
        self._pulse, self._side, self._foraged = pulse, side, foraged
        self._rules = pulse.rules.for_campaign.supply
        self._barred = self._in_enemy_hands()
        self._from_depots = self._served(self._depots(), self._rules.depot_metres)
        self._from_wagons = cache(lambda at: self._served([at], self._rules.wagon_metres))

    def _in_enemy_hands(self) -> Set[Hex]:
        """The hexes on or next to an enemy, unless friends stand in them."""
        pulse, camp = self._pulse, self._pulse.camps[self._side]
        able = [u for u in pulse.on_field() if pulse.kind(u).fights and not u.broken]
        near = {spot for unit in able if unit.side not in camp for spot in disc(unit.at, 1)}
        return near - {unit.at for unit in able if unit.side in camp}

    def _depots(self) -> list[Hex]:
        ground, muster = self._pulse.ground, self._pulse.setup.musters[self._side]
        if muster.depots:
            return [depot for depot in muster.depots if depot not in self._pulse.world.sacked]
        across = (ground.clamped(Hex(n, n)) for n in range(1, max(ground.columns, ground.rows) + 1))
        edge = dict.fromkeys(ground.edge(spot, muster.retreat) for spot in across)
        return [spot for spot in edge if ground.at(spot).road]

    def _served(self, stores: Iterable[Hex], metres: int) -> set[Hex]:
        """Along open roads, and then a little way across country."""
        ground = self._pulse.ground
        reached = {store for store in stores if store not in self._barred}
        for by_road, length in ((True, metres), (False, self._rules.off_road_metres)):
            ring = set(reached)
            for _ in range(ground.hexes(length)):
                ring = {
                    spot
                    for here in ring
                    for spot in ground.around(here)
                    if spot not in reached and spot not in self._barred
                    if ground.at(spot).passable and (ground.at(spot).road or not by_road)
                }
                reached |= ring
        return reached

    def feed(self, unit: Unit) -> None:
        pulse, rules, was_cut_off = self._pulse, self._rules, unit.wear.cut_off
        if unit.at in self._from_depots:
            unit = pulse.put(unit.with_wear(eaten=0, unloaded=0, cut_off=False, hungry=0))
            if was_cut_off:
                pulse.note(unit, Fed(unit.id, unit.at, Fare.DEPOT, rules.carried_days))
            return
        mouths = max(1, unit.strength * pulse.kind(unit).eats)
        wanted = -(-mouths * (unit.wear.eaten + _DAY) // _DAY)
        drawn = self._draw(unit, wanted)
        found = self._forage(unit, wanted - drawn)
        short = (wanted - drawn - found) * _DAY // mouths
        starves = short - rules.carried_days * _DAY >= _DAY // 2
        unit = pulse.units[unit.id]
        hungry = min(rules.worst_days, unit.wear.hungry + 1) if starves else 0
        eaten = min(short, rules.carried_days * _DAY)
        unit = pulse.put(unit.with_wear(eaten=eaten, cut_off=True, hungry=hungry))
        fare = Fare.WAGONS if drawn >= mouths else Fare.FORAGE if found else Fare.KNAPSACKS
        days = unit.food_days(pulse.rules)
        pulse.note(unit, Fed(unit.id, unit.at, Fare.NOTHING if starves else fare, days))
        toll = pulse.rules.hazards.hazards[rules.hazard].per_thousand
        hazards.thin_out(pulse, unit, toll * hungry, rules.hazard)

    def _draw(self, unit: Unit, wanted: int) -> int:
        pulse, drawn = self._pulse, 0
        for wagons in pulse.on_field(self._side):
            if (held := wagons.rations(pulse.rules)) and unit.at in self._from_wagons(wagons.at):
                drawn += (given := min(held, wanted - drawn))
                pulse.put(wagons.with_wear(unloaded=wagons.wear.unloaded + given))
        return drawn

    def _forage(self, unit: Unit, wanted: int) -> int:
        """Troops who are running, or have been driven, have no time for it."""
        ground, rules, found = self._pulse.ground, self._rules, 0
        for spot in () if unit.broken or unit.wear.driven else (unit.at, *ground.around(unit.at)):
            terrain = ground.at(spot)
            if spot in self._barred or terrain.difficult or not terrain.passable:
                continue
            before = self._foraged.get(spot) or Foraged(spot, 0, self._pulse.world.clock)
            crop = rules.town_rations if terrain.stronghold else rules.forage_rations
            if (taken := min(wanted - found, crop - before.rations)) > 0:
                self._foraged[spot] = evolve(before, rations=before.rations + taken)
                found += taken
        return found
