"""The ground and who stands on it, as one leader believes them to be."""

from collections.abc import Iterable, Set
from functools import cached_property

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.news import Contact, Friend, Presence
from kriegsspiel_shared.hexes import Hex, distance, neighbours
from kriegsspiel_shared.routes import PULSE, Pace, can_enter, find_route

FAR = 10_000


class Board:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.ground, self.rules = outlook.ground, outlook.rules
        self.threats = outlook.threats
        self.enemy_hexes = {contact.at for contact in outlook.enemies}
        self.claimed: set[Hex] = set()
        """Hexes already chosen for a body of troops in this plan."""

    @cached_property
    def _bodies(self) -> dict[Hex, str]:
        outlook = self.outlook
        return {
            friend.at: friend.id
            for friend in outlook.friends.values()
            if friend.presence is Presence.PRESENT
            and friend.as_of == outlook.clock
            and outlook.kind(friend).fills_hex
        }

    @cached_property
    def _delays(self) -> dict[Hex, int]:
        """Enemies delay a route and do not bar it: a held bridge is reached, not fled from."""
        beside = {spot: PULSE // 2 for threat in self.threats for spot in neighbours(threat.at)}
        return beside | dict.fromkeys(self.enemy_hexes, PULSE)

    def held_by_others(self, spot: Hex, group: Iterable[Friend]) -> bool:
        return spot in self._bodies and all(unit.id != self._bodies[spot] for unit in group)

    def free(self, spot: Hex, unit: Friend, group: Iterable[Friend]) -> bool:
        """Whether the unit could stand there, once the rest of its group has made way."""
        kind = self.outlook.kind(unit)
        if spot in self.enemy_hexes or not can_enter(self.ground, kind.marching, spot):
            return False
        return not (kind.fills_hex and (spot in self.claimed or self.held_by_others(spot, group)))

    def claim(self, spot: Hex, unit: Friend) -> Hex:
        if self.outlook.kind(unit).fills_hex:
            self.claimed.add(spot)
        return spot

    def nearest_threat(self, spot: Hex) -> Contact | None:
        return nearest(self.threats, spot)

    def gap(self, spot: Hex) -> int:
        """Hexes to the nearest enemy that can fight."""
        return min((distance(spot, threat.at) for threat in self.threats), default=FAR)

    def route(
        self, pace: Pace, start: Hex, goal: Hex, corridor: Set[Hex] | None = None
    ) -> tuple[Hex, ...]:
        return find_route(self.ground, pace, start, goal, delays=self._delays, corridor=corridor)


def nearest(contacts: Iterable[Contact], spot: Hex) -> Contact | None:
    return min(contacts, key=lambda c: (distance(spot, c.at), -c.as_of, c.at), default=None)
