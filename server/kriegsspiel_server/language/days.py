"""Times with a day to them: '04:00 on the 17th', 'dawn tomorrow', 'on Friday at noon'."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.language.times import second_of_day
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.rules.watches import DAY, HOUR, seconds_until
from kriegsspiel_shared.protocol.answer_codes import Code

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_YEAR = "january february march april may june july august september october november december"
_MONTHS = _YEAR.split()
_SUN = dict.fromkeys(("dawn", "daybreak", "sunrise", "first light", "morning"), "dawn")
_SUN |= dict.fromkeys(("dusk", "nightfall", "sunset"), "dusk")
_FURTHEST_DAYS = 27
"""Within so many, the number of a day cannot mean two of them."""
_MOST_WORDS = 7
_DAY = (
    rf"(?:(?:on )?(?P<word>tomorrow|today|{'|'.join(WEEKDAYS)})"
    rf"|on (?P<number>[0-9]{{1,2}})(?:st|nd|rd|th)?(?: (?:of )?(?P<month>{'|'.join(_MONTHS)}))?)"
)
_HOUR = r"(?P<hour>first light|[0-9a-z:.]+)"
_HOUR_FIRST = re.compile(f"{_HOUR} {_DAY}(?: morning)?")
_DAY_FIRST = re.compile(f"{_DAY}(?: (?:at )?{_HOUR})?")
_NEXT = {"in morning": "dawn", "tonight": "dusk"}
"""These are the next such hour, whichever day that is."""
DAY_WORDS = frozenset(("tomorrow", "today", "tonight", "morning", "on", *WEEKDAYS))
"""Every time with a day to it has one of these."""
_EARLIEST_BARE_HOUR = 6
"""'At 5' might be in the morning or the afternoon."""


class Dated(NamedTuple):
    hour: int | str
    """The second of the day, or dawn or dusk."""
    word: str | None
    number: int | None
    month: str | None


def dated_times(words: Sequence[str]) -> Iterator[tuple[int, bool, Dated]]:
    """Each that some words begin with: its length, whether the day comes first, and what it says.
    A day with no hour is its dawn."""
    for length in range(min(len(words), _MOST_WORDS), 0, -1):
        if DAY_WORDS.isdisjoint(words[:length]):
            return
        text = " ".join(words[:length])
        if text in _NEXT:
            yield length, True, Dated(_NEXT[text], None, None, None)
            return
        for form in (_HOUR_FIRST, _DAY_FIRST):
            if not (said := form.fullmatch(text)):
                continue
            # In 'on the 17th march to Wavre', that is no month.
            month, hour = said["month"], _hour(said["hour"] or "dawn")
            if hour is None or (month == "march" and " of " not in text):
                continue
            if said["word"] == "today" and not said["hour"]:
                continue
            # 'On the 2nd' may begin the name of a unit.
            if said["number"] and form is _DAY_FIRST and not (said["hour"] or month):
                continue
            number = int(said["number"]) if said["number"] else None
            yield length, form is _DAY_FIRST, Dated(hour, said["word"], number, month)
            return


def _hour(word: str) -> int | str | None:
    if re.fullmatch("[0-9]{1,2}", word):
        return int(word) * HOUR if _EARLIEST_BARE_HOUR <= int(word) < 24 else None
    return _SUN.get(word) or second_of_day(word)


def time_of(theatre: Theatre, clock: Time, dated: Dated) -> Time:
    now, sight = theatre.moment(clock), theatre.rules.sight
    hours = {"dawn": sight.dawn_hour * HOUR, "dusk": sight.dusk_hour * HOUR}
    second = hours[dated.hour] if isinstance(dated.hour, str) else dated.hour
    if not (dated.word or dated.number is not None):
        ahead_of_now = seconds_until(now, second)
        if ahead_of_now == DAY:
            raise RefusalError(Code.BAD_VALUE, "That is now. Leave it out, or write 'tomorrow'.")
        return clock + ahead_of_now
    days = (now.date() + timedelta(days=ahead) for ahead in range(_FURTHEST_DAYS + 1))
    if (day := next((each for each in days if _is_meant(now.date(), each, dated)), None)) is None:
        raise RefusalError(Code.BAD_VALUE, f"Give a day within the next {_FURTHEST_DAYS}.")
    ahead = (datetime.combine(day, datetime.min.time()) - now).total_seconds() + second
    if ahead <= 0:
        raise RefusalError(Code.BAD_VALUE, f"That time has gone: it is {theatre.hour(clock)} now.")
    return clock + int(ahead)


def _is_meant(today: date, day: date, dated: Dated) -> bool:
    if dated.word in WEEKDAYS:
        return WEEKDAYS[day.weekday()] == dated.word
    if dated.word:
        return (day - today).days == (dated.word == "tomorrow")
    return day.day == dated.number and dated.month in (None, _MONTHS[day.month - 1])
