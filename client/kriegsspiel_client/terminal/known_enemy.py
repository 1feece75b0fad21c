"""The rows for the enemy, as he has been seen or reported: the freshest news first."""

from textual.content import Content

from kriegsspiel_client.presentation import game_clock
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import Briefing, ContactView, View


def enemy_rows(briefing: Briefing, view: View) -> list[tuple[ContactView | None, Content]]:
    if not view.picture.contacts:
        return []
    freshest = sorted(view.picture.contacts, key=lambda c: (c.in_sight, c.as_of), reverse=True)
    heading = words(("── Known enemy ──", "bold $text-accent"))
    return [(None, heading), *((each, _row(briefing, view, each)) for each in freshest)]


def _row(briefing: Briefing, view: View, contact: ContactView) -> Content:
    age = view.picture.ages.get(contact.as_of)
    when = "in sight" if contact.in_sight else f"{age} old" if age else "just reported"
    old = game_clock.is_old(briefing, view, contact.as_of)
    state = "" if contact.state in (None, UnitState.STEADY) else f"{contact.state}, "
    return words(
        (contact.id, f"white on {briefing.colour_of(contact.side)}"),
        f" {contact.label}",
        (f"\n  {when}, ", "$text-warning" if old else "$quiet"),
        (f"{state}{contact.where}", "$quiet"),
    )
