"""Keys, numbers, flags and times, in the forms that people and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

_TRUE = (
    *("true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"),
    *("sant", "sand", "sann", "tosi", "prawda", "pravda", "igaz", "doğru", "истина"),
)
_FALSE = (
    *("false", "no", "n", "0", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann"),
    *("epätosi", "fałsz", "nepravda", "hamis", "yanliş", "ложь"),
)
_FLAGS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)
"""A spreadsheet saves true and false in its own language."""
_NUMBER = re.compile(r"([+-]?(?:[0-9]{1,15}|[1-9][0-9]{0,2}(?:[,.'’\s][0-9]{3}){1,4}))(?:[.,]00?)?")
"""Every number is whole, so 5.200 can only be thousands."""
_DAY_FORMS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y %m %d")
_DAY = re.compile(r"(\d{4}[-/.]\d\d?[-/.]\d\d?|.{3,20}? \d{4})(?:T|,? +(?:at +)?)(.+)", re.I)
AMBIGUOUS_DAY = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}\b")
_HOUR = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?(?::([0-9]{2}))?\s*(?:([ap])\.?m\.?)?", re.I)


def as_key(spelt: str) -> str:
    return re.sub(r"[\s-]+", "_", spelt.strip().lower())


def as_number(value: Any) -> Any:
    """A number that was put in quotes. Anything else is left as it is."""
    quoted = isinstance(value, str) and _NUMBER.fullmatch(value.strip().replace("−", "-"))
    return int(re.sub(r"[^0-9+-]", "", quoted[1])) if quoted else value


def as_flag(value: Any) -> Any:
    """A word for true or false. Anything else is left as it is."""
    return _FLAGS.get(value.strip().lower(), value) if isinstance(value, str) else value


def read_moment(text: str) -> datetime | time | None:
    day, hour = dated.groups() if (dated := _DAY.fullmatch(text[:80])) else ("", text)
    try:
        if not (parts := _HOUR.fullmatch(hour)):
            return datetime.fromisoformat(text) if day else None
        hours = int(parts[1])
        if parts[4] and 1 <= hours <= 12:
            hours = hours % 12 + (12 if parts[4].lower() == "p" else 0)
        elif parts[4] or not parts[2]:
            return None
        clock = time(hours, int(parts[2] or 0), int(parts[3] or 0))
        return datetime.combine(_read_day(day), clock) if day else clock
    except ValueError:
        return None


def _read_day(text: str) -> date:
    bare = " ".join(re.sub(r"(?<=\d)(st|nd|rd|th)\b|[-/.,]", " ", text).split())
    for form in _DAY_FORMS:
        with suppress(ValueError):
            return datetime.strptime(bare, form).date()
    raise ValueError(text)
