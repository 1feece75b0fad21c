"""What a player has missed."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.views.ask_about import commands_in_brief
from kriegsspiel_server.views.battle.digest import casualties, few_names, places_changed
from kriegsspiel_server.views.enemy import sightings_text
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import LetterView

_PERSONAL = ("prose", "parley", "order", "note")


def catching_up(before: Outlook, now: Outlook, windows: int, post: Sequence[LetterView]) -> str:
    theatre = now.theatre
    parts = [f"You have missed {counted(windows, 'window')}, since {theatre.hour(before.clock)}."]
    parts += [*places_changed(before, now), *casualties(before.friends, now.friends)]
    if not now.rules.skirmish:
        parts += (
            text for text, _ in sightings_text(theatre, [(c.at, c.looks) for c in now.enemies])
        )
    if post:
        writers = [each.sender_name for each in post if each.kind in _PERSONAL]
        first = f" Read first those from {few_names(writers)}." if writers else ""
        parts.append(f"You have had {counted(len(post), 'letter')}.{first}")
    return " ".join((*parts, *commands_in_brief(now)))
