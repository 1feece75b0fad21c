"""What a leader could have seen in a pulse, from anywhere that he or his men stood in it."""

from functools import lru_cache

from kriegsspiel_server.model import events
from kriegsspiel_server.rules.estimates import estimate
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line
from kriegsspiel_shared.geometry.sight import sight_line


class Sight:
    def __init__(self, history):
        self.history, self.ground, self.rules = history, history.ground, history.rules
        self.party = lru_cache(None)(self._party)
        self.metres = lru_cache(None)(self._metres)
        self.enemies = lru_cache(None)(self._enemies)
        self._line = lru_cache(None)(lambda eye, spot: sight_line(self.ground, eye, spot))

    def _party(self, leader, step):
        """Himself, and those who were near enough at some moment to tell him what they saw."""
        me = step.units[leader]
        if me.person:
            return {unit.id for unit in step.units.values() if unit.side == me.side}
        radius = max(self._radius(each) for each in step.states(leader))
        return {leader} | {
            unit
            for unit in step.units
            if any(each.leader == leader and not each.leads for each in step.states(unit))
            and min(distance(a, b) for a in step.trails[unit] for b in step.trails[leader])
            <= radius
        }

    def is_surely_with(self, leader, step, unit):
        """Whether he must have known what the pulse cost a unit."""
        radius = min(self._radius(each) for each in step.states(leader))
        his = all(each.leader == leader and not each.leads for each in step.states(unit))
        apart = max(distance(a, b) for a in step.trails[unit] for b in step.trails[leader])
        if unit == leader and not all(each.leads for each in step.states(unit)):
            # What befalls a garrison near its own leader is for him to report.
            return not any(
                unit in self.party(each.leader or unit, step) for each in step.states(unit)
            )
        return unit == leader or (his and apart <= radius and step.units[leader].present)

    def _radius(self, leader):
        return self.rules.command.leader_radius_hexes(leader.command.rating, self.ground)

    def _metres(self, leader, step, spot):
        """From how near he could have seen into a hex, or None. Smoke is not counted."""
        found = (
            self._look(step, step.units[unit], eye, spot)
            for unit in self.party(leader, step)
            if step.on_field(unit)
            for eye in step.trails[unit]
        )
        return min((each for each in found if each is not None), default=None)

    def _look(self, step, seer, eye, spot):
        ground, rules = self.ground, self.rules.sight
        metres = ground.metres(eye, spot)
        if distance(eye, spot) <= 1:
            return metres
        if seer.person:
            grounds = (game.theatre.ground for game in (step.before, step.game))
            return metres if any(fire_line(each, eye, spot) for each in grounds) else None
        patrols = seer.campaign and self.history.kind(seer).mounted and seer.full_strength
        if patrols and metres <= self.rules.for_campaign.patrols.scouting_metres:
            return min(metres, rules.arm_metres)
        if metres > max(rules.reach(ground.level(eye), each) for each in self._limits(step)):
            return None
        hidden = ground.at(spot).conceals and metres > rules.concealed_metres
        if hidden and not self._is_smoking(step, spot):
            return None
        return None if self._line(eye, spot) is None else metres

    def _limits(self, step):
        rules = self.rules.sight
        for world in (step.before.world, step.game.world):
            night = self.history.theatre.is_dark(world.clock) and rules.night_metres
            yield min(filter(None, (night, rules.weather_metres.get(world.weather))), default=None)

    def _is_smoking(self, step, spot):
        fired = any(spot in step.trails[shot.unit] for shot in step.of(events.Fired))
        return fired or spot in step.before.world.smoke

    def _enemies(self, leader, step):
        camp = self.history.theatre.camps[step.units[leader].side]
        return [u for u in step.units if step.units[u].side not in camp and step.on_field(u)]

    def estimates(self, leader, step, enemy):
        """What he could have taken its size for, with the dice that were rolled for him."""
        if (roll := self.history.estimate_rolls.get((leader, enemy))) is None:
            return set()
        guns = self.history.kind(step.units[enemy]).serves_guns
        least, most = sorted(each.guns if guns else each.strength for each in step.states(enemy))
        sizes = {*range(least, most, 1 if guns else 20), most}
        rules = self.rules.sight
        return {estimate(rules, size, roll, close=close) for size in sizes for close in (0, 1)}
