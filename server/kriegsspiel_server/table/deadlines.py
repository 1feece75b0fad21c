"""A window's deadline, and the end of the evening. Each is stored as a moment, so that a restart
does not move it."""

from attrs import evolve

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.referee.window import runs_until
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.state import Sitting
from kriegsspiel_server.table.timetable import Timetable
from kriegsspiel_shared.view import UMPIRE

_HOUR_MS = 3_600_000
_LEAST_REMINDED_MS = 600_000
_MOST_WARNING_MS = 4 * _HOUR_MS
_LATEST_FINISH_MS = _HOUR_MS
"""A held pulse that is published later than this belongs to another evening."""
_LAPSED = "The time for finishing went by while the game stood still, so it no longer applies."


def allow(change: Change, timetable: Timetable | None) -> None:
    change.sit(evolve(change.table.sitting, timetable=timetable, awaited=()))
    start(change)


def finish_at(change: Change, finish_ms: int | None) -> None:
    """The window keeps its own deadline, if that comes first."""
    before = change.table.sitting
    change.sit(evolve(before, finish_ms=finish_ms))
    closes = before.closes_ms
    if closes is None or closes == before.finish_ms or (finish_ms and finish_ms < closes):
        start(change)


def start(change: Change, played_seconds: int | None = None) -> None:
    """Give the window its whole time. In real time, that is as long as the pulses that opened
    it."""
    _drop_a_past_finish(change)
    table, timetable, now = change.table, change.table.sitting.timetable, change.now_ms
    if timetable is None or timetable.speed is None:
        _run_for(change, timetable.length_ms if timetable else None)
        return
    seconds = played_seconds or runs_until(table.game) - table.game.world.clock
    # What the last pulse took to resolve must not add up over the weeks.
    late = now - (table.sitting.closes_ms or now) if played_seconds else 0
    length = max(1, seconds * 1000 // timetable.speed)
    _run_for(change, length - late if 0 < late < length // 2 else length)


def pause(change: Change) -> None:
    sitting, left = change.table.sitting, time_left(change)
    if sitting.paused:
        return
    change.sit(evolve(sitting, paused=True))
    timetable = sitting.timetable
    if timetable is None or left is None or left <= 0 or sitting.closes_ms == sitting.finish_ms:
        start(change)
    else:
        _run_for(change, min(left, timetable.length_ms or left))


def resume(change: Change) -> None:
    sitting = change.table.sitting
    if sitting.paused or sitting.awaited:
        change.sit(evolve(sitting, paused=False, awaited=()))
        _drop_a_past_finish(change)
        _run_for(change, sitting.paused_with_ms)


def player_is_back(change: Change, seat: UnitId) -> None:
    table = change.table
    side = table.game.setup.seats[seat].side
    if table.sitting.awaited and seat not in table.computer:
        peopled = {table.game.setup.seats[each].side for each in table.people()} - {side}
        awaited = tuple(each for each in table.sitting.awaited if each in peopled)
        change.sit(evolve(table.sitting, awaited=awaited))
        start(change)


def give_fair_time(change: Change) -> bool:
    """For someone who has just been handed a seat: the window gets its whole time again, if less
    than half is left. Says whether it did."""
    sitting, left = change.table.sitting, time_left(change)
    if left is None or change.table.held:
        return False
    start(change)
    if (time_left(change) or 0) > 2 * left:
        return True
    change.sit(sitting)
    return False


def time_left(change: Change) -> int | None:
    """In milliseconds."""
    sitting = change.table.sitting
    closes = sitting.closes_ms
    return sitting.paused_with_ms if closes is None else closes - change.now_ms


def in_words(sitting: Sitting) -> str:
    timetable, closes = sitting.timetable, sitting.closes_ms
    said = [str(timetable) if timetable else "There is no deadline."]
    if timetable and closes:
        said.append(f"This one closes at {timetable.when(closes / 1000)}.")
    if sitting.awaited:
        said.append("Time stands still until each side is back, or the umpire says 'resume'.")
    if sitting.finish_ms:
        finish = (timetable or Timetable()).when(sitting.finish_ms / 1000)
        said.append(f"The game finishes at {finish}.")
    return " ".join(said)


def has_passed(change: Change) -> bool:
    return _is_due(change, change.table.sitting.closes_ms)


def reminder_is_due(change: Change) -> bool:
    return _is_due(change, change.table.sitting.reminds_ms)


def _is_due(change: Change, moment: int | None) -> bool:
    running = not (change.table.over or change.table.held)
    return moment is not None and running and moment <= change.now_ms


def evening_is_over(change: Change) -> bool:
    """Only for a game that was running when its time came."""
    sitting = change.table.sitting
    if sitting.finish_ms is None or sitting.closes_ms is None:
        return False
    return 0 <= change.now_ms - sitting.finish_ms < _LATEST_FINISH_MS


def _drop_a_past_finish(change: Change) -> None:
    sitting = change.table.sitting
    if sitting.finish_ms is not None and sitting.finish_ms <= change.now_ms:
        change.sit(evolve(sitting, finish_ms=None))
        change.log(UMPIRE, change.table.game.world.clock, _LAPSED)


def _run_for(change: Change, left_ms: int | None) -> None:
    """No window runs past the end of the evening. Time stands still until all have come."""
    table, now, timetable = change.table, change.now_ms, change.table.sitting.timetable
    sitting = evolve(
        table.sitting, closes_ms=None, reminds_ms=None, paused_with_ms=None, displaced=None
    )
    if sitting.paused or sitting.awaited or table.gathering:
        change.sit(evolve(sitting, paused_with_ms=left_ms))
        return
    ends = [sitting.finish_ms]
    if timetable and timetable.times:
        ends.append(round(timetable.next_deadline(change.now) * 1000))
    elif timetable and left_ms is not None:
        ends.append(round(timetable.after(now / 1000, left_ms / 1000) * 1000))
    if (closes := min((end for end in ends if end is not None), default=None)) is not None:
        warning = min(_MOST_WARNING_MS, (closes - now) // 4)
        reminds = closes - warning if closes - now >= _LEAST_REMINDED_MS else None
        sitting = evolve(sitting, closes_ms=closes, reminds_ms=reminds, timed_ms=now)
    change.sit(sitting)
