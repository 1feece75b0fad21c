"""What a player's staff can tell him about one of his own side's units."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.places import where
from kriegsspiel_server.views.typed_orders import is_confirmed


def inquiry(outlook: Outlook, unit: UnitId) -> str:
    return narrator(outlook.rules).inquiry(outlook, outlook.friends[unit])


def state_of_affairs(outlook: Outlook) -> str:
    """For a player who takes over a seat."""
    return " ".join(("This seat has been handed over.", *commands_in_brief(outlook)))


def commands_in_brief(outlook: Outlook) -> list[str]:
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
