"""A draft's map: a north-south river, roads to its crossings, villages, woods and hills."""

from itertools import product
from random import Random

from attrs import frozen

from kriegsspiel_server.scenario.scales.defaults import ScaleFigures
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance, neighbours
from kriegsspiel_shared.geometry.routes import PULSE, Pace, find_route
from kriegsspiel_shared.ground import Ground, Place, PlaceKind

_STEMS = (
    *("Asch", "Birken", "Dorn", "Eichen", "Falken", "Grün", "Hasel", "Kirch"),
    *("Linden", "Mühl", "Nuss", "Rosen", "Stein", "Tannen", "Wolfs", "Ziegel"),
)
_ENDINGS = ("au", "bach", "dorf", "feld", "hausen", "heim")
_RIVERS = ("Aue", "Lauter", "Elz", "Nette", "Wipper", "Ohe")
_HOUSE = ("##w##", "wTTTw", "#TTT#", "##D##")
_MOST_VILLAGES = 40
_APPROACH = 12
"""How many hexes from the river an army starts, if the map is wide enough."""


@frozen
class Landscape:
    rough: str = "m"
    """The symbol of the rough ground, which has one patch for every `hexes_per_rough`."""
    hexes_per_rough: int = 300
    hill_levels: int = 2
    town_hexes: bool = True
    """Whether a village is drawn as hexes of town."""
    houses: tuple[str, ...] = ()
    """The names of the houses that are drawn wall by wall."""


