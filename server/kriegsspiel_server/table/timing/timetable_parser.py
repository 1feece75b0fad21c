"""Reading a deadline as a host or an umpire types it, such as '20:00 Berlin except Sun'."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from zoneinfo import available_timezones

from attrs import evolve

from kriegsspiel_server.language.days import WEEKDAYS
from kriegsspiel_server.language.times import second_of_day
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.scenario.validation.fields import nearest_of
from kriegsspiel_server.table.timing.timetable import Timetable
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import shortened

_SPAN = r"([0-9]{1,9}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?) ?"
_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400}
_LONGEST_DAYS = 365
_MOST_SPEED = 3600
_SPANS = re.compile(rf"(?<![\w:.-])(?:{_SPAN})+(?![\w/])")
_REAL_TIME = re.compile(r"real[ -]?time(?: ?(?:[x×] ?([0-9]{1,9})|([0-9]{1,9}) ?[x×]))?")
_HOUR = re.compile(
    r"(?<![\w:.+-])([0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]m|[0-9]{1,2}[:.][0-9]{2}|noon|midnight)\b"
)
_DAY = (
    "(?:" + "|".join(f"{day[:3]}(?:{day[3:]}s?|{day[3:4]}|{day[3:5]})?" for day in WEEKDAYS) + ")"
)
_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_DAYS = re.compile(
    rf"\b(?:({_DAY}|{_DATE})(?: ?(?:-|to) ?({_DAY}|{_DATE}))?|(weekend|weekday)s?)\b"
)
_FILLERS = re.compile(r"\b(?:and|at|on|in|daily|every|day|time|only)\b")
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_FORMS = (
    "Write a deadline as 90s, 5m or 1h30m; as '20:00 Europe/Berlin'; as 'real time'; or as 'off'. "
    "You may add 'except Sat, Sun'."
)


def read_timetable(typed: str) -> Timetable | None:
    """None is for 'off'. Raises RefusalError."""
    text = " ".join(typed.lower().replace(",", " ").split())
    if text in ("off", "none"):
        return None
    when, excepted, off = re.sub(r"\b(?:but )?not\b", "except", text).partition("except")
    only, (days, dates) = _days_in(when), _days_in(off)
    if only[1] or (excepted and not (days or dates)):
        text = f"'{shortened(off.strip())}' is no day off. Write Sat, Mon-Thu or 2027-12-25."
        raise RefusalError(Code.NOT_UNDERSTOOD, _FORMS if only[1] else text)
    days |= set(range(len(WEEKDAYS))) - only[0] if only[0] else set()
    if len(days) == len(WEEKDAYS):
        raise RefusalError(Code.BAD_VALUE, "That leaves no day on which to play.")
    timetable, rest = _when(_DAYS.sub(" ", when))
    zone = "_".join(_FILLERS.sub(" ", f"{rest} {_DAYS.sub(' ', off)}").split())
    if not zone and (timetable.times or days or dates):
        raise RefusalError(Code.INCOMPLETE, "Name the time zone too, such as Europe/Berlin or UTC.")
    timetable = evolve(timetable, days_off=tuple(sorted(days)), dates_off=tuple(sorted(dates)))
    return evolve(timetable, zone=_zone(zone)) if zone else timetable


def _when(text: str) -> tuple[Timetable, str]:
    """The timetable, and the words that are left over."""
    if real := _REAL_TIME.search(text):
        if not 1 <= (speed := int(real[1] or real[2] or 1)) <= _MOST_SPEED:
            raise RefusalError(Code.BAD_VALUE, f"Real time runs from x1 to x{_MOST_SPEED}.")
        return Timetable(speed=speed), text.replace(real[0], " ")
    if hours := _HOUR.findall(text):
        # Here 2:30 is at night.
        padded = (re.sub(r"^(?=[0-9][:.][0-9]{2}$)", "0", each) for each in hours)
        times = {second_of_day(each.replace(" ", "")) for each in padded}
        if None in times:
            raise RefusalError(Code.BAD_VALUE, "That is no time of day. Write it as 20:00 or 8pm.")
        seconds = tuple(sorted(each for each in times if each is not None))
        return Timetable(times=seconds), _HOUR.sub(" ", text)
    if not (span := _SPANS.search(text)):
        raise RefusalError(Code.NOT_UNDERSTOOD, _FORMS)
    total = sum(int(number) * _SECONDS[unit[0]] for number, unit in re.findall(_SPAN, span[0]))
    if not 0 < total <= _LONGEST_DAYS * _SECONDS["d"]:
        raise RefusalError(Code.BAD_VALUE, f"A deadline is from 1 second to {_LONGEST_DAYS} days.")
    return Timetable(seconds=total), text.replace(span[0], " ", 1)


def _days_in(text: str) -> tuple[set[int], set[str]]:
    """The days of the week that it names, and the dates."""
    days: set[int] = set()
    dates: set[str] = set()
    for first, last, several in _DAYS.findall(text):
        if several:
            days.update(range(5, 7) if several == "weekend" else range(5))
        elif first[0].isdigit():
            dates.update(_dates(first, last or first))
        elif last[:1].isdigit():
            raise RefusalError(Code.BAD_VALUE, "Give two days of the week, or two dates.")
        else:
            start, end = ([d[:3] for d in WEEKDAYS].index(w[:3]) for w in (first, last or first))
            days.update((start + ahead) % 7 for ahead in range((end - start) % 7 + 1))
    return days, dates


def _dates(first: str, last: str) -> Iterator[str]:
    try:
        start, end = date.fromisoformat(first), date.fromisoformat(last)
    except ValueError:
        raise RefusalError(Code.BAD_VALUE, f"'{first}' or '{last}' is no date.") from None
    if not 0 <= (end - start).days <= _LONGEST_DAYS:
        raise RefusalError(
            Code.BAD_VALUE, "Give the first day off, and then the last, within a year."
        )
    return ((start + timedelta(days=n)).isoformat() for n in range((end - start).days + 1))


def _zone(typed: str) -> str:
    if zone := _zones().get(typed):
        return zone
    cities = [zone for zone in _zones().values() if "/" in zone]
    hint = nearest_of(typed, cities) or " Name a city, such as Europe/Berlin, or UTC."
    text = f"'{shortened(typed.replace('_', ' '))}' is neither a time zone nor a day.{hint}"
    raise RefusalError(Code.BAD_VALUE, text)


@cache
def _zones() -> dict[str, str]:
    """By name, or by city. EST and the like are left out: people say them all the year round, and
    they do not keep summer time."""
    named = sorted(zone for zone in available_timezones() if zone.partition("/")[0] in _REGIONS)
    cities = {zone.rpartition("/")[2].lower(): zone for zone in named}
    return cities | {zone.lower(): zone for zone in (*named, "UTC", "GMT", "CET", "EET", "WET")}
