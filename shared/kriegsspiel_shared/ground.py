"""The map: terrain, height and named places."""

from enum import StrEnum
from functools import cached_property, lru_cache

from attrs import evolve, frozen

from kriegsspiel_shared.courses import course_of
from kriegsspiel_shared.geometry.areas import filled
from kriegsspiel_shared.geometry.hexes import Hex, distance, neighbours


@frozen
class Terrain:
    name: str
    passable: bool = True
    road: bool = False
    difficult: bool = False
    crossing: bool = False
    """A bridge or ford, which passes only so many men a pulse."""
    obstacle: int = 0
    """How high it stands in the way of sight, in tenths of a level of height."""
    conceals: bool = False
    cover: int = 0
    """An index into the rulebook's `cover` chart."""
    stronghold: bool = False
    """A town or fort: it has no flanks, and may be garrisoned."""
    low: bool = False
    """If it conceals, it does not conceal one who is standing."""
    shelter: int = 0
    """The cover of a person who is just behind it. It hides him, and blinds him, if he is prone."""
    aperture: bool = False
    """Though an obstacle, it can be seen through to or from a hex beside it."""
    swings_to: str | None = None
    """For a door: its symbol once it is opened, or shut."""
    light_metres: int = 0
    hazard: str | None = None
    surface: str = "medium"
    """For a fall onto it."""
    levels: int = 0
    """How far it stands sheer above the ground, as a roof does. Only a ladder leads up or down."""
    ladder: bool = False
    roofed: bool = False
    """It cannot be seen into over its walls."""
    colour: str | None = None
    """For the map, as #rrggbb, if it is not to be drawn like the terrain that it is most like."""

    @property
    def is_shut(self) -> bool:
        return self.swings_to is not None and self.obstacle > 0

    @property
    def wet(self) -> bool:
        """Whether a river could run in it: water, a crossing, or ground that is like marsh."""
        flat = not (self.obstacle or self.cover or self.conceals or self.shelter)
        return self.crossing or (flat and (self.difficult or not self.passable))


class PlaceKind(StrEnum):
    RIDGE = "ridge"
    ROAD = "road"
    RIVER = "river"
    LINE = "line"
    """Anything else that is long, such as a hedge."""


@frozen
class Place:
    name: str
    at: Hex
    points: int = 0
    course: tuple[Hex, ...] = ()
    """For a ridge, road or stream: its hexes from one end to the other."""
    kind: PlaceKind | None = None
    """What has that course."""
    outline: tuple[Hex, ...] = ()
    """For a wood or other area: its corners."""

    @property
    def is_landmark(self) -> bool:
        """Whether its name tells where something is. That of a road or a river does not."""
        return self.points > 0 or self.kind not in (PlaceKind.ROAD, PlaceKind.RIVER)


