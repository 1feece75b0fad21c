"""The lines that go back: undo and rewind."""

from attrs import evolve

from kriegsspiel_server.model.mentions import words_in
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.resolve import Ruling
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.table import code_holders, rewinding, windows
from kriegsspiel_server.table.output.publishing import publish
from kriegsspiel_server.table.records import Archive, Overruled, Overruling, Reversal, Standing
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.table.umpire_commands.overrides import apply, standing_of
from kriegsspiel_server.umpire import name_lookup, undoing
from kriegsspiel_server.umpire.overrides import noticed
from kriegsspiel_server.world.game import Snapshot
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import UMPIRE


def undo(context: CommandContext, number: str | None) -> str:
    table, change = context.table, context.change
    overruling = to_undo(context.archive, context.holder, number)
    reversal, standing = undoing_of(table, context.archive, overruling)
    _withdraw(context, reversal)
    if standing.held:
        windows.hold(change, standing.held)
    if standing.published != Snapshot.of(table.game):
        publish(change, Ruling(standing.published.within(table.game.setup), ()))
    if standing_of(table) != reversal.after:
        after = new_pulse(context.table.truth, table.dice, frozenset(table.played()))
        apply(context, noticed(table.truth, after, table.dice))
    change.record(Overruled(evolve(overruling, undone=True)))
    by = f" ({code_holders.name_of(overruling.by)})" if overruling.by != context.holder else ""
    return context.record_override(f"Undone: {_quoted(overruling)}{by}.")


def _quoted(overruling: Overruling) -> str:
    return f"'{shortened(overruling.line, 60)}'"


def undoing_of(table: Table, archive: Archive, overruling: Overruling) -> tuple[Reversal, Standing]:
    """With how things would stand without it. It changes nothing. Raises RefusalError."""
    what, reversal = _quoted(overruling), archive.reversal(overruling.number)
    if reversal is None:
        hint = "'overrides' lists the others, for 'undo NUMBER'."
        raise RefusalError(Code.CANNOT, f"{what} cannot be undone. {hint}")
    then, now = (held.number if held else None for held in (reversal.after.held, table.held))
    if overruling.window != table.session.window or then != now:
        raise RefusalError(
            Code.CANNOT, f"A pulse has been resolved since {what}. 'rewind' goes back further."
        )
    return reversal, _without(table, reversal, what)


def to_undo(archive: Archive, holder: str, number: str | None) -> Overruling:
    made = archive.overrulings()
    if number and made:
        found = made[name_lookup.number("An override's number", number, 1, len(made)) - 1]
        if found.undone:
            raise RefusalError(Code.CANNOT, f"Override {number} has been undone already.")
        return found
    his = [each for each in made if each.by == holder and not each.undone]
    his = [each for each in his if not each.line.lower().startswith("undo")]
    if not his:
        raise RefusalError(Code.CANNOT, "You have made no change to undo.")
    return his[-1]


def _without(table: Table, reversal: Reversal, what: str) -> Standing:
    refusal = RefusalError(
        Code.CONFLICT,
        f"Something done since rests on {what}. Undo that first, or set things right.",
    )
    try:
        standing = undoing.reverted(reversal.before, reversal.after, standing_of(table))
    except undoing.ConflictError:
        raise refusal from None
    game = (standing.held.state if standing.held else standing.published).within(table.game.setup)
    uses = (standing, *table.desks.values())
    gone = table.truth.world.units.keys() - game.world.units.keys()
    if not undoing.is_sound(game) or (gone and any(gone & words_in(each) for each in uses)):
        raise refusal
    return standing


def _withdraw(context: CommandContext, reversal: Reversal) -> None:
    """Only those who were told something learn that it is taken back."""
    change = context.change
    for told in reversal.told:
        change.record(told)
        if told.reader != UMPIRE:
            text = "The umpire has taken back something that you were just told."
            change.log(told.reader, text)
    # The umpire's copy of a letter says whether it has arrived.
    readers = [told.reader for told in reversal.told]
    letters = any(told.letters[0] < told.letters[1] for told in reversal.told)
    change.reissue([*readers, UMPIRE] if letters else readers)


def latest_to_rewind_to(table: Table) -> int:
    return table.session.window if table.held else table.session.window - 1


def has_the_same_dice(table: Table, window: int) -> bool:
    """Whether the secret of that window's dice is still kept."""
    return not (table.over or any(each.window > window for each in table.session.secrets))


def rewind(context: CommandContext, number: str, same_dice: str | None) -> str:
    """A new window, as an earlier one stood. With a pulse held, that may be the present one."""
    change, table = context.change, context.table
    latest = latest_to_rewind_to(table)
    if latest == 0:
        raise RefusalError(Code.CANNOT, "This is the first window.")
    to = name_lookup.stored_window(number, latest, context.archive.windows())
    if same_dice and not has_the_same_dice(table, to):
        text = "The secret of those dice has been given up, so they cannot be used again."
        raise RefusalError(Code.CANNOT, f"{text} Leave out 'same dice'.")
    hour = rewinding.rewind(change, context.archive, to, "The umpire")
    rewinding.change_epoch(change, to if same_dice else None)
    text = f"Window {change.window} is open, as window {to} stood at {hour}."
    if table.over and not change.table.over:
        rewinding.change_secret(change, context.spare_secret, change.window)
        text += " The dice have a new secret."
    return context.record_override(
        f"{text} 'rewind {change.window - 1}' returns to the line that you have left."
    )
