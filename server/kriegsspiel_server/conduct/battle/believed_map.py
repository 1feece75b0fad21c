"""The ground and who stands on it, as one leader believes them to be."""

from collections.abc import Iterable, Iterator, Set
from copy import copy
from functools import cached_property

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.news import Contact, Friend, Presence
from kriegsspiel_server.model.orders import Manner
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.routes import PULSE, Pace, can_enter, exits, find_route
from kriegsspiel_shared.geometry.search import Search
from kriegsspiel_shared.rulebook.battle import Kind

FAR = 10_000
_CROSSING_STEPS = 5
_WIDEST_PLACE = 6
_WIDEST_UNIT = 750
"""In metres."""


class Board:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.ground, self.rules = outlook.ground, outlook.rules
        self.threats = outlook.threats
        self.enemy_hexes = {contact.at for contact in outlook.enemies}
        self._shunned: Set[Hex] = frozenset()
        self._terrain_delays: dict[str, int] = {}
        self._gaps: dict[Hex, int] = {}
        self._beside = {spot for threat in self.threats for spot in disc(threat.at, 1)}
        self.claimed: set[Hex] = set()
        """Hexes already chosen for a body of troops in this plan."""

    @cached_property
    def _bodies(self) -> dict[Hex, str]:
        outlook = self.outlook
        return {
            friend.at: friend.id
            for friend in outlook.friends.values()
            if friend.as_of == outlook.clock
            and friend.presence is Presence.PRESENT
            and outlook.kind(friend).fills_hex
        }

    @cached_property
    def _delays(self) -> dict[Hex, int]:
        """Enemies delay a route and do not bar it: a held bridge is reached, not fled from."""
        return dict.fromkeys(self._beside, PULSE // 2) | dict.fromkeys(self.enemy_hexes, PULSE)

    def avoiding(self, manner: Manner) -> "Board":
        """The same board, for troops who are to keep out of some places or kinds of ground."""
        if not manner.avoiding and not manner.shunning:
            return self
        other = copy(self)
        other._shunned = {each for spot in manner.avoiding for each in self.whole_of(spot.at)}
        # Troops who are to keep to the road must still be able to deploy off it.
        other._terrain_delays = {
            n: PULSE // 4 if n == "open" else 2 * PULSE for n in manner.shunning
        }
        return other

    def whole_of(self, centre: Hex) -> list[Hex]:
        """The hexes of a place: a whole wood or town, one crossing, or a hex and its neighbours."""
        ground, found = self.ground, [centre]
        place = ground.named.get(centre)
        if place and place.at == centre and place.is_landmark and (area := ground.area(place)):
            return sorted(area)
        if not (ground.at(centre).conceals or ground.at(centre).difficult):
            return found if ground.at(centre).crossing else list(disc(centre, 1))
        for spot in found:
            like = (s for s in ground.around(spot) if ground.symbol(s) == ground.symbol(centre))
            found += [s for s in like if s not in found and distance(s, centre) <= _WIDEST_PLACE]
        return found

    def held_by_others(self, spot: Hex, group: Iterable[Friend]) -> bool:
        return spot in self._bodies and all(unit.id != self._bodies[spot] for unit in group)

    def is_crowded(self, spot: Hex, unit: Friend, group: Iterable[Friend]) -> bool:
        """Whether a body that stood there would have another in the next hex, and so no room to
        deploy. Where a hex is wider than any unit's front, it never would."""
        if not self.outlook.kind(unit).fills_hex or self.ground.hex_metres > _WIDEST_UNIT:
            return False
        return any(s in self.claimed or self.held_by_others(s, group) for s in disc(spot, 1)[1:])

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
        if spot not in self._gaps:
            self._gaps[spot] = min([distance(spot, t.at) for t in self.threats], default=FAR)
        return self._gaps[spot]

    def is_exposed(self, spot: Hex) -> bool:
        """Whether it is next to an enemy that can fight."""
        return spot in self._beside

    def safe_steps(self, unit: Friend, most: int) -> dict[Hex, int]:
        """Where it can go without passing an enemy. A crossing counts as several steps."""
        ways_out = exits(self.ground, self.outlook.kind(unit).marching)
        search = Search({unit.at: 0})

        def steps_from(here: Hex) -> Iterator[tuple[Hex, int]]:
            for spot, _ in ways_out[here] if search.cost[here] < most else ():
                if spot not in self._delays:
                    yield spot, _CROSSING_STEPS if self.ground.at(spot).crossing else 1

        list(search.visit(steps_from))
        return search.cost

    def as_horse(self, contact: Contact) -> Kind | None:
        """Its kind, if it has been seen to be mounted."""
        kind = self.rules.kinds.get(contact.looks.kind or "")
        return kind if kind and kind.mounted else None

    def is_guns(self, contact: Contact) -> bool:
        kind = self.rules.kinds.get(contact.looks.kind or "")
        return kind is not None and kind.serves_guns

    def route(
        self, pace: Pace, start: Hex, goal: Hex, corridor: Set[Hex] | None = None
    ) -> tuple[Hex, ...]:
        delays, barred = self._delays, self._shunned
        if start in barred or goal in barred:
            # He must be able to leave it, or to go where he is sent, but by the shortest way.
            delays, barred = delays | dict.fromkeys(barred, PULSE), frozenset()
        return find_route(
            self.ground, pace, start, goal, delays, self._terrain_delays, barred, corridor
        )


def nearest(contacts: Iterable[Contact], spot: Hex) -> Contact | None:
    return min(contacts, key=lambda c: (distance(spot, c.at), -c.as_of, c.at), default=None)
