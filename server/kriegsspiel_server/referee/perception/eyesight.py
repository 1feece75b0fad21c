"""What can be seen from where, in the light, weather and smoke of one moment."""

from collections.abc import Iterable
from functools import lru_cache

from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.sight import sight_line


def is_dark(pulse: Pulse) -> bool:
    return pulse.setup.theatre.is_dark(pulse.world.clock)


class Eyesight:
    def __init__(self, pulse: Pulse) -> None:
        self._ground, self._rules = pulse.ground, pulse.rules.sight
        self._smoke = {*pulse.world.smoke, *pulse.fired.values()}
        limits = [self._rules.weather_metres.get(pulse.world.weather)]
        if is_dark(pulse):
            limits.append(self._rules.night_metres)
        self.limit = min((limit for limit in limits if limit), default=None)
        self._furthest = self._rules.reach(9, self.limit)

    def sees_ground(self, eye: Hex, spot: Hex) -> bool:
        return self.best_look((eye,), spot, into=False) is not None

    def sees_into(self, eye: Hex, spot: Hex) -> bool:
        """Whether troops there would be seen. Firing gives away those in woods and towns."""
        return self.best_look((eye,), spot) is not None

    def best_look(self, eyes: Iterable[Hex], spot: Hex, *, into: bool = True) -> int | None:
        """The metres from the nearest eye that can see into a hex."""
        ground, rules, limit = self._ground, self._rules, self._furthest
        if into and spot not in self._smoke and ground.at(spot).conceals:
            limit = min(limit, rules.concealed_metres)
        for steps, eye in sorted([(distance(eye, spot), eye) for eye in eyes]):
            metres = steps * ground.hex_metres
            if steps > 1 and metres > limit:
                return None
            if steps > 1 and metres > rules.reach(ground.level(eye), None):
                continue
            line = _line(ground, eye, spot)
            if line is not None and (metres <= rules.smoke_metres or self._smoke.isdisjoint(line)):
                return metres
        return None

    def horizon(self, eyes: Iterable[Hex]) -> int:
        """The metres beyond which none of them sees anything."""
        highest = max(map(self._ground.level, eyes))
        return max(self._ground.hex_metres, self._rules.reach(highest, self.limit))


_line = lru_cache(maxsize=1 << 15)(sight_line)
