"""Two sorts of battle: an attack on a position, and a meeting of equals.

The figures sum up 134 battles of 1792 to 1871. They contain information from the CDB90 Battle
Dataset by Jeffrey B. Arnold, under the ODC Attribution License, which is derived from the U.S.
Army Concepts Analysis Agency's Database of Battles (1990).
"""

from collections.abc import Mapping, Sequence
from random import Random

from benchmarks.generated.armies import Corps, raise_army, set_down, side_table
from benchmarks.generated.ground import Country
from kriegsspiel_shared.geometry.hexes import Hex

# The first to the ninth decile.
ODDS = (0.6, 0.79, 0.97, 1.04, 1.2, 1.43, 1.6, 1.88, 2.49)
_DEFENDERS = (4250, 10_000, 15_300, 21_000, 30_000, 40_000, 51_000, 66_000, 92_500)
_HORSE = (0.05, 0.09, 0.11, 0.12, 0.14, 0.17, 0.19, 0.23, 0.27)
_GUNS_A_THOUSAND = (0.87, 1.2, 1.71, 2.01, 2.48, 2.93, 3.33, 3.71, 4.87)
# How many of the battles were of each sort.
RELIEF = {"rolling": 106, "rugged": 15, "flat": 11}
COVER = {"mixed": 117, "bare": 10, "wooded": 5}
_POSTURE = {"hasty": 104, "prepared": 26, "fortified": 4}
# These are ours: the data judges troops and generals only in hindsight.
_COOL = (7, 8, 9, 9, 10, 10, 10, 11, 11, 12, 13)
"""An army's, from levies to the best. Each of its units may be one better or worse."""
_POSITIONS = {"hasty": "T.++", "prepared": "TT.", "fortified": "F"}
"""What the defender holds: a village, a height, a bare crossroads or a redoubt."""
_RATINGS = ("poor", "average", "good")


def draw(dice: Random, deciles: Sequence[float]) -> float:
    """The lowest and highest tenths are given the first and the ninth decile."""
    step, part = divmod(min(8.0, max(0.0, dice.uniform(-1, 9))), 1)
    return deciles[int(step)] * (1 - part) + deciles[min(8, int(step) + 1)] * part


def pick(dice: Random, counts: Mapping[str, int]) -> str:
    return dice.choices(list(counts), list(counts.values()))[0]


def _army(dice: Random, men: int, cool: int, division: int) -> list[Corps]:
    return raise_army(dice, men, draw(dice, _HORSE), draw(dice, _GUNS_A_THOUSAND), cool, division)


def _abreast(column: int, rows: int, count: int, apart: int) -> list[Hex]:
    apart = min(apart, (rows - 4) // max(1, count - 1))
    first = (rows + 1 - apart * (count - 1)) // 2
    return [Hex(column, first + apart * number) for number in range(count)]


def scenario_of(seed: str, hours: int | None, country: Country, *sides: str) -> str:
    ends = f"ends = '{8 + hours:02}:00'\n" if hours else ""
    top = f"format = 1\ntitle = {seed!r}\nscale = 'battle'\nstart = 1809-06-01T08:00:00\n{ends}"
    return "\n".join((top, country.table(), *sides))


def attack(seed: str, odds: float) -> str:
    """Red stands on every objective, and Blue has four to ten hours in which to win."""
    dice = Random(seed)
    men = round(draw(dice, _DEFENDERS))
    division = round(men * (1 + odds) / 2 / (5 + men / 25_000))
    red = _army(dice, men, dice.choice(_COOL), division)
    blue = _army(dice, round(men * odds), dice.choice(_COOL), division)
    rows = 22
    country = Country(dice, 28, rows)
    country.shape(pick(dice, RELIEF), pick(dice, COVER))
    if dice.random() < 0.15:
        country.stream(15)
    posts = [Hex(dice.randint(18, 20), s.row) for s in _abreast(0, rows, len(red) - 1, 6)]
    behind = Hex(23, rows // 2)
    for post in posts:
        country.road(Hex(1, post.row), post)
        country.road(post, behind)
    country.road(behind, Hex(28, behind.row))
    positions = _POSITIONS[pick(dice, _POSTURE)]
    for post in posts:
        country.place(post, dice.randint(2, 4), dice.choice(positions))
    filled: set[Hex] = set()
    held = set_down(country, red, [*posts, behind], filled)
    starts = [*_abreast(8, rows, len(blue) - 1, 5), Hex(5, rows // 2)]
    coming = set_down(country, blue, starts, filled)
    ratings = dice.choices(_RATINGS, k=2)
    return scenario_of(
        seed,
        dice.randint(4, 10),
        country,
        side_table("blue", "west", ratings[0], coming[-1][0], blue, coming),
        side_table("red", "east", ratings[1], behind, red, held, deployed=True),
    )


def meeting(seed: str, ratings: Sequence[str] = ("average",) * 2, *, mirrored: bool) -> str:
    """The same army on each side, and objectives between them that nobody holds."""
    dice = Random(seed)
    division = dice.randint(2500, 5000)
    army = _army(dice, round(division * dice.uniform(8, 12)), 10, division)
    columns, rows = dice.randint(28, 34), dice.choice((20, 22, 24))
    country = Country(dice, columns, rows, mirrored=mirrored)
    country.shape(pick(dice, RELIEF), pick(dice, COVER))
    if not mirrored and dice.random() < 0.15:
        country.stream(columns // 2 + dice.choice((-3, 4)))
    count = dice.randint(2, 3) * 2 if mirrored else dice.randint(3, 6)
    wanted = _abreast(0, rows, count, 6)[: count // (1 + mirrored)]
    goals = [Hex(columns // 2 + dice.randint(-5, 6), each.row) for each in wanted]
    for goal in goals:
        country.road(Hex(1, rows // 2), goal)
        country.road(goal, Hex(columns, rows // 2 + 1))
    for goal in goals:
        country.place(goal, dice.randint(1, 5), dice.choice("TT."))
    starts = [*_abreast(4, rows, len(army) - 1, dice.randint(4, 6)), Hex(2, rows // 2 + 2)]
    west = set_down(country, army, starts, set())
    east = [[country.opposite(spot) for spot in corps] for corps in west]
    for corps in east:
        for spot in corps:
            country.clear(spot)
    return scenario_of(
        seed,
        dice.choice((None, 6, 8)),
        country,
        side_table("blue", "west", ratings[0], west[-1][0], army, west),
        side_table("red", "east", ratings[1], east[-1][0], army, east),
    )
