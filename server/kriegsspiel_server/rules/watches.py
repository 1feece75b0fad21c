"""A campaign's day: its watches, and the night."""

from datetime import datetime

from kriegsspiel_shared.rulebook.rulebook import Rulebook

DAY, HOUR = 86_400, 3600


def seconds_until(now: datetime, second_of_day: int) -> int:
    """More than nothing, and at most a day."""
    return (second_of_day - now.hour * HOUR - now.minute * 60 - now.second - 1) % DAY + 1


def left_of_watch(rules: Rulebook, now: datetime) -> int:
    """The seconds that the pulses from now on will cover, up to the one in which the watch ends."""
    dawn, dusk = rules.sight.dawn_hour * HOUR, rules.sight.dusk_hour * HOUR
    ends = (*range(dawn, dusk, rules.for_campaign.watch_seconds), dusk)
    left = min(seconds_until(now, end) for end in ends)
    return -(-left // rules.pulse_seconds) * rules.pulse_seconds


def strikes(rules: Rulebook, now: datetime, hour: int) -> bool:
    """Whether that hour comes in the pulse that begins now."""
    return seconds_until(now, hour * HOUR) <= rules.pulse_seconds