@frozen(eq=False)
class Ground:
    """One map. It is compared by identity, so that sight lines and routes can be cached on it."""

    hex_metres: int
    terrain: tuple[str, ...]
    """A string for each row, a character for each hex."""
    height: tuple[str, ...]
    """The same, in digits."""
    legend: dict[str, Terrain]
    places: tuple[Place, ...] = ()
    rivers: tuple[str, ...] = ()
    """Names for all the water. A river that has its own course is one of the places."""

    @property
    def columns(self) -> int:
        return len(self.terrain[0])

    @property
    def rows(self) -> int:
        return len(self.terrain)

    def __contains__(self, spot: Hex) -> bool:
        return 0 < spot[1] <= len(self.terrain) and 0 < spot[0] <= len(self.terrain[0])

    def spots(self) -> list[Hex]:
        """Row by row."""
        return [Hex(c + 1, r + 1) for r in range(self.rows) for c in range(self.columns)]

    @cached_property
    def used(self) -> dict[str, Terrain]:
        """The part of the legend that is on the map."""
        symbols = set("".join(self.terrain))
        return {symbol: each for symbol, each in self.legend.items() if symbol in symbols}

    def symbol(self, spot: Hex) -> str:
        return self.terrain[spot[1] - 1][spot[0] - 1]

    def at(self, spot: Hex) -> Terrain:
        return self.legend[self.terrain[spot[1] - 1][spot[0] - 1]]

    def level(self, spot: Hex) -> int:
        return self._levels[spot[1] - 1][spot[0] - 1]

    @cached_property
    def _levels(self) -> list[bytes]:
        sheer = {symbol: terrain.levels for symbol, terrain in self.legend.items()}
        return [
            bytes([min(9, int(digit) + sheer[symbol]) for digit, symbol in zip(*row, strict=True)])
            for row in zip(self.height, self.terrain, strict=True)
        ]

    def is_sheer(self, a: Hex, b: Hex) -> bool:
        """Whether there is a drop between two hexes, and no ladder."""
        one, other = self.at(a), self.at(b)
        return one.levels != other.levels and not (one.ladder or other.ladder)

    def around(self, spot: Hex) -> list[Hex]:
        return [other for other in neighbours(spot) if other in self]

    def clamped(self, spot: Hex) -> Hex:
        return Hex(max(1, min(spot.col, self.columns)), max(1, min(spot.row, self.rows)))

    def hexes(self, metres: int) -> int:
        """How many whole hexes fit in a distance."""
        return metres // self.hex_metres

    def metres(self, a: Hex, b: Hex) -> int:
        return distance(a, b) * self.hex_metres

    def edge(self, start: Hex, side: str) -> Hex:
        """The hex of the north, south, east or west edge that is straight out from `start`."""
        return {
            "north": Hex(start.col, 1),
            "south": Hex(start.col, self.rows),
            "west": Hex(1, start.row),
            "east": Hex(self.columns, start.row),
        }[side]

    def extent(self, place: Place) -> list[Hex]:
        """The hexes that count as a place: its own, and for a town the houses next to it."""
        if not self.at(place.at).stronghold:
            return [place.at]
        return [place.at, *(spot for spot in self.around(place.at) if self.at(spot).stronghold)]

    def course(self, place: Place) -> tuple[Hex, ...]:
        """The hexes along a place that has a length, from one end to the other, with no gaps.
        For an area it is the long axis. A town, a bridge or a round hill has none."""
        if not place.course and place not in self._courses:
            self._courses[place] = course_of(self, place)
        return place.course or self._courses[place]

    @cached_property
    def _courses(self) -> dict[Place, tuple[Hex, ...]]:
        return {}

    def area(self, place: Place) -> frozenset[Hex]:
        """All that the scenario says a place covers: what is within its outline, or else its
        course. It is empty if the scenario gives neither. Who holds it goes by `extent`."""
        if place not in self._areas:
            spots = filled(place.outline) if place.outline else place.course
            self._areas[place] = frozenset(spot for spot in spots if spot in self)
        return self._areas[place]

    @cached_property
    def _areas(self) -> dict[Place, frozenset[Hex]]:
        return {}

    @cached_property
    def landmarks(self) -> tuple[Place, ...]:
        return tuple(place for place in self.places if place.is_landmark)

    @cached_property
    def by_name(self) -> dict[str, Place]:
        return {place.name: place for place in self.places}

    @cached_property
    def named(self) -> dict[Hex, Place]:
        """The place that each hex belongs to, if any."""
        ways = {place.at: place for place in reversed(self.places) if not place.is_landmark}
        outskirts = {spot: place for place in self.landmarks for spot in self.extent(place)}
        return ways | outskirts | {place.at: place for place in reversed(self.landmarks)}

    @cached_property
    def objectives(self) -> tuple[Place, ...]:
        return tuple(place for place in self.places if place.points)


@lru_cache(maxsize=64)
def altered(
    ground: Ground,
    terrain: tuple[tuple[Hex, str], ...],
    worth: tuple[tuple[str, int], ...] = (),
    named: tuple[Place, ...] = (),
) -> Ground:
    """A map with some hexes and the points of some places changed, and more places. It is the
    same object for the same changes, so that what is cached on it is kept."""
    if not (terrain or worth or named):
        return ground
    rows, points = list(ground.terrain), dict(worth)
    for (col, row), symbol in terrain:
        rows[row - 1] = rows[row - 1][: col - 1] + symbol + rows[row - 1][col:]
    places = tuple(
        evolve(each, points=points.get(each.name, each.points)) for each in (*ground.places, *named)
    )
    return evolve(ground, terrain=tuple(rows), places=places)
