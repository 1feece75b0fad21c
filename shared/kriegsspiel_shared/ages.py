"""The age of news, in words."""

from collections.abc import Iterable
from datetime import datetime

DAYS_FROM_HOURS = 48


def seconds_between(earlier: str, later: str) -> int:
    gap = datetime.fromisoformat(later) - datetime.fromisoformat(earlier)
    return max(0, int(gap.total_seconds()))


def age(seconds: int) -> str:
    """'15 s', '1 min 15 s', '20 min', '1h20', '2d 6h'."""
    hours, (minutes, rest) = seconds // 3600, divmod(seconds % 3600, 60)
    if hours >= DAYS_FROM_HOURS:
        return f"{hours // 24}d {hours % 24}h" if hours % 24 else f"{hours // 24}d"
    if hours:
        return f"{hours}h{minutes:02}" if minutes else f"{hours}h"
    if rest:
        return f"{minutes} min {rest} s" if minutes else f"{rest} s"
    return f"{minutes} min"


def ages(moments: Iterable[str], clock: str, pulse_seconds: int) -> dict[str, str]:
    """The age of each moment that is past. Seconds are dropped if the clock shows none."""
    unit = 1 if pulse_seconds % 60 else 60
    seconds = {each: seconds_between(each, clock) // unit * unit for each in sorted(set(moments))}
    return {moment: age(old) for moment, old in seconds.items() if old}
