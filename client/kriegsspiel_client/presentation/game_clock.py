"""The game's clock and the age of news, as finely as the scale needs them."""

from datetime import datetime

from kriegsspiel_shared.view import Briefing, View

_OLD_IN_BATTLE, _OLD_MAN_TO_MAN = 3600, 30
_DAYS_FROM_HOURS = 48


def has_seconds(briefing: Briefing) -> bool:
    return briefing.rulebook.pulse_seconds % 60 != 0


def hour(briefing: Briefing, moment: str) -> str:
    """'09:40'; on campaign, '16 Jun 09:40'."""
    time = datetime.fromisoformat(moment)
    day = f"{time.day} {time:%b} " * bool(briefing.rulebook.campaign)
    return day + time.strftime("%H:%M:%S" if has_seconds(briefing) else "%H:%M")


def covered(briefing: Briefing, view: View) -> int:
    """The seconds that this window's orders are for."""
    until = view.status.until
    return _between(view.status.clock, until) if until else briefing.rulebook.pulse_seconds


def watch(briefing: Briefing, view: View) -> str:
    """On campaign, what the window covers, and the weather: 'to 16:00, rain'."""
    status = view.status
    if briefing.rulebook.campaign is None or status.until is None:
        return ""
    night = "night, " * is_dark(briefing, view)
    return f"{night}to {datetime.fromisoformat(status.until):%H:%M}, {status.weather}"


def _between(earlier: str, later: str) -> int:
    gap = datetime.fromisoformat(later) - datetime.fromisoformat(earlier)
    return max(0, int(gap.total_seconds()))


def seconds_old(briefing: Briefing, view: View, moment: str) -> int:
    """In whole minutes, where the clock shows no less."""
    seconds = _between(moment, view.status.clock)
    return seconds if has_seconds(briefing) else seconds - seconds % 60


def old_at(briefing: Briefing) -> int:
    """The seconds after which news is not to be relied on."""
    if campaign := briefing.rulebook.campaign:
        return 2 * campaign.watch_seconds
    return _OLD_MAN_TO_MAN if briefing.rulebook.skirmish else _OLD_IN_BATTLE


def age(seconds: int) -> str:
    """'15 s', '1 min 15 s', '20 min', '1h20', '2d 6h'."""
    hours, (minutes, rest) = seconds // 3600, divmod(seconds % 3600, 60)
    if hours >= _DAYS_FROM_HOURS:
        return f"{hours // 24}d" + f" {hours % 24}h" * bool(hours % 24)
    if hours:
        return f"{hours}h{minutes:02}" if minutes else f"{hours}h"
    if rest:
        return f"{minutes} min " * bool(minutes) + f"{rest} s"
    return f"{minutes} min"


def short_age(seconds: int, room: int) -> str:
    """For a counter, in so many cells."""
    if seconds < 3600:
        return f"{seconds}″" if seconds < 100 and seconds % 60 else f"{seconds // 60}′"
    exact = age(seconds)
    hours = seconds // 3600
    rough = f"{hours // 24}d+" if hours >= _DAYS_FROM_HOURS else f"{hours}h+"
    return exact if len(exact) <= room else rough[:room]


def time_left(briefing: Briefing, view: View) -> int | None:
    """Seconds until the closing time, while there is one to come."""
    if briefing.ends is None or view.status.result:
        return None
    return _between(view.status.clock, briefing.ends) or None


def is_dark(briefing: Briefing, view: View) -> bool:
    return briefing.rulebook.sight.is_dark(datetime.fromisoformat(view.status.clock).hour)
