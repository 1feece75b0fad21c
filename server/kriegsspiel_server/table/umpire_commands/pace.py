"""The lines that set the pace: resolve, pause, resume, deadline, finish and absent."""

from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.table import windows
from kriegsspiel_server.table.timing import deadlines, notices
from kriegsspiel_server.table.timing.timetable_parser import read_timetable
from kriegsspiel_server.table.umpire_commands import schedule
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.ground_and_clock import time_ahead
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import counted

_HELD = "The pulse is resolved, and held: 'review' shows it, and 'publish' sends it out."
_HELD_ALREADY = "A pulse is held already: 'publish', or 'resolve again'."
_LONGEST_RUN = 36
_NEW_DEADLINE = "The umpire has changed the deadline."


def resolve(context: CommandContext) -> str:
    if context.table.held:
        raise RefusalError(Code.HELD, _HELD_ALREADY)
    windows.close_window(context.change)
    if context.table.held:
        return _HELD
    windows.close_if_all_ready(context.change)
    return "The pulse has been played."


def run_on(context: CommandContext, count: str | None, until: str | None) -> str:
    """Nobody writes in between. With review on, only the last pulse is held."""
    change, table = context.change, context.table
    if table.held:
        raise RefusalError(Code.HELD, _HELD_ALREADY)
    most = name_lookup.number("The number of windows", count, 1, _LONGEST_RUN) if count else None
    to_contact = until is not None and until.lower() == "contact"
    end = time_ahead(new_pulse(table.game, table.dice), until) if until and not to_contact else None
    for played in range(1, (most or _LONGEST_RUN) + 1):
        before = change.table.game
        windows.close_window(change)
        now = change.table.truth
        why = _reason_to_stop(before, now, to_contact, end)
        if why is not None or played == (most or _LONGEST_RUN):
            break
        if change.table.held:
            windows.release(change)
        schedule.carry_out(context)
        if change.table.over:
            break
    why = why or ("" if most or why == "" else " That is the most at one time.")
    text = f"Played {counted(played, 'window')}, to {now.theatre.hour(now.world.clock)}.{why}"
    if change.table.held:
        return f"{text} The last is held: 'review' shows it, and 'publish' sends it out."
    windows.close_if_all_ready(change)
    return text


def _reason_to_stop(before: Game, now: Game, at_contact: bool, end: Time | None) -> str | None:
    if now.world.verdict or now.world.beaten != before.world.beaten:
        return " The battle is over." if now.world.verdict else " An army is beaten."
    if end is not None and now.world.clock >= end:
        return ""
    made = {leader: known.contacts_made for leader, known in before.knowledge.items()}
    seers = [u for u, known in now.knowledge.items() if known.contacts_made > made.get(u, 0)]
    if at_contact and seers:
        return f" {now.world.units[seers[0]].name} has found the enemy."
    fights = any(unit.was_in_combat for unit in now.world.units.values() if unit.present)
    return " There is fighting." if at_contact and (fights or now.world.smoke) else None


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
