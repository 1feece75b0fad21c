"""The summary for a player who has missed some windows."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.views.ask_about import commands_in_brief
from kriegsspiel_server.views.digest_parts import casualties, few_names, places_changed
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import LetterView

_PERSONAL = (LetterKind.PROSE, LetterKind.PARLEY, LetterKind.ORDER, LetterKind.NOTE)


def catching_up(before: Outlook, now: Outlook, windows: int, post: Sequence[LetterView]) -> str:
    theatre = now.theatre
    parts = [f"You have missed {counted(windows, 'window')}, since {theatre.hour(before.clock)}."]
    parts += [*places_changed(before, now), *casualties(before.friends, now.friends)]
    parts += narrator(now.rules).known_enemy(now)
    if post:
        writers = [each.sender_name for each in post if each.kind in _PERSONAL]
        first = f" Read first those from {few_names(writers)}." if writers else ""
        parts.append(f"You have had {counted(len(post), 'letter')}.{first}")
    return " ".join((*parts, *commands_in_brief(now)))
