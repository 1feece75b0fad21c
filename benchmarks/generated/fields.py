"""Armies of twelve divisions, on ground that is wide enough for them to form a line."""

from collections.abc import Mapping, Sequence
from random import Random

from attrs import frozen

from benchmarks.generated.armies import Body, Corps, set_down, side_table
from benchmarks.generated.ground import Country
from benchmarks.generated.scenarios import COVER, RELIEF, pick, scenario_of
from kriegsspiel_shared.geometry.hexes import Hex

COLUMNS, ROWS = 32, 36
MIDDLE = ROWS // 2
WING = 8
"""The rows from the middle of one corps to that of the next."""
HELD, BETWEEN = 21, COLUMNS // 2
"""The columns of a defender's position, and of one that lies between the armies."""


@frozen
class Field:
    """Each army has four corps of three divisions and a battery, and then its horse. The first
    three are abreast from north to south, and the fourth is behind them."""

    seed: str
    objectives: int = 1
    odds: float = 1
    attacker: str | None = "blue"
    """With None, the objectives lie between the armies."""

    def column(self, side: str, column: int) -> int:
        """A column counted from that side's own edge."""
        return column if side == "blue" else COLUMNS + 1 - column

    @property
    def line(self) -> int:
        return self.column(self.attacker, HELD) if self.attacker else BETWEEN

    def scenario(self, orders: Mapping[str, str] | None = None, hours: int = 8) -> str:
        dice = Random(self.seed)
        division = dice.randint(2000, 3500)
        country = Country(dice, COLUMNS, ROWS)
        country.shape(pick(dice, RELIEF), pick(dice, COVER))
        for row in (MIDDLE, MIDDLE - WING, MIDDLE + WING)[: self.objectives]:
            country.road(Hex(1, row), Hex(COLUMNS, row))
            country.place(Hex(self.line, row), dice.randint(2, 3), dice.choice("T.+"))
        filled: set[Hex] = set()
        sides = []
        for side, edge in (("blue", "west"), ("red", "east")):
            defends = self.attacker not in (None, side)
            army = _army(round(division * (1 if defends else self.odds)))
            front = self.line if defends else self.column(side, 6)
            rear = front + (-4 if side == "blue" else 4)
            posts = [Hex(front, MIDDLE + WING * n) for n in (-1, 0, 1)]
            posts += [Hex(rear, MIDDLE - 2), Hex(rear, MIDDLE + 3)]
            spots = set_down(country, army, posts, filled)
            general = Hex((front + rear) // 2, MIDDLE)
            country.clear(general)
            table = side_table(
                side, edge, "good", general, army, spots, deployed=defends, orders=orders
            )
            sides.append(table)
        return scenario_of(self.seed, hours, country, *sides)


def _army(division: int) -> Sequence[Corps]:
    foot = (*[Body("infantry", division, 10)] * 3, Body("artillery", division // 5, 10))
    return [
        *[Corps("steady", foot)] * 4,
        Corps("steady", (Body("cavalry", division * 2 // 3, 10),) * 2),
    ]
