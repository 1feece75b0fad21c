"""Applying an override to the open window or the held pulse, so that it can be undone."""

from collections.abc import Callable

from attrs import evolve

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.resolve import Ruling
from kriegsspiel_server.table import windows
from kriegsspiel_server.table.output.publishing import publish, publish_between_pulses
from kriegsspiel_server.table.records import Reversal, Standing, Withdrawn
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.timing import notices
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire import forced_rolls, name_lookup
from kriegsspiel_server.umpire.overrides import Override, overrule
from kriegsspiel_server.world.game import Snapshot
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import UMPIRE

Handler = Callable[..., str]
"""Given a `CommandContext` and the words of the line, it does what the line says, and answers."""


def standing_of(table: Table) -> Standing:
    return Standing(Snapshot.of(table.game), table.held)


def reversible(handler: Handler) -> Handler:
    def run(context: CommandContext, *words: str | None) -> str:
        before, had = standing_of(context.table), context.change.counts()
        text = handler(context, *words)
        told = tuple(
            Withdrawn(reader, (was[0], letter), (was[1], line))
            for reader, (letter, line) in context.change.counts().items()
            if (was := had.get(reader, (0, 0))) != (letter, line)
        )
        return context.record_override(text, Reversal(before, standing_of(context.table), told))

    return run


def apply(context: CommandContext, ruling: Ruling) -> None:
    if held := context.table.held:
        events = (*held.events, *ruling.events)
        windows.hold(context.change, evolve(held, state=Snapshot.of(ruling.game), events=events))
    else:
        publish_between_pulses(context.change, ruling)


def to_truth(override: Override) -> Handler:
    return reversible(lambda context, *words: override_truth(context, override, *words))


def override_truth(context: CommandContext, override: Override, *words: object) -> str:
    table = context.table
    if table.truth.world.verdict:
        text = "The held pulse ends the battle. 'resolve again' or 'rewind'."
        raise RefusalError(Code.OVER, text)
    ruling, text = overrule(table.truth, frozenset(table.played()), table.dice, override, *words)
    apply(context, ruling)
    if ruling.game.world.verdict is None:
        return text
    if table.held:
        return f"{text} 'publish' tells the players."
    return f"{text} 'rewind {table.session.window}' takes it up again."


def covering(handler: Handler) -> Handler:
    """It also takes the covering letter."""
    return lambda context, *words: handler(context, *words, context.words)


@reversible
def force(context: CommandContext, roll: str, total: str) -> str:
    """With a pulse held, it serves for whichever comes next: `resolve again`, or the next pulse."""
    table = context.table
    ruling, text = overrule(table.truth, frozenset(), table.dice, forced_rolls.force, roll, total)
    apply(context, ruling)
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
