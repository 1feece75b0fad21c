"""The umpires' own notes. They are in no log, and so in no debrief."""

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_shared.console import PrivateNote
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import aligned

_MOST_CHARACTERS = 50_000
"""In all. They are stored with the session, and sent with the console."""


def note(context: CommandContext, text: str) -> str:
    notes, game = context.table.session.notes, context.table.truth
    characters = len(text) + sum(len(each.text) for each in notes)
    if len(notes) >= limits.SCRIPTED or characters > _MOST_CHARACTERS:
        most = f"{limits.SCRIPTED} notes, and {_MOST_CHARACTERS:,} characters in all"
        raise RefusalError(Code.CANNOT, f"You may keep {most}. 'erase note 1' makes room.")
    number = 1 + max((each.id for each in notes), default=0)
    new = PrivateNote(number, game.theatre.iso(game.world.clock), text.strip())
    context.change.set_session(notes=(*notes, new))
    return f"Kept as note {number}. Only umpires can read it."


def erase(context: CommandContext, number: str) -> str:
    notes = context.table.session.notes
    if notes == (kept := tuple(each for each in notes if str(each.id) != number)):
        raise RefusalError(Code.NO_SUCH_LINE, f"There is no note {number}. See 'notes'.")
    context.change.set_session(notes=kept)
    return f"Note {number} is erased."


def listing(context: CommandContext) -> str:
    notes = context.table.session.notes
    rows = [(str(x.id), x.clock[:16].replace("T", " "), " ".join(x.text.split())) for x in notes]
    return "\n".join(aligned(rows)) or "You have no notes. 'note: any words' keeps one."
