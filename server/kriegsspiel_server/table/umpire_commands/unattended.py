"""Which lines can be scheduled, and how one is carried out with no umpire at hand."""

from collections.abc import Set
from functools import partial
from typing import cast

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.umpire_commands.catalogue import TOPICS, dictation_in, read
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.view import UMPIRE

_OF_THE_GAME = {
    *("tell", "end", "force"),
    *(each.verb for topic in ("troops", "field", "post") for each in TOPICS[topic]),
}
_OF_THE_TABLE = {"pause", "resume", "deadline", "finish", "review", "rulings", "hand"}


def run_scheduled(context: CommandContext, verbs: Set[str] = _OF_THE_GAME | _OF_THE_TABLE) -> str:
    command, words = read(context.line)
    if command.verb not in verbs or not command.in_window:
        raise RefusalError(Code.NOT_UNDERSTOOD, f"'{command.verb}' cannot be scheduled.")
    dictation, text = dictation_in(context.table, context.line)
    if dictation:
        dictation.gives(text)
    return command.run(context, *words)


def context_for(change: Change, archive: Archive | None) -> CommandContext:
    """With no stored game, only those that change the game itself are taken,
    and none of those reads the archive."""
    run = run_scheduled if archive else partial(run_scheduled, verbs=_OF_THE_GAME)
    return CommandContext(change, cast(Archive, archive), UMPIRE, "", "", "", "", str, run)
