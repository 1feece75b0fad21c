"""What cavalry patrols find, and the screens that turn them back."""

from kriegsspiel_server.model.orders import Scout, Screen
from kriegsspiel_server.referee.perception.eyesight import is_dark
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex


class Patrols:
    """Those of one leader's cavalry. They ride only by day."""

    def __init__(self, pulse: Pulse, party: list[Unit]) -> None:
        self._pulse = pulse
        self._horse = [] if is_dark(pulse) else list(filter(self._is_horse, party))
        self._screens = [
            unit
            for unit in (pulse.on_field() if self._horse else ())
            if self._is_horse(unit) and not pulse.are_friends(unit, party[0])
        ]

    def _is_horse(self, unit: Unit) -> bool:
        kind = self._pulse.kind(unit)
        return kind.troops and kind.mounted and not unit.broken

    def _is_told_to(self, unit: Unit, task: type) -> bool:
        duty = unit.duty if unit.duty and unit.duty.tasks else self._pulse.leader_of(unit).duty
        return duty is not None and isinstance(duty.task, task)

    @property
    def furthest_metres(self) -> int:
        rules = self._pulse.rules.for_campaign.patrols if self._horse else None
        return max(rules.metres, rules.scouting_metres) if rules else 0

    def reach(self, spot: Hex) -> bool:
        return any(self._gets_to(unit, spot) for unit in self._horse)

    def _gets_to(self, horse: Unit, spot: Hex) -> bool:
        rules, metres = self._pulse.rules.for_campaign.patrols, self._pulse.ground.metres
        way = metres(horse.at, spot)
        if way > (rules.scouting_metres if self._is_told_to(horse, Scout) else rules.metres):
            return False
        return not any(
            (out := metres(horse.at, screen.at)) < way
            and out + metres(screen.at, spot) - way
            <= (rules.screening_metres if self._is_told_to(screen, Screen) else rules.screen_metres)
            for screen in self._screens
        )
