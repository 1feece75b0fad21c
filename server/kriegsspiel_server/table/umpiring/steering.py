"""The pace of the game: closing a window, reviewing a pulse, and going back."""

from attrs import evolve

from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.table import deadlines, holders, notices, rewinding, windows
from kriegsspiel_server.table.state import Held, Table
from kriegsspiel_server.table.timetable_words import read_timetable
from kriegsspiel_server.table.umpiring.bench import Bench
from kriegsspiel_server.table.umpiring.overruling import reversible
from kriegsspiel_server.umpire import naming
from kriegsspiel_shared.text import counted, listed, shortened
from kriegsspiel_shared.view import UMPIRE, Pointer

_HELD = "The pulse is resolved, and held: 'review' shows it, and 'publish' sends it out."
_NEW_DEADLINE = "The umpire has changed the deadline."


def resolve(bench: Bench) -> str:
    if bench.table.held:
        raise RefusalError("held", "A pulse is held already: 'publish', or 'resolve again'.")
    windows.close_window(bench.change)
    if bench.table.held:
        return _HELD
    windows.close_if_all_ready(bench.change)
    return "The pulse has been played."


def pause(bench: Bench) -> str:
    deadlines.pause(bench.change)
    return "Paused. Players may write, and only 'resolve' plays a pulse."


def resume(bench: Bench) -> str:
    deadlines.resume(bench.change)
    played = windows.close_if_all_ready(bench.change)
    return "Resumed." + " Everyone was ready, so the pulse has been played." * played


def deadline(bench: Bench, span: str | None) -> str:
    if span is None:
        return deadlines.in_words(bench.table.sitting)
    deadlines.allow(bench.change, read_timetable(span))
    notices.deadline_moves(bench.change, _NEW_DEADLINE)
    text = deadlines.in_words(bench.table.sitting)
    return text + " The pulse has been played." * windows.close_if_all_ready(bench.change)


def finish(bench: Bench, when: str | None) -> str:
    timetable, now = read_timetable(when) if when else None, bench.change.now
    moment = None
    if timetable and timetable.speed:
        raise RefusalError(
            "bad-value", "Write 'finish in 30m', or 'finish by 22:30 Europe/Berlin'."
        )
    if timetable:
        moment = timetable.next_time(now) if timetable.times else now + (timetable.seconds or 0)
    closed = bench.table.sitting.closes_ms
    deadlines.finish_at(bench.change, None if moment is None else round(moment * 1000))
    if bench.table.sitting.closes_ms != closed:
        notices.deadline_moves(bench.change, _NEW_DEADLINE)
    if timetable is None or moment is None:
        return "No time is set for finishing."
    return f"At {timetable.when(moment)}, the open window is played and the points are counted."


def absent_after(bench: Bench, number: str | None) -> str:
    missed = naming.number("The number of deadlines", number, 1, 1000) if number else None
    bench.change.sit(evolve(bench.table.sitting, absent_after=missed))
    if missed is None:
        return "No player is relieved for absence."
    return (
        f"A player who misses {counted(missed, 'deadline')} running is relieved until he is back."
    )


def set_reviewing(bench: Bench, switch: str) -> str:
    on = switch.lower() == "on"
    bench.change.sit(evolve(bench.table.sitting, reviewing=on))
    if on:
        return "Each pulse will be held until you publish it."
    still = " The one that is held still needs 'publish'." * bool(bench.table.held)
    return f"Pulses will go straight to the players.{still}"


def held_pulse(table: Table) -> Held:
    if table.held is None:
        hint = "'resolve' closes the window." if table.sitting.reviewing else "See 'review on'."
        raise RefusalError("not-held", f"No pulse is held. {hint}")
    return table.held


def publish(bench: Bench) -> str:
    held_pulse(bench.table)
    windows.release(bench.change)
    windows.close_if_all_ready(bench.change)
    return "Published." + " All are waiting, so the next is held already." * bool(bench.table.held)


@reversible
def reword(bench: Bench, number: str, text: str = "") -> str:
    table, held = bench.table, held_pulse(bench.table)
    key = table.numbered[naming.number("Its number", number, 1, len(table.numbered)) - 1]
    if (telling := windows.tellings(table).get(key)) is None:
        raise RefusalError("no-such-line", f"Number {number} is no longer to be told.")
    windows.hold(bench.change, evolve(held, words=held.words | {key: text}))
    name = table.truth.world.units[telling.seat].name
    if not text:
        return f"{name} will not read '{shortened(telling.text, 60)}'."
    return f"{name} will read: {shortened(text, 200)}"


def resolve_again(bench: Bench, same_dice: str | None, anyway: str | None) -> str:
    held = held_pulse(bench.table)
    recent = [o for o in bench.archive.overrulings() if o.window == bench.change.window]
    lost = [
        each
        for each in recent
        if (reversal := bench.archive.reversal(each.number))
        and reversal.after.held
        and reversal.after.held.number == held.number
        and reversal.before.held != reversal.after.held
        and reversal.before.published == reversal.after.published
    ]
    others = dict.fromkeys(holders.name_of(each.by) for each in lost if each.by != bench.holder)
    if others and not anyway:
        raise RefusalError(
            "conflict",
            f"That would lose changes to this pulse by {listed(list(others))}. If that is agreed, "
            "add 'anyway'.",
        )
    if not same_dice:
        rewinding.change_epoch(bench.change)
    windows.close_window(bench.change)
    dropped = f", without the {counted(len(lost), 'change')} made to it" * bool(lost)
    return bench.minute(f"Resolved again with {'the same' if same_dice else 'new'} dice{dropped}.")


def lead(bench: Bench, step: str | None, name: str | None, letter: str | None) -> str:
    table = bench.table
    if not table.over:
        raise RefusalError("cannot", "Players see the debrief only when the game is over.")
    pointer = None
    if step:
        pointer = Pointer(
            naming.number("The step", step, 0, table.game.world.pulses),
            naming.leader(table.game, name).id if name else None,
            naming.number("The letter", letter, 0, table.sitting.letters.get(UMPIRE, 0))
            if letter
            else None,
        )
    bench.change.sit(evolve(table.sitting, pointer=pointer))
    return "Every screen follows you." if pointer else "Everyone is left to look for himself."


def rewind(bench: Bench, number: str, same_dice: str | None) -> str:
    """A new window, as an earlier one stood. With a pulse held, that may be the present one."""
    change, table = bench.change, bench.table
    latest = change.window if table.held else change.window - 1
    if latest == 0:
        raise RefusalError("cannot", "This is the first window.")
    to = naming.stored_window(number, latest, bench.archive.windows())
    if same_dice and (table.over or any(each.window > to for each in table.sitting.secrets)):
        text = "The secret of those dice has been given up, so they cannot be used again."
        raise RefusalError("cannot", f"{text} Leave out 'same dice'.")
    hour = rewinding.rewind(change, bench.archive, to, "The umpire")
    rewinding.change_epoch(change, to if same_dice else None)
    text = f"Window {change.window} is open, as window {to} stood at {hour}."
    if table.over and not change.table.over:
        rewinding.change_secret(change, bench.spare_secret, change.window)
        text += " The dice have a new secret."
    return bench.minute(
        f"{text} 'rewind {change.window - 1}' returns to the line that you have left."
    )
