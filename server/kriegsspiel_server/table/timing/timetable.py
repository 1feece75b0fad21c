"""When windows close, in real time. Moments are seconds since 1970."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import count, pairwise
from zoneinfo import ZoneInfo

from attrs import frozen

from kriegsspiel_server.language.days import WEEKDAYS
from kriegsspiel_server.rules.watches import DAY
from kriegsspiel_shared.text import duration, listed


@frozen
class Timetable:
    """It has one of `seconds`, `times` and `speed`."""

    seconds: int | None = None
    times: tuple[int, ...] = ()
    """Seconds of the day, in order."""
    speed: int | None = None
    """The game's clock runs this many times as fast as real time."""
    zone: str = "UTC"
    days_off: tuple[int, ...] = ()
    """Monday is 0."""
    dates_off: tuple[str, ...] = ()

    @property
    def length_ms(self) -> int | None:
        return self.seconds and self.seconds * 1000

    def next_time(self, now: float) -> float:
        moments = (self._moment(day, time) for day in self._days(now) for time in self.times)
        return next(each for each in moments if each >= now)

    def next_deadline(self, now: float) -> float:
        """One that is less than half a window away is passed over, to leave time to write."""
        shortest = min(b - a for a, b in pairwise((*self.times, self.times[0] + DAY)))
        return self.next_time(now + shortest / 2)

    def after(self, now: float, seconds: float) -> float:
        """Days off do not count."""
        if not (self.days_off or self.dates_off):
            return now + seconds
        for day in self._days(now):
            start, end = max(now, self._moment(day, 0)), self._moment(day, DAY)
            if seconds < end - start:
                return start + seconds
            seconds -= end - start
        raise AssertionError

    def _days(self, now: float) -> Iterator[date]:
        today = datetime.fromtimestamp(now, ZoneInfo(self.zone)).date()
        for day in (today + timedelta(days=ahead) for ahead in count()):
            if day.weekday() not in self.days_off and day.isoformat() not in self.dates_off:
                yield day

    def _moment(self, day: date, second: int) -> float:
        """A time that daylight saving skips comes an hour late, and one that it repeats, once."""
        midnight = datetime(day.year, day.month, day.day, tzinfo=ZoneInfo(self.zone))
        return (midnight + timedelta(seconds=second)).timestamp()

    def when(self, moment: float) -> str:
        local = datetime.fromtimestamp(moment, ZoneInfo(self.zone))
        hour = f"{local:%H:%M:%S}".removesuffix(":00")
        return f"{hour} on {local:%A} {local.day} {local:%B}, {self.zone}"

    def __str__(self) -> str:
        if self.times:
            hours = [f"{time // 3600:02}:{time % 3600 // 60:02}" for time in self.times]
            text = f"Windows close at {listed(hours)}, {self.zone}."
        elif self.speed:
            times = f", at {self.speed} times its speed" if self.speed > 1 else ""
            text = f"The game's clock runs with the wall's{times}, and no window closes early."
        else:
            text = f"Each window lasts {duration(self.seconds or 0)}."
        off = [*(WEEKDAYS[day].capitalize() for day in self.days_off), *self.dates_off]
        return f"{text} Days off: {listed(off)}." if off else text
