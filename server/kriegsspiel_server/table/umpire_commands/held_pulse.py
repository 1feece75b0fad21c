"""The lines that deal with a held pulse: review on, reword, strike, resolve again and publish."""

from attrs import evolve

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table import code_holders, rewinding, windows
from kriegsspiel_server.table.state import Held, Table
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.table.umpire_commands.overrides import reversible
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import counted, listed, shortened


def set_reviewing(context: CommandContext, switch: str) -> str:
    on = switch.lower() == "on"
    context.change.set_session(reviewing=on)
    if on:
        return "Each pulse will be held until you publish it."
    still = " The one that is held still needs 'publish'." if context.table.held else ""
    return f"Pulses will go straight to the players.{still}"


def held_pulse(table: Table) -> Held:
    if table.held is None:
        hint = "'resolve' closes the window." if table.session.reviewing else "See 'review on'."
        raise RefusalError(Code.NOT_HELD, f"No pulse is held. {hint}")
    return table.held


def publish(context: CommandContext, anyway: str | None) -> str:
    held = held_pulse(context.table)
    told = windows.tellings(context.table) if held.words and not anyway else held.words
    if lapsed := [key.split(":", 2) for key in held.words if key not in told]:
        _, kind, about = lapsed[0]
        what = f"'{shortened(about, 60)}'" if kind == "log" else f"a {kind}"
        text = f"You changed {what}, which is no longer told in that form."
        raise RefusalError(Code.CONFLICT, f"{text} See 'review', and then 'publish anyway'.")
    windows.release(context.change)
    windows.close_if_all_ready(context.change)
    if context.table.held:
        return "Published. All are waiting, so the next is held already."
    return "Published."


@reversible
def reword(context: CommandContext, number: str, text: str = "") -> str:
    table, held = context.table, held_pulse(context.table)
    keys = windows.numbered(table, told := windows.tellings(table))
    key = keys[name_lookup.number("Its number", number, 1, len(keys)) - 1]
    if (telling := told.get(key)) is None:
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
    others = [code_holders.name_of(each.by) for each in lost if each.by != context.holder]
    if others and not anyway:
        text = f"That would lose changes to this pulse by {listed(list(dict.fromkeys(others)))}."
        raise RefusalError(Code.CONFLICT, f"{text} If that is agreed, add 'anyway'.")
    if not same_dice:
        rewinding.change_epoch(context.change)
    windows.close_window(context.change)
    dropped = f", without the {counted(len(lost), 'change')} made to it" if lost else ""
    return context.record_override(
        f"Resolved again with {'the same' if same_dice else 'new'} dice{dropped}."
    )
