"""The game's clock and the age of news, in the briefing's format."""

from datetime import datetime

from kriegsspiel_shared.ages import DAYS_FROM_HOURS, age, seconds_between
from kriegsspiel_shared.view import Briefing, View


def hour(briefing: Briefing, moment: str) -> str:
    """'09:40'; on campaign, '16 Jun 09:40'."""
    time = datetime.fromisoformat(moment)
    day = f"{time.day} {time:%b} " if briefing.display.shows_date else ""
    return day + time.strftime("%H:%M:%S" if briefing.display.shows_seconds else "%H:%M")


def day_and_hour(deadline: str) -> str:
    """'Fri 1 Jan, 18:00', by this machine's clock."""
    closes = datetime.fromisoformat(deadline).astimezone()
    return f"{closes:%a} {closes.day} {closes:%b}, {closes:%H:%M}"


def covered(briefing: Briefing, view: View) -> int:
    """The seconds that this window's orders are for."""
    until = view.status.until
    return seconds_between(view.status.clock, until) if until else briefing.rulebook.pulse_seconds


def window_end(briefing: Briefing, view: View) -> str:
    """On campaign, what the window covers, and the weather: 'to 16:00, rain'."""
    status = view.status
    if not briefing.display.shows_window_end or status.until is None:
        return ""
    night = "night, " if is_dark(briefing, view) else ""
    return f"{night}to {datetime.fromisoformat(status.until):%H:%M}, {status.weather}"


def seconds_old(briefing: Briefing, view: View, moment: str) -> int:
    """In whole minutes, where the clock shows no less."""
    seconds = seconds_between(moment, view.status.clock)
    return seconds if briefing.display.shows_seconds else seconds - seconds % 60


def is_old(briefing: Briefing, view: View, moment: str) -> bool:
    return seconds_old(briefing, view, moment) >= briefing.display.old_news_seconds


def short_age(seconds: int, room: int) -> str:
    """For a counter, in so many cells."""
    if seconds < 3600:
        return f"{seconds}″" if seconds < 100 and seconds % 60 else f"{seconds // 60}′"
    exact = age(seconds)
    hours = seconds // 3600
    rough = f"{hours // 24}d+" if hours >= DAYS_FROM_HOURS else f"{hours}h+"
    return exact if len(exact) <= room else rough[:room]


def time_left(briefing: Briefing, view: View) -> int | None:
    """Seconds until the closing time, if that is to be shown."""
    if briefing.ends is None or view.status.result or not briefing.display.shows_time_left:
        return None
    return seconds_between(view.status.clock, briefing.ends) or None


def is_dark(briefing: Briefing, view: View) -> bool:
    return briefing.rulebook.sight.is_dark(datetime.fromisoformat(view.status.clock).hour)
