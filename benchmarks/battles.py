"""Whether battles come out as they did in history, and whether they are fair and worth fighting.

python -m benchmarks.battles [history] [mirror] [rating] [opponent] [strengths] [shipped]

With no name it measures them all. `--percent 25` plays a quarter of the games, and `--seed` makes
other battles. Tune on any seed but the usual one.
"""

import statistics
from collections.abc import Callable, Iterator
from random import Random

from benchmarks.generated.scenarios import ODDS, attack, draw, meeting
from benchmarks.shares import SIDES, Figure, command, drawn, share, wins
from kriegsspiel_cli.simulation.runner import Trial, play_all
from kriegsspiel_server.scenario.formats.source import read_source, shipped_names
from kriegsspiel_shared.states import ResultReason
from kriegsspiel_shared.view import Result

HARD = dict.fromkeys(SIDES, "hard")
LESSON = "first-command"


def lost(result: Result, *, winner: bool) -> float:
    side = next(men for side, men in result.sides.items() if (side in result.winners) == winner)
    return 100 * side.losses / side.strength


def history(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    dice = Random(seed)
    odds = [draw(dice, ODDS) for _ in range(count(300))]
    all_odds = odds + [2.0] * count(200)
    sources = (attack(f"{seed} {number}", each) for number, each in enumerate(all_odds))
    played = list(play_all([Trial(s, f"{seed} {n}", HARD) for n, s in enumerate(sources)]))
    results = played[: len(odds)]
    decided = [each for each in results if each.winners]
    for who, low, high in (("winner", 5, 13), ("loser", 12, 32)):
        losses = [lost(each, winner=who == "winner") for each in decided]
        lower, median, upper = statistics.quantiles(losses)
        yield Figure(
            f"{who}'s median loss ({lower:.1f} to {upper:.1f})", median, low, high, len(losses)
        )
    heavier = [lost(each, winner=False) > lost(each, winner=True) for each in decided]
    yield share("the loser loses the greater share", heavier, 75, 95)
    for name, least, most, *target in (
        ("under 0.8", 0, 0.8),
        ("0.8 to 1.25", 0.8, 1.25, 35, 65),
        ("1.25 to 2", 1.25, 2),
        ("2 or more", 2, 9, 60, 80),
    ):
        at_odds = [r for r, each in zip(results, odds, strict=True) if least <= each < most]
        yield wins(f"the attacker wins at {name}", at_odds, ["blue"] * len(at_odds), *target)
    further = played[len(odds) :]
    yield wins("and in further battles at two to one", further, ["blue"] * len(further), 60, 80)
    hours = statistics.median(each.decided for each in results) / 3
    yield Figure("the median battle lasts, in hours", hours, 5, 10, len(results), "")
    ended = [each.reason in (ResultReason.BROKEN, ResultReason.CONCEDED) for each in results]
    yield share("an army quits the field", ended)
    yield drawn(results)


def mirror(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    names = [f"{seed} mirror {number}" for number in range(count(400))]
    results = list(play_all([Trial(meeting(name, mirrored=True), name) for name in names]))
    yield wins("the western side wins", results, ["blue"] * len(results), 42, 58)
    yield drawn(results)


def rating(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    trials = [
        Trial(meeting(f"{seed} rating {number}", ratings, mirrored=True), f"{seed} {number}", HARD)
        for number in range(count(200) // 2)
        for ratings in (("good", "poor"), ("poor", "good"))
    ]
    results = list(play_all(trials))
    yield wins("a good commander beats a poor one", results, SIDES * len(results), 60)
    yield drawn(results)


def _duel(seed: str, games: int, one: str, other: str, least: float) -> Iterator[Figure]:
    """Each map is played twice, with the sides swapped."""
    trials = [
        Trial(meeting(f"{seed} duel {number}", mirrored=False), f"{seed} {number}", opponents)
        for number in range(games // 2)
        for opponents in ({"blue": one, "red": other}, {"blue": other, "red": one})
    ]
    results = list(play_all(trials))
    yield wins(f"{one} beats {other}", results, SIDES * len(results), least)
    yield drawn(results)


def opponent(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    yield from _duel(seed, count(200), "hard", "rush", 75)


def strengths(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    yield from _duel(seed, count(100), "hard", "normal", 50)
    yield from _duel(seed, count(100), "normal", "easy", 50)


def shipped(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    for name in shipped_names():
        if name != LESSON:
            source = read_source(name)
            results = list(play_all([Trial(source, f"{seed} {n}") for n in range(count(100))]))
            for side in results[0].sides:
                yield wins(f"{name}: {side} wins", results, [side] * len(results), 25, 75)
            yield drawn(results)


MEASURES = {f.__name__: f for f in (history, mirror, rating, opponent, strengths, shipped)}


main = command(MEASURES, __doc__)

if __name__ == "__main__":
    main()