class GeneratedMap:
    def __init__(
        self, dice: Random, scale: ScaleFigures, land: Landscape, columns: int, rows: int
    ) -> None:
        self._dice, self._scale, self._land = dice, scale, land
        self.columns, self.rows = columns, rows
        spots = [Hex(col, row) for row in range(1, rows + 1) for col in range(1, columns + 1)]
        self._terrain, self._height = dict.fromkeys(spots, "."), dict.fromkeys(spots, 0)
        self._names = dice.sample(list(map("".join, product(_STEMS, _ENDINGS))), 2 * _MOST_VILLAGES)
        self.places: list[Place] = []
        self.river = dice.choice(_RIVERS)
        self._course = self._run_river()
        self._scatter("f", len(spots) // 70)
        self._scatter(land.rough, len(spots) // land.hexes_per_rough)
        crossings = [self._course[rows * n // 6] for n in (3, 1, 5)]
        self.homes = self._lay_roads(crossings)
        """Where the western army starts, and the eastern."""
        self._settle(crossings)
        self._raise_hills(len(spots) // 160 + 1)
        self.courses = self._name_courses(crossings[0]) if land.town_hexes else []
        """The river and the main road, each with only the points that a scenario would give."""

    def ground(self) -> Ground:
        def lines(cells: dict[Hex, str] | dict[Hex, int]) -> tuple[str, ...]:
            whole = "".join(map(str, cells.values()))
            return tuple(whole[n : n + self.columns] for n in range(0, len(whole), self.columns))

        terrain, height, scale = lines(self._terrain), lines(self._height), self._scale
        return Ground(scale.hex_metres, terrain, height, scale.terrain, tuple(self.places))

    def _anywhere(self, margin: int = 0) -> Hex:
        return Hex(*(self._dice.randint(1 + margin, n - margin) for n in (self.columns, self.rows)))

    def _from_river(self, spot: Hex) -> int:
        """In columns. It is negative on the west bank."""
        return spot.col - self._course[spot.row - 1].col

    def _run_river(self) -> list[Hex]:
        middle, course, drift = self.columns // 2, [Hex(self.columns // 2, 1)], 0.5
        while course[-1].row < self.rows:
            astray = (course[-1].col - middle) / (4 + self.columns // 6)
            drift = min(0.9, max(0.1, drift + self._dice.uniform(-0.3, 0.3) - astray))
            east = self._dice.random() < drift if abs(astray) < 0.3 else astray < 0
            course.append(neighbours(course[-1])[1 if east else 2])
        self._terrain.update(dict.fromkeys(course, "~"))
        return course

    def _scatter(self, symbol: str, patches: int) -> None:
        for _ in range(max(1, patches)):
            spot = self._anywhere()
            for _ in range(self._dice.randint(6, 22)):
                if self._terrain.get(spot) == ".":
                    self._terrain[spot] = symbol
                spot = self._dice.choice(neighbours(spot))

    def _road(self, start: Hex, end: Hex) -> None:
        """It joins other roads where it can, and otherwise wanders a little."""
        ground = self.ground()
        near = disc(start, min(12, distance(start, end)))
        bumps = {
            spot: self._dice.randrange(PULSE // 2)
            for spot in near
            if self._terrain.get(spot) == "."
        }
        pace = Pace(3 * ground.hex_metres // 2, ground.hex_metres, 2)
        for spot in (start, *find_route(ground, pace, start, end, delays=bumps)):
            if self._terrain[spot] not in "T=":
                self._terrain[spot] = "+"

    def _lay_roads(self, crossings: list[Hex]) -> tuple[Hex, Hex]:
        homes = []
        for way, edge in ((-1, 1), (1, self.columns)):
            reach = min(_APPROACH, abs(edge - crossings[0].col) - 2)
            home = Hex(crossings[0].col + way * reach, crossings[0].row + self._dice.randint(-1, 1))
            self._road(home, Hex(edge, home.row))
            for col, row in crossings:
                self._road(Hex(col + way, row), home)
            homes.append(home)
        self._terrain.update(dict.fromkeys(crossings, "="))
        return homes[0], homes[1]

    def _settle(self, crossings: list[Hex]) -> None:
        """The town at the middle crossing is worth most. The other two lie on different banks."""
        bank = self._dice.choice((-1, 1))
        for (col, row), way, points in zip(crossings, (bank, -bank, -bank), (3, 2, 2), strict=True):
            self._village(Hex(col + way, row), points)
        for home in self.homes:
            self._village(home, 0)
        wanted = min(_MOST_VILLAGES, len(self._terrain) // 90)
        for spot in [self._anywhere(2) for _ in range(8 * wanted)]:
            apart = all(distance(spot, each.at) > 4 for each in self.places)
            if houses := self._land.houses[len(self.places) - 5 :]:
                self._house(spot, f"the {houses[0]}")
            elif apart and abs(self._from_river(spot)) > 1 and len(self.places) < wanted:
                bank = self._from_river(spot)
                same = (each.at for each in self.places if self._from_river(each.at) * bank > 0)
                self._road(spot, min(same, key=lambda other: distance(spot, other)))
                self._village(spot, 0)

    def _name_courses(self, bridge: Hex) -> list[Place]:
        west, east = self.homes
        road = Hex(1, west.row), bridge, Hex(self.columns, east.row)
        river = self._course[0], bridge, self._course[-1]
        return [
            Place(self.river, bridge, course=river, kind=PlaceKind.RIVER),
            Place("Post road", bridge, course=road, kind=PlaceKind.ROAD),
        ]

    def _village(self, spot: Hex, points: int) -> None:
        self.places.append(Place(self._names.pop(), spot, points))
        outskirts = [each for each in neighbours(spot) if self._terrain.get(each, "~") in ".f+"]
        if self._land.town_hexes:
            for each in (spot, *self._dice.sample(outskirts, min(len(outskirts), points // 2))):
                self._terrain[each] = "T"

    def _house(self, corner: Hex, name: str) -> None:
        """Builds it only if there is free ground all around it."""
        plot = [Hex(corner.col + c, corner.row + r) for r in range(-1, 5) for c in range(-1, 6)]
        clear = all(distance(spot, home) > 1 for spot in plot for home in self.homes)
        if clear and all(self._terrain.get(spot, "~") in ".fg" for spot in plot):
            for r, c in product(range(4), range(5)):
                self._terrain[Hex(corner.col + c, corner.row + r)] = _HOUSE[r][c]
            self.places.append(Place(name, Hex(corner.col + 2, corner.row + 1)))

    def _raise_hills(self, count: int) -> None:
        tops = [self._anywhere(1) for _ in range(30 * count)]
        tops = [top for top in tops if abs(self._from_river(top)) > 3 and self._terrain[top] == "."]
        for top in tops[:count]:
            for knoll in (top, self._dice.choice(neighbours(top))):
                for spot in (spot for spot in disc(knoll, 2) if spot in self._height):
                    level = self._land.hill_levels if distance(spot, knoll) < 2 else 1
                    if abs(self._from_river(spot)) > 1:
                        self._height[spot] = max(self._height[spot], level)
        if tops and all(distance(tops[0], each.at) > 1 for each in self.places):
            self.places.append(Place("Gallows Hill", tops[0]))
