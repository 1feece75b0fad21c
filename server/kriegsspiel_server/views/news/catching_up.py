"""The summary for a player who has missed some windows, or who takes over a seat. Each of
its points has a line to itself."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.news.digest_parts import casualties, few_names, places_changed
from kriegsspiel_server.views.places import where
from kriegsspiel_server.views.typed_orders import is_confirmed
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import LetterView

_PERSONAL = (LetterKind.PROSE, LetterKind.PARLEY, LetterKind.ORDER, LetterKind.NOTE)


def catching_up(before: Outlook, now: Outlook, windows: int, post: Sequence[LetterView]) -> str:
    theatre = now.theatre
    parts = [f"You have missed {counted(windows, 'window')}, since {theatre.hour(before.clock)}."]
    parts += [*places_changed(before, now), *casualties(before.friends, now.friends)]
    parts += narrator(now.rules).known_enemy(now) + narrator(now.rules).stocktaking(now)
    if post:
        writers = [each.sender_name for each in post if each.kind in _PERSONAL]
        first = f" Read first those from {few_names(writers)}." if writers else ""
        parts.append(f"You have had {counted(len(post), 'letter')}.{first}")
    return "\n".join((*parts, *_commands_in_brief(now)))


def state_of_affairs(outlook: Outlook) -> str:
    return "\n".join(("This seat has been handed over.", *_commands_in_brief(outlook)))


def _commands_in_brief(outlook: Outlook) -> list[str]:
    """Where each of his commands is, and under what order."""
    theatre = outlook.theatre
    phrasing = Phrasing.among(theatre, outlook.friends)
    parts = []
    for leader in narrator(outlook.rules).commands(outlook):
        told, duty = outlook.knowledge.told.get(leader.id), leader.duty
        if told and not is_confirmed(leader, told.stamp):
            order = f"sent, and not yet confirmed: {phrasing.order(told.order)}"
        else:
            order = phrasing.duty(duty) if duty else "hold"
        place = where(outlook.ground, leader.at)
        expected = leader.presence is Presence.EXPECTED
        when = f", {theatre.due(leader)}" if expected else f" at {theatre.hour(leader.as_of)}"
        parts.append(f"{leader.name}, {place}{when}: {order}.")
    return parts + (["Orders wait for 'comply'."] if outlook.knowledge.in_hand else [])
