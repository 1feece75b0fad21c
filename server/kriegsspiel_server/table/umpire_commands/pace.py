"""The pace of the game: closing a window, reviewing a pulse, and going back."""

from attrs import evolve

from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.table import code_holders, rewinding, windows
from kriegsspiel_server.table.state import Held, Table
from kriegsspiel_server.table.timing import deadlines, notices
from kriegsspiel_server.table.timing.timetable_parser import read_timetable
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.table.umpire_commands.overrides import reversible
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import counted, listed, shortened
from kriegsspiel_shared.view import UMPIRE, Pointer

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
    played = windows.close_if_all_ready(context.change)
    return "Resumed." + " Everyone was ready, so the pulse has been played." * played


def deadline(context: CommandContext, span: str | None) -> str:
    if span is None:
        return deadlines.in_words(context.table.session)
    deadlines.allow(context.change, read_timetable(span))
    notices.deadline_moves(context.change, _NEW_DEADLINE)
    text = deadlines.in_words(context.table.session)
    return text + " The pulse has been played." * windows.close_if_all_ready(context.change)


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
    context.change.set_session(evolve(context.table.session, absent_after=missed))
    if missed is None:
        return "No player is relieved for absence."
    return (
        f"A player who misses {counted(missed, 'deadline')} running is relieved until he is back."
    )


def set_reviewing(context: CommandContext, switch: str) -> str:
    on = switch.lower() == "on"
    context.change.set_session(evolve(context.table.session, reviewing=on))
    if on:
        return "Each pulse will be held until you publish it."
    still = " The one that is held still needs 'publish'." * bool(context.table.held)
    return f"Pulses will go straight to the players.{still}"


def held_pulse(table: Table) -> Held:
    if table.held is None:
        hint = "'resolve' closes the window." if table.session.reviewing else "See 'review on'."
        raise RefusalError(Code.NOT_HELD, f"No pulse is held. {hint}")
    return table.held


def publish(context: CommandContext) -> str:
    held_pulse(context.table)
    windows.release(context.change)
    windows.close_if_all_ready(context.change)
    return "Published." + " All are waiting, so the next is held already." * bool(
        context.table.held
    )


@reversible
def reword(context: CommandContext, number: str, text: str = "") -> str:
    table, held = context.table, held_pulse(context.table)
    key = table.numbered[name_lookup.number("Its number", number, 1, len(table.numbered)) - 1]
    if (telling := windows.tellings(table).get(key)) is None:
        raise RefusalError(Code.NO_SUCH_LINE, f"Number {number} is no longer to be told.")
    windows.hold(context.change, evolve(held, words=held.words | {key: text}))
    name = table.truth.world.units[telling.seat].name
    if not text:
        return f"{name} will not read '{shortened(telling.text, 60)}'."
    return f"{name} will read: {shortened(text, 200)}"


def resolve_again(context: CommandContext, same_dice: str | None, anyway: str | None) -> str:
    held = held_pulse(context.table)
    recent = [o for o in context.archive.overrulings() if o.window == context.change.window]
    lost = [
        each
        for each in recent
        if (reversal := context.archive.reversal(each.number))
        and reversal.after.held
        and reversal.after.held.number == held.number
        and reversal.before.held != reversal.after.held
        and reversal.before.published == reversal.after.published
    ]
    others = dict.fromkeys(
        code_holders.name_of(each.by) for each in lost if each.by != context.holder
    )
    if others and not anyway:
        raise RefusalError(
            Code.CONFLICT,
            f"That would lose changes to this pulse by {listed(list(others))}. If that is agreed, "
            "add 'anyway'.",
        )
    if not same_dice:
        rewinding.change_epoch(context.change)
    windows.close_window(context.change)
    dropped = f", without the {counted(len(lost), 'change')} made to it" * bool(lost)
    return context.minute(
        f"Resolved again with {'the same' if same_dice else 'new'} dice{dropped}."
    )


def lead(context: CommandContext, step: str | None, name: str | None, letter: str | None) -> str:
    table = context.table
    if not table.over:
        raise RefusalError(Code.CANNOT, "Players see the debrief only when the game is over.")
    pointer = None
    if step:
        pointer = Pointer(
            name_lookup.number("The step", step, 0, table.game.world.pulses),
            name_lookup.leader(table.game, name).id if name else None,
            name_lookup.number("The letter", letter, 0, table.session.letters.get(UMPIRE, 0))
            if letter
            else None,
        )
    context.change.set_session(evolve(table.session, pointer=pointer))
    return "Every screen follows you." if pointer else "Everyone is left to look for himself."


def rewind(context: CommandContext, number: str, same_dice: str | None) -> str:
    """A new window, as an earlier one stood. With a pulse held, that may be the present one."""
    change, table = context.change, context.table
    latest = change.window if table.held else change.window - 1
    if latest == 0:
        raise RefusalError(Code.CANNOT, "This is the first window.")
    to = name_lookup.stored_window(number, latest, context.archive.windows())
    if same_dice and (table.over or any(each.window > to for each in table.session.secrets)):
        text = "The secret of those dice has been given up, so they cannot be used again."
        raise RefusalError(Code.CANNOT, f"{text} Leave out 'same dice'.")
    hour = rewinding.rewind(change, context.archive, to, "The umpire")
    rewinding.change_epoch(change, to if same_dice else None)
    text = f"Window {change.window} is open, as window {to} stood at {hour}."
    if table.over and not change.table.over:
        rewinding.change_secret(change, context.spare_secret, change.window)
        text += " The dice have a new secret."
    return context.minute(
        f"{text} 'rewind {change.window - 1}' returns to the line that you have left."
    )
