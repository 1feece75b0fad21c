"""What becomes of a deadline when the server has been down, or its clock has been wrong."""

from attrs import asdict, frozen

from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.state import Table, Timing
from kriegsspiel_server.table.timing import deadlines, notices

SLIGHT_SECONDS = 300
"""No time is owed for so short an outage, unless the deadline fell in it. A clock that is set back
by less is ignored."""
_SLIGHT_MS = SLIGHT_SECONDS * 1000
_ADJOURNMENT_MS = 3 * 3_600_000
_LIVE_WINDOW_MS = 3_600_000
"""Shorter windows are for players who are all at their screens."""
_NOTICE_SECONDS = 60
"""A notice waits this long, in case the clock comes right."""
_CLOCK_WAS_WRONG = "The server's clock was wrong."


@frozen
class Outage:
    """No server had the game between these moments, in seconds since 1970."""

    began: float
    ended: float


def make_up_for(change: Change, outage: Outage) -> None:
    """A window gets its time again if its deadline fell in an outage, or so soon after a long one
    that players have lost more than is left."""
    table, ended = change.table, round(outage.ended * 1000)
    session, closes = table.session, table.session.closes_ms
    if closes is None or table.held or table.over:
        return
    # An outage that has yet to end was measured by a wrong clock.
    if not session.timed_ms < ended <= change.now_ms + _SLIGHT_MS:
        return
    lost = ended - max(round(outage.began * 1000), session.timed_ms)
    if closes <= ended or (lost > _SLIGHT_MS and closes - ended < lost):
        finish_passed = session.finish_ms is not None and session.finish_ms <= ended
        why = f"The server was down, so window {change.window} stays open."
        _time_again(change, why, adjourned=finish_passed or lost > _ADJOURNMENT_MS)


def was_timed_in_the_future(table: Table, now: float) -> bool:
    """If so, the deadline was set by a wrong clock, or is being read by one."""
    session = table.session
    timed = session.closes_ms is not None or session.displaced is not None
    return timed and not table.over and session.timed_ms > now * 1000 + _SLIGHT_MS


def follow_the_clock_back(change: Change) -> None:
    if was_timed_in_the_future(change.table, change.now):
        _time_again(change, _CLOCK_WAS_WRONG, adjourned=False)


def _time_again(change: Change, why: str, *, adjourned: bool) -> None:
    session, now = change.session, change.now_ms
    first = session.displaced
    if first and first.timed_ms - _SLIGHT_MS <= now < first.closes_ms:
        change.set_session(**asdict(first), displaced=None, awaited=(), paused_with_ms=None)
        notices.deadline_moves(change, _CLOCK_WAS_WRONG, _NOTICE_SECONDS)
        return
    if first is None and session.closes_ms is not None:
        first = Timing(session.timed_ms, session.closes_ms, session.reminds_ms, session.finish_ms)
    deadlines.start(change)
    if adjourned and 0 < (deadlines.time_left(change) or 0) < _LIVE_WINDOW_MS:
        _await_the_players(change)
    change.set_session(displaced=first, timed_ms=now)
    notices.deadline_moves(change, why, _NOTICE_SECONDS)


def _await_the_players(change: Change) -> None:
    table = change.table
    seats = (*table.people(), *table.session.relieved)
    sides = dict.fromkeys(table.game.setup.seats[seat].side for seat in seats)
    change.set_session(awaited=tuple(sides))
    deadlines.start(change)
