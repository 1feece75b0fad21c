"""A window's deadline, and the end of the evening. Each is stored as a moment, so that a restart
does not move it."""

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.referee.window import runs_until
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.state import SessionState
from kriegsspiel_server.table.timing.timetable import Timetable
from kriegsspiel_shared.view import UMPIRE

_HOUR_MS = 3_600_000
_LEAST_REMINDED_MS = 600_000
_MOST_WARNING_MS = 4 * _HOUR_MS
_LATEST_FINISH_MS = _HOUR_MS
"""A held pulse that is published later than this belongs to another evening."""
_LAPSED = "The time for finishing went by while the game stood still, so it no longer applies."


def allow(change: Change, timetable: Timetable | None) -> None:
    change.set_session(timetable=timetable, awaited=())
    start(change)


def finish_at(change: Change, finish_ms: int | None) -> None:
    """The window keeps its own deadline, if that comes first."""
    before = change.session
    change.set_session(finish_ms=finish_ms)
    closes = before.closes_ms
    if closes is None or closes == before.finish_ms or (finish_ms and finish_ms < closes):
        start(change)


def start(change: Change, played_seconds: int | None = None) -> None:
    """Give the window its whole time. In real time, that is as long as the pulses that opened
    it."""
    _drop_a_past_finish(change)
    table, timetable, now = change.table, change.session.timetable, change.now_ms
    if timetable is None or timetable.speed is None:
        _run_for(change, timetable.length_ms if timetable else None)
        return
    seconds = played_seconds or runs_until(table.game) - table.game.world.clock
    # What the last pulse took to resolve must not add up over the weeks.
    late = now - (table.session.closes_ms or now) if played_seconds else 0
    length = max(1, seconds * 1000 // timetable.speed)
    _run_for(change, length - late if 0 < late < length // 2 else length)


def pause(change: Change) -> None:
    session, left = change.session, time_left(change)
    if session.paused:
        return
    change.set_session(paused=True)
    timetable = session.timetable
    if timetable is None or left is None or left <= 0 or session.closes_ms == session.finish_ms:
        start(change)
    else:
        _run_for(change, min(left, timetable.length_ms or left))


def resume(change: Change) -> None:
    if change.session.paused or change.session.awaited:
        change.set_session(paused=False, awaited=())
        _drop_a_past_finish(change)
        _run_for(change, change.session.paused_with_ms)


def player_is_back(change: Change, seat: UnitId) -> None:
    table = change.table
    side = table.game.setup.seats[seat].side
    if table.session.awaited and seat not in table.computer:
        peopled = {table.game.setup.seats[each].side for each in table.people()} - {side}
        awaited = tuple(each for each in table.session.awaited if each in peopled)
        change.set_session(awaited=awaited)
        start(change)


def give_fair_time(change: Change) -> bool:
    """For someone who has just been handed a seat: the window gets its whole time again, if less
    than half is left. Says whether it did."""
    before, left = change.table, time_left(change)
    if left is None or before.held:
        return False
    start(change)
    if (time_left(change) or 0) > 2 * left:
        return True
    change.table = before
    return False


def time_left(change: Change) -> int | None:
    """In milliseconds."""
    closes = change.session.closes_ms
    return change.session.paused_with_ms if closes is None else closes - change.now_ms


def in_words(session: SessionState) -> str:
    timetable, closes = session.timetable, session.closes_ms
    said = [str(timetable) if timetable else "There is no deadline."]
    if timetable and closes:
        said.append(f"This one closes at {timetable.when(closes / 1000)}.")
    if session.awaited:
        said.append("Time stands still until each side is back, or the umpire says 'resume'.")
    if session.finish_ms:
        finish = (timetable or Timetable()).when(session.finish_ms / 1000)
        said.append(f"The game finishes at {finish}.")
    return " ".join(said)


def is_due(change: Change, moment: int | None) -> bool:
    running = not (change.table.over or change.table.held)
    return moment is not None and running and moment <= change.now_ms


def evening_is_over(change: Change) -> bool:
    """Only for a game that was running when its time came."""
    session = change.session
    if session.finish_ms is None or session.closes_ms is None:
        return False
    return 0 <= change.now_ms - session.finish_ms < _LATEST_FINISH_MS


def _drop_a_past_finish(change: Change) -> None:
    session = change.session
    if session.finish_ms is not None and session.finish_ms <= change.now_ms:
        change.set_session(finish_ms=None)
        change.log(UMPIRE, _LAPSED)


def _run_for(change: Change, left_ms: int | None) -> None:
    """No window runs past the end of the evening. Time stands still until all have come."""
    session, now, timetable = change.session, change.now_ms, change.session.timetable
    change.set_session(closes_ms=None, reminds_ms=None, paused_with_ms=None, displaced=None)
    if session.paused or session.awaited or change.table.gathering:
        change.set_session(paused_with_ms=left_ms)
        return
    ends = [session.finish_ms]
    if timetable and timetable.times:
        ends.append(round(timetable.next_deadline(change.now) * 1000))
    elif timetable and left_ms is not None:
        ends.append(round(timetable.after(now / 1000, left_ms / 1000) * 1000))
    if (closes := min((end for end in ends if end is not None), default=None)) is not None:
        warning = min(_MOST_WARNING_MS, (closes - now) // 4)
        reminds = closes - warning if closes - now >= _LEAST_REMINDED_MS else None
        change.set_session(closes_ms=closes, reminds_ms=reminds, timed_ms=now)
