"""A stretch of country: heights, woods, villages, roads and perhaps a stream."""

from random import Random

from kriegsspiel_shared.geometry.hexes import Hex, disc, distance, neighbours

_SYLLABLES = ("Al", "Bren", "Cor", "Dor", "El", "Fal", "Gun", "Hol", "Kir", "Lan", "Mar", "Ros")
_ENDINGS = ("bach", "dorf", "heim", "stadt", "feld", "ingen")


class Country:
    def __init__(self, dice: Random, columns: int, rows: int, *, mirrored: bool = False) -> None:
        """Mirrored country is the same when it is turned about. It needs an even count of rows."""
        self.dice, self.columns, self.rows, self.mirrored = dice, columns, rows, mirrored
        self.hexes = [Hex(c, r) for r in range(1, rows + 1) for c in range(1, columns + 1)]
        self.terrain = dict.fromkeys(self.hexes, ".")
        self.height = dict.fromkeys(self.hexes, 0)
        self.places: list[dict[str, object]] = []
        self._names = dice.sample([a + b for a in _SYLLABLES for b in _ENDINGS], 40)

    def opposite(self, spot: Hex) -> Hex:
        return Hex(self.columns + 1 - spot.col, self.rows + 1 - spot.row)

    def _twins(self, spot: Hex) -> list[Hex]:
        return [spot, self.opposite(spot)][: 1 + self.mirrored] if spot in self.terrain else []

    def paint(self, spot: Hex, symbol: str) -> None:
        for each in self._twins(spot):
            self.terrain[each] = symbol

    def raise_hill(self, top: Hex, radius: int, levels: int = 1) -> None:
        for level in range(1, levels + 1):
            for spot in disc(top, max(0, radius - 2 * (level - 1))):
                for each in self._twins(spot):
                    self.height[each] = max(self.height[each], level)

    def scatter(self, symbol: str, percent: int) -> None:
        """Patches of one terrain, over about so much of the map."""
        for _ in range(len(self.hexes) * percent // (1200 if self.mirrored else 600)):
            patch = [self.dice.choice(self.hexes)]
            for _ in range(self.dice.randint(2, 14)):
                patch.append(self.dice.choice(neighbours(self.dice.choice(patch))))
            for spot in patch:
                self.paint(spot, symbol)

    def shape(self, relief: str, cover: str) -> None:
        hills = {"flat": 0, "rolling": 5, "rugged": 10}[relief] * len(self.hexes) // 600
        for _ in range(hills // (1 + self.mirrored)):
            levels = self.dice.randint(1, 1 + (relief == "rugged"))
            self.raise_hill(self.dice.choice(self.hexes), self.dice.randint(1, 3), levels)
        self.scatter("f", {"bare": 1, "mixed": 9, "wooded": 24}[cover])
        self.scatter("^", 6 if relief == "rugged" else 0)
        self.scatter("m", self.dice.randint(0, 2))

    def stream(self, column: int) -> None:
        """From north to south, with a ford every kilometre or so."""
        ford = self.dice.randint(1, 3)
        for row in range(1, self.rows + 1):
            self.paint(Hex(column, row), "=" if row == ford else "~")
            if row == ford:
                ford += self.dice.randint(2, 5)
                self.paint(Hex(column - 1, row), ".")
                self.paint(Hex(column + 1, row), ".")

    def road(self, start: Hex, end: Hex) -> None:
        while True:
            if self.terrain[start] not in "TF":
                self.paint(start, "=" if self.terrain[start] in "~=" else "+")
            if start == end:
                return
            nearer = [s for s in neighbours(start) if distance(s, end) < distance(start, end)]
            start = self.dice.choice([s for s in nearer if s in self.terrain])

    def place(self, spot: Hex, points: int, symbol: str) -> None:
        """A village, a redoubt, or with open ground a height."""
        self.paint(spot, symbol)
        if symbol == ".":
            self.raise_hill(spot, 1)
        elif symbol == "T" and self.dice.random() < 0.5:
            self.paint(self.dice.choice(neighbours(spot)), symbol)
        for each in self._twins(spot):
            self.places.append({"name": self._names.pop(), "at": str(each), "points": points})

    def clear(self, spot: Hex) -> None:
        """So that troops of any arm can be set down there."""
        if self.terrain[spot] in "~=fm^":
            self.paint(spot, ".")

    def table(self) -> str:
        def rows(cells: dict[Hex, str] | dict[Hex, int]) -> str:
            return "\n".join(
                ("" if row % 2 else " ")
                + " ".join(str(cells[Hex(col, row)]) for col in range(1, self.columns + 1))
                for row in range(1, self.rows + 1)
            )

        return (
            f'[map]\nterrain = """\n{rows(self.terrain)}\n"""\n'
            f'height = """\n{rows(self.height)}\n"""\nplaces = {tables(self.places)}\n'
        )


def tables(entries: list[dict[str, object]]) -> str:
    """A TOML array of inline tables, of plain words and numbers."""
    lines = (", ".join(f"{key} = {value!r}" for key, value in each.items()) for each in entries)
    return "[\n" + "".join(f"  {{ {line} }},\n" for line in lines) + "]"
