"""Whether Cool decides a skirmish, and whether wounds fall as the tables say.

python -m benchmarks.skirmishes [cool] [wounds]

With no name it measures both. `--percent 25` plays a quarter of the fights.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from benchmarks.shares import SIDES, Figure, command, drawn, share, wins
from kriegsspiel_cli.simulation.runner import Trial, play_all
from kriegsspiel_server.model.wounds import Blow
from kriegsspiel_server.referee.casualties import wounding
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.rules.dice import KeyedDice, secret_from_seed
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_shared.rulebook.wounds import Harm

IDLE = dict.fromkeys(SIDES, "idle")
HALF, ROWS, MEN = 9, 9, 4
TABLES = {
    "head": (21, 50, 25, 25),
    "torso": (21, 45, 35, 20),
    "arm": (29, 3, 32, 65),
    "leg": (29, 3, 32, 65),
}
"""Each location's share of all wounds, and then its shares of KIA, INC and WIA."""


def skirmish(name: str, cools: tuple[int, ...], friction: str, skill: int | None = None) -> str:
    """Two squads advance on the middle of a field that is the same from either end."""
    dice = Random(name)
    west = [dice.choices("." * 12 + "gg^-f", k=HALF) for _ in range(ROWS)]
    # Even rows lie half a hex to the east, and so have one hex less to mirror.
    rows = [
        [*row, *row[-2::-1], "~"] if number % 2 else [*row, *row[::-1]]
        for number, row in enumerate(west)
    ]
    posts = dice.sample(range(1, ROWS + 1), MEN)
    lines = [
        'format = 1\ntitle = "Firefight"\nscale = "skirmish"\nstart = 1944-06-06T12:00:00',
        f'[rules]\nfriction = "{friction}"',
        '[map]\nterrain = """\n' + "\n".join(map("".join, rows)) + '\n"""',
    ]
    for side, cool in zip(SIDES, cools, strict=True):
        eastern = side == SIDES[1]
        lines.append(f'[[sides]]\nid = "{side}"\nretreat = "{"east" if eastern else "west"}"')
        for number, row in enumerate(posts):
            at, to = (
                2 * HALF + row % 2 - column if eastern else column for column in (1, HALF - 1)
            )
            lines += [
                f'[[sides.units]]\nid = "{side}{number}"\nname = "{side} man {number}"',
                f'kind = "{"gunner" if number == 1 else "rifleman"}"\ncool = {cool}',
                f'at = "{at},{row}"\norders = "move to {to},{row}"',
                *([f'leader = "{side}0"'] if number else []),
                *([f"skills = {{ shooting = {skill} }}"] if skill else []),
            ]
    return "\n".join(lines)


def cool(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    """Each field is fought over twice, with the ends swapped."""
    for friction in ("standard", "simple"):
        for title, cools, skill, least, most in (
            ("Cool 12 beats 8", (12, 8), None, 80, 100),
            ("the same, where both shoot at 10", (12, 8), 10, 0, 100),
            ("of equal squads, the western wins", (10, 10), None, 46, 54),
        ):
            fights = count(300 if skill else 1000)
            names = [f"{seed} {number // 2}" for number in range(fights)]
            trials = [
                Trial(
                    skirmish(name, cools[::-1] if n % 2 else cools, friction, skill),
                    f"{seed} {n}",
                    IDLE,
                )
                for n, name in enumerate(names)
            ]
            results = list(play_all(trials))
            sides = (SIDES[:1] if cools[0] == cools[1] else SIDES) * fights
            yield wins(f"{friction}: {title}", results, sides, least, most)
            yield drawn(results)


def wounds(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    """By the referee's own dice. The kinds are counted as shares of each location's wounds."""
    game = load(skirmish(seed, (10, 10), "standard")).game
    pulse = new_pulse(game, KeyedDice(secret_from_seed(seed)))
    hits = [
        wounding.hit(pulse, pulse.units["blue0"], Blow(Harm.BULLET)) for _ in range(count(100_000))
    ]
    found = Counter((wound.location, wound.grade.value) for wound in hits if wound)
    for location, (whole, *kinds) in TABLES.items():
        here = [place == location for place, _ in found.elements()]
        yield share(location, here, whole - 1, whole + 1)
        for grade, wanted in zip(("KIA", "INC", "WIA"), kinds, strict=True):
            percent = 100 * found[location, grade] / sum(here)
            yield Figure(f"  {grade}", percent, wanted - 1, wanted + 1, sum(here))


MEASURES = {each.__name__: each for each in (cool, wounds)}

main = command(MEASURES, __doc__)

if __name__ == "__main__":
    main()
