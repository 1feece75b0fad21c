"""Making an override in the open window or the held pulse, and taking one back."""

from collections.abc import Callable

from attrs import evolve

from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.model.mentions import words_in
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.resolve import Ruling
from kriegsspiel_server.table import code_holders, windows
from kriegsspiel_server.table.output.publishing import publish, publish_between_pulses
from kriegsspiel_server.table.records import Overruled, Overruling, Reversal, Standing, Withdrawn
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.timing import notices
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire import forced_rolls, name_lookup, undoing
from kriegsspiel_server.umpire.overrides import Override, noticed, overrule
from kriegsspiel_server.world.game import Snapshot
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import UMPIRE

Handler = Callable[..., str]
"""Given a `CommandContext` and the words of the line, it does what the line says, and answers."""


def _standing(table: Table) -> Standing:
    return Standing(Snapshot.of(table.game), table.held)


def reversible(handler: Handler) -> Handler:
    def run(context: CommandContext, *words: str | None) -> str:
        before, had = _standing(context.table), context.change.counts()
        text = handler(context, *words)
        told = tuple(
            Withdrawn(reader, (was[0], letter), (was[1], line))
            for reader, (letter, line) in context.change.counts().items()
            if (was := had.get(reader, (0, 0))) != (letter, line)
        )
        return context.minute(text, Reversal(before, _standing(context.table), told))

    return run


def _apply(context: CommandContext, ruling: Ruling) -> None:
    if held := context.table.held:
        events = (*held.events, *ruling.events)
        windows.hold(context.change, evolve(held, state=Snapshot.of(ruling.game), events=events))
    else:
        publish_between_pulses(context.change, ruling)


def to_truth(override: Override) -> Handler:
    @reversible
    def run(context: CommandContext, *words: str | None) -> str:
        table = context.table
        if table.truth.world.verdict:
            raise RefusalError(
                Code.OVER, "The held pulse ends the battle. 'resolve again' or 'rewind'."
            )
        ruling, text = overrule(
            table.truth, frozenset(table.played()), table.dice, override, *words
        )
        _apply(context, ruling)
        if ruling.game.world.verdict is None:
            return text
        if table.held:
            return f"{text} 'publish' tells the players."
        return f"{text} 'rewind {table.session.window}' takes it up again."

    return run


@reversible
def force(context: CommandContext, roll: str, total: str) -> str:
    """With a pulse held, it serves for whichever comes next: `resolve again`, or the next pulse."""
    table = context.table
    ruling, text = overrule(table.truth, frozenset(), table.dice, forced_rolls.force, roll, total)
    _apply(context, ruling)
    forced = ruling.game.world.forced[-1]
    if table.held and forced.unit in ("", *table.game.world.units):
        earlier = evolve(table.game, world=forced_rolls.with_forced(table.game.world, forced))
        publish(context.change, Ruling(earlier, ()))
        return f"{text} 'resolve again same dice' tries it on this pulse."
    return text


@reversible
def tell(context: CommandContext, whom: str, text: str) -> str:
    hearers = name_lookup.audience(context.table.game, whom)
    for hearer in hearers:
        context.change.speak(UMPIRE, hearer.id, text)
        notices.word_comes(context.change, hearer.id, "the umpire")
    return f"Told {name_lookup.in_brief(hearers)}: {shortened(text, 80)}"


def undo(context: CommandContext, number: str | None) -> str:
    table, change = context.table, context.change
    overruling = _to_undo(context, number)
    what = f"'{shortened(overruling.line, 60)}'"
    reversal = context.archive.reversal(overruling.number)
    if reversal is None:
        hint = "'overrides' lists the others, for 'undo NUMBER'."
        raise RefusalError(Code.CANNOT, f"{what} cannot be undone. {hint}")
    then, now = (held.number if held else None for held in (reversal.after.held, table.held))
    if overruling.window != change.window or then != now:
        raise RefusalError(
            Code.CANNOT, f"A pulse has been resolved since {what}. 'rewind' goes back further."
        )
    standing = _without(table, reversal, what)
    _withdraw(context, reversal)
    if standing.held:
        windows.hold(change, standing.held)
    if standing.published != Snapshot.of(table.game):
        publish(change, Ruling(standing.published.within(table.game.setup), ()))
    if _standing(table) != reversal.after:
        played, before = frozenset(table.played()), table.truth
        _apply(
            context,
            noticed(before, Pulse(context.table.truth, table.dice, played), table.dice),
        )
    change.record(Overruled(evolve(overruling, undone=True)))
    by = f" ({code_holders.name_of(overruling.by)})" * (overruling.by != context.holder)
    return context.minute(f"Undone: {what}{by}.")


def _to_undo(context: CommandContext, number: str | None) -> Overruling:
    made = context.archive.overrulings()
    if number and made:
        found = made[name_lookup.number("An override's number", number, 1, len(made)) - 1]
        if found.undone:
            raise RefusalError(Code.CANNOT, f"Override {number} has been undone already.")
        return found
    his = [each for each in made if each.by == context.holder and not each.undone]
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
        standing = undoing.reverted(reversal.before, reversal.after, _standing(table))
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
            change.log(told.reader, context.table.game.world.clock, text)
    # The umpire's copy of a letter says whether it has arrived.
    letters = any(told.letters[0] < told.letters[1] for told in reversal.told)
    change.reissue((*(told.reader for told in reversal.told), *[UMPIRE] * letters))
