"""What one person can see of another: by his facing, their stances, cover and the light."""

from collections.abc import Iterable

from kriegsspiel_server.model.news import Appearance
from kriegsspiel_server.referee.perception.eyesight import is_dark
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, distance, in_front
from kriegsspiel_shared.geometry.lines_of_fire import fire_line, lit
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.rulebook.skirmish import Posture


class Sight:
    def __init__(self, pulse: Pulse) -> None:
        self._pulse, self._rules, self._night = pulse, pulse.rules.sight, is_dark(pulse)
        self._weather = self._rules.weather_metres.get(pulse.world.weather)

    def is_unlit(self, spot: Hex) -> bool:
        return self._night and spot not in lit(self._pulse.ground)

    def sees(self, eye: Unit, other: Unit) -> bool:
        return self.sees_into(eye, other.at, other.body.posture, other.body.betrayed > 0)

    def sees_into(self, eye: Unit, spot: Hex, posture: Posture, firing: bool = False) -> bool:
        """Whether he would see someone there. The next hex he is aware of all round."""
        ground, rules = self._pulse.ground, self._rules
        if (hexes := distance(eye.at, spot)) <= 1:
            return True
        if not in_front(eye.at, eye.facing, spot):
            return False
        limit, terrain = self._weather or rules.troops_metres, ground.at(spot)
        if not firing and terrain.conceals and not (terrain.low and posture is Posture.STANDING):
            limit = rules.concealed_metres
        elif not firing and self.is_unlit(spot):
            limit = min(limit, self.night_metres(eye))
        if hexes * ground.hex_metres > limit or not (line := fire_line(ground, eye.at, spot)):
            return False
        blinded = line.near_shelter and eye.body.posture is Posture.PRONE
        return not (blinded or (line.far_shelter and posture is Posture.PRONE))

    def night_metres(self, eye: Unit) -> int:
        body = self._pulse.kind(eye).body
        return max(self._rules.night_metres, body.night_metres if body else 0)

    def limit(self, eyes: Iterable[Unit]) -> int | None:
        """How far unlit ground can be seen, if it is less than on a clear day."""
        dark = max(map(self.night_metres, eyes), default=0) if self._night else None
        return min(filter(None, (self._weather, dark)), default=None)

    def best_look(self, eyes: Iterable[Unit], other: Unit) -> int | None:
        ground = self._pulse.ground
        seers = (eye for eye in eyes if self.sees(eye, other))
        return min((ground.metres(eye.at, other.at) for eye in seers), default=None)

    def appearance(self, eyes: Iterable[Unit], other: Unit) -> Appearance:
        """A man with adrenaline notices few details."""
        near, ground = self._pulse.rules.for_skirmish.adrenaline.detail_metres, self._pulse.ground
        seers = [eye for eye in eyes if self.sees(eye, other)]
        morale = Morale.BROKEN if other.down else None
        if all(eye.body.adrenaline and ground.metres(eye.at, other.at) > near for eye in seers):
            return Appearance(other.side, morale=morale)
        return Appearance(
            other.side,
            other.kind,
            # Anyone can tell a tiger from a dog.
            name=other.name if self._pulse.kind(other).beast else None,
            facing=other.facing,
            morale=morale,
            posture=other.body.posture,
            reloading=other.body.reloading > 0,
        )
