"""The day's march, the length of a column, and what a forced march costs."""

from collections import Counter
from collections.abc import Sequence

from kriegsspiel_server.conduct.battle.intent import Intent
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Tallied, Traffic
from kriegsspiel_server.referee.battle.movement import MarchLimits
from kriegsspiel_server.referee.perception.eyesight import is_dark
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.watches import HOUR
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import PULSE


class DaysMarchLimits(MarchLimits):
    needs_escort = True

    def __init__(self, pulse: Pulse) -> None:
        self._pulse, self._rules = pulse, pulse.rules.for_campaign.march
        self._marched: Counter[UnitId] = Counter()
        self._filled: Counter[Hex] = Counter()
        """The ticks for which columns take up each hex of road."""
        self.weather_pace = pulse.rules.for_campaign.weathers[pulse.world.weather].pace

    def must_rest(self, unit: Unit, intent: Intent) -> bool:
        pulse = self._pulse
        if not pulse.kind(unit).troops:
            return False
        rules, marched = self._rules, unit.wear.marched + self._seconds(unit)
        if marched < rules.usual_seconds and not is_dark(pulse):
            return False
        return marched >= rules.forced_seconds or not self._is_driven(unit, intent)

    def _is_driven(self, unit: Unit, intent: Intent) -> bool:
        """By its orders, or by an enemy whom its leader knows to be at hand."""
        pulse, leader = self._pulse, self._pulse.leader_of(unit)
        own = unit.duty is not None and bool(unit.duty.tasks)
        if any(duty and duty.manner.forced for duty in (unit.duty, None if own else leader.duty)):
            return True
        if not (intent.retiring or (intent.aim.target and not is_dark(pulse))):
            return False
        near = self._rules.pressed_metres
        enemies = pulse.outlook(leader.id).enemies
        return any(pulse.ground.metres(unit.at, enemy.at) <= near for enemy in enemies)

    def road_is_full(self, unit: Unit, way: Sequence[Hex]) -> bool:
        """A road passes only so much column in a pulse, but it always takes the first."""
        return any(
            self._filled[spot] and self._filled[spot] + self._passing(unit) > PULSE for spot in way
        )

    def _passing(self, unit: Unit) -> int:
        kind = self._pulse.kind(unit)
        return unit.strength * kind.column_metres * PULSE // 1000 // kind.marching.road

    def note(self, unit: Unit, way: Sequence[Hex], ticks: int) -> None:
        if self._pulse.kind(unit).troops:
            self._marched[unit.id] += ticks
            for spot in way:
                self._filled[spot] += self._passing(unit) if self._pulse.ground.at(spot).road else 0

    def _seconds(self, unit: Unit) -> int:
        return self._marched[unit.id] * self._pulse.rules.pulse_seconds // PULSE

    def take_their_toll(self) -> None:
        for unit in (self._pulse.units[each] for each in self._marched):
            self._take_toll(unit, self._seconds(unit))

    def _take_toll(self, unit: Unit, seconds: int) -> None:
        """The first hour beyond the usual day's march is free, so that a step can be finished."""
        pulse, rules, wear = self._pulse, self._rules, unit.wear
        beyond = wear.marched + seconds - rules.usual_seconds - HOUR
        beyond = seconds if is_dark(pulse) else max(0, min(seconds, beyond))
        men = min(
            unit.strength - 1,
            unit.strength * rules.stragglers_per_thousand * beyond // HOUR // 1000,
        )
        unit = unit.with_wear(
            marched=wear.marched + seconds,
            driven=wear.driven or beyond > 0,
            stragglers=wear.stragglers + men,
        )
        if beyond:
            unit = unit.with_troops(fatigue=unit.troops.fatigue + rules.fatigue)
        unit = pulse.put(evolve(unit, strength=unit.strength - men))
        if men:
            pulse.note(unit, Tallied(unit.id, unit.at, Traffic.FELL_OUT, men))


def a_new_day(pulse: Pulse) -> None:
    """Stragglers come up with troops who have been fed, and have not been driven."""
    share = pulse.rules.for_campaign.march.rejoin_share
    for unit in pulse.on_field():
        wear = unit.wear
        rested = pulse.kind(unit).troops and not (wear.driven or wear.hungry or unit.broken)
        men = -(-unit.stragglers * share // 100) if rested else 0
        unit = unit.with_wear(marched=0, driven=False, stragglers=unit.stragglers - men)
        unit = pulse.put(evolve(unit, strength=unit.strength + men))
        if men:
            pulse.note(unit, Tallied(unit.id, unit.at, Traffic.CAME_UP, men))
