"""The statistics that `simulate` prints: wins, losses and length, with confidence intervals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import mean, stdev

from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_shared.opponent_levels import USUAL
from kriegsspiel_shared.states import ResultReason
from kriegsspiel_shared.text import aligned
from kriegsspiel_shared.view import Result

_Z = 1.96
# Student's t for 95%, by degrees of freedom. Beyond these, _Z + 2.5 / freedom is within 0.02.
_T = (12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31)
_ENDINGS = {
    ResultReason.POINTS: "on points",
    ResultReason.LOSSES: "on losses",
    ResultReason.BROKEN: "by {scale.force_noun} {scale.defeat_verb}",
    ResultReason.CONCEDED: "by {scale.force_noun} giving up",
    ResultReason.GOAL: "by reaching a goal",
    ResultReason.TIME: "by time running out",
    ResultReason.DRAW: "drawn",
}


def share_range(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which is right even when a side has won every game."""
    middle = wins + _Z**2 / 2
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - reach) / (games + _Z**2)), (middle + reach) / (games + _Z**2)


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    """At 95%. It needs two values or more."""
    freedom = len(values) - 1
    t = _T[freedom - 1] if freedom <= len(_T) else _Z + 2.5 / freedom
    return mean(values), t * stdev(values) / sqrt(len(values))


def summary(
    scenario: Scenario, results: Sequence[Result], opponents: Mapping[str, str]
) -> list[list[str]]:
    games, theatre, scale = len(results), scenario.game.theatre, scenario.scale
    rows = [("SIDE", "PLAYED", "WON", "SHARE", scale.losses_heading)]
    for side in theatre.sides:
        wins = sum(side in each.winners for each in results)
        low, high = share_range(wins, games)
        men = (each.sides[side] for each in results)
        loss, margin = mean_and_margin([100 * each.losses / max(1, each.strength) for each in men])
        share = f"{wins / games:.0%} ({low:.0%} to {high:.0%})"
        rows.append(
            (side, opponents.get(side, USUAL), str(wins), share, f"{loss:.1f}% ± {margin:.1f}")
        )
    pulses = [each.pulses for each in results]
    length, margin = mean_and_margin(pulses)
    time = scale.describe_time(length * theatre.rules.pulse_seconds)
    words = {reason: text.format(scale=scale) for reason, text in _ENDINGS.items()}
    reasons = Counter(each.reason for each in results).most_common()
    endings = ", ".join(f"{count} {words.get(why, why)}" for why, count in reasons)
    return [
        [f"Of {games} games: {endings}."],
        aligned(rows),
        [
            f"A game lasted {length:.1f} ± {margin:.1f} pulses ({time}), and from "
            f"{min(pulses)} to {max(pulses)}.",
            "Each range and ± is a 95% interval for the true figure.",
        ],
    ]
