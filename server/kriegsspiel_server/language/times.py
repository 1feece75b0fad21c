"""Times of day, as people write them."""

import re

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.rules.watches import DAY, seconds_until
from kriegsspiel_shared.protocol.answer_codes import Code

_TIME = re.compile(r"([0-9]{1,2}?)(?:[:.h]?([0-9]{2}))?(?:([ap])\.?m)?")
_NAMED = {"noon": 12, "midday": 12, "midnight": 0}
_LATEST_AFTERNOON = 5
"""'2:30' is in the afternoon, and '02:30' at night."""


def second_of_day(word: str) -> int | None:
    """From '09:00', '0900', '9am', '9.30pm' or 'noon'. A bare '9' is a number, not a time."""
    if word in _NAMED:
        return _NAMED[word] * 3600
    parts = _TIME.fullmatch(word)
    if parts is None or not (parts[2] or parts[3]):
        return None
    hour, minute = int(parts[1]), int(parts[2] or 0)
    if parts[3] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if parts[3] == "p" else 0)
    elif parts[3]:
        return None
    elif len(parts[1]) == 1 and 1 <= hour <= _LATEST_AFTERNOON:
        hour += 12
    return hour * 3600 + minute * 60 if hour < 24 and minute < 60 else None


def next_time(outlook: Outlook, second: int) -> Time:
    """When the clock will next show that time. In a battle, one that has just gone is a slip."""
    now = outlook.theatre.moment(outlook.clock)
    ahead = seconds_until(now, second)
    if ahead == DAY and dialect(outlook.rules).has_days:
        raise RefusalError(Code.BAD_VALUE, "That is now. Leave it out, or add 'tomorrow'.")
    if ahead == DAY or (ahead > DAY * 2 // 3 and not dialect(outlook.rules).has_days):
        raise RefusalError(Code.BAD_VALUE, f"That time has gone: it is {now:%H:%M} now.")
    return outlook.clock + ahead
