"""A window's deadline. It is stored as a moment, so that a restart does not move it."""

from attrs import evolve

from kriegsspiel_server.table.change import Change


def allow(change: Change, seconds: int | None) -> None:
    change.sit(evolve(change.table.sitting, allowed_ms=seconds * 1000 if seconds else None))
    start(change)


def start(change: Change) -> None:
    _run_for(change, change.table.sitting.allowed_ms)


def pause(change: Change) -> None:
    sitting = change.table.sitting
    if not sitting.paused:
        change.sit(evolve(sitting, paused=True))
        closes = sitting.closes_ms
        _run_for(change, None if closes is None else max(0, closes - _now(change)))


def resume(change: Change) -> None:
    sitting = change.table.sitting
    if sitting.paused:
        change.sit(evolve(sitting, paused=False))
        _run_for(change, sitting.paused_with_ms)


def has_passed(change: Change) -> bool:
    closes = change.table.sitting.closes_ms
    running = not (change.table.over or change.table.held)
    return closes is not None and running and closes <= _now(change)


def evening_is_over(change: Change) -> bool:
    finish = change.table.terms.finish_ms
    return finish is not None and finish <= _now(change)


def _run_for(change: Change, left_ms: int | None) -> None:
    """No window runs past the end of the evening. Time stands still until all have come."""
    table, now = change.table, _now(change)
    if table.sitting.paused or table.gathering:
        change.sit(evolve(table.sitting, closes_ms=None, paused_with_ms=left_ms))
        return
    ends = [None if left_ms is None else now + left_ms, table.terms.finish_ms]
    closes = min((end for end in ends if end is not None), default=None)
    change.sit(evolve(table.sitting, closes_ms=closes, paused_with_ms=None))


def _now(change: Change) -> int:
    return round(change.now * 1000)
