"""The lines that set the pace: resolve, pause, resume, deadline, finish and absent."""

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table import windows
from kriegsspiel_server.table.timing import deadlines, notices
from kriegsspiel_server.table.timing.timetable_parser import read_timetable
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import counted

_HELD = "The pulse is resolved, and held: 'review' shows it, and 'publish' sends it out."
_NEW_DEADLINE = "The umpire has changed the deadline."


def resolve(context: CommandContext) -> str:
    if context.table.held:
        raise RefusalError(Code.HELD, "A pulse is held already: 'publish', or 'resolve again'.")
    windows.close_window(context.change)
    if context.table.held:
        return _HELD
    windows.close_if_all_ready(context.change)
    return "The pulse has been played."


def pause(context: CommandContext) -> str:
    deadlines.pause(context.change)
    return "Paused. Players may write, and only 'resolve' plays a pulse."


def resume(context: CommandContext) -> str:
    deadlines.resume(context.change)
    return context.play_if_all_ready("Resumed.")


def deadline(context: CommandContext, span: str | None) -> str:
    if span is None:
        return deadlines.in_words(context.table.session)
    deadlines.allow(context.change, read_timetable(span))
    notices.deadline_moves(context.change, _NEW_DEADLINE)
    return context.play_if_all_ready(deadlines.in_words(context.table.session))


def finish(context: CommandContext, when: str | None) -> str:
    timetable, now = read_timetable(when) if when else None, context.change.now
    moment = None
    if timetable and timetable.speed:
        raise RefusalError(
            Code.BAD_VALUE, "Write 'finish in 30m', or 'finish by 22:30 Europe/Berlin'."
        )
    if timetable:
        moment = timetable.next_time(now) if timetable.times else now + (timetable.seconds or 0)
    closed = context.table.session.closes_ms
    deadlines.finish_at(context.change, None if moment is None else round(moment * 1000))
    if context.table.session.closes_ms != closed:
        notices.deadline_moves(context.change, _NEW_DEADLINE)
    if timetable is None or moment is None:
        return "No time is set for finishing."
    return f"At {timetable.when(moment)}, the open window is played and the points are counted."


def absent_after(context: CommandContext, number: str | None) -> str:
    missed = name_lookup.number("The number of deadlines", number, 1, 1000) if number else None
    context.change.set_session(absent_after=missed)
    if missed is None:
        return "No player is relieved for absence."
    return (
        f"A player who misses {counted(missed, 'deadline')} running is relieved until he is back."
    )
