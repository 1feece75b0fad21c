"""A leader's log: the public facts, and what he has seen for himself."""

from kriegsspiel_server.knowledge.outlook import Outlook, Theatre
from kriegsspiel_server.model.events import (
    Announced,
    Noticed,
    PlayOrdered,
    Pooled,
    Quit,
    Tied,
    TurnBegan,
)
from kriegsspiel_server.views.incidents import Sentence, Teller, account, sightings
from kriegsspiel_server.views.skirmish.digest import log_lines
from kriegsspiel_shared.text import counted

Public = TurnBegan | Tied | PlayOrdered | Quit | Announced


def public_line(theatre: Theatre, event: Public) -> str:
    match event:
        case Announced(_, text):
            return text
        case TurnBegan(turn):
            return f"Turn {turn} begins."
        case Tied(ends_turn=False):
            return "The initiative is tied: every commander gains points, and all roll again."
        case Tied():
            return "The initiative is tied again, which ends the turn."
        case Quit(side=side):
            return f"{theatre.sides[side]} is beaten, and leaves the field."
        case PlayOrdered(sides=sides):
            return f"Order of play: {', then '.join(theatre.sides[side] for side in sides)}."


def pool_line(event: Pooled) -> str:
    points = counted(event.points, "point")
    return f"The tie adds {points} to your pool." if event.after_tie else f"Your pool is {points}."


def noticed_lines(outlook: Outlook, event: Noticed) -> list[Sentence]:
    if outlook.rules.skirmish:
        return list(log_lines(outlook, event.incidents))
    teller = Teller(outlook.theatre, outlook.friends, event.leader, "you")
    return [*sightings(teller, event.incidents), *account(teller, event.incidents)]
