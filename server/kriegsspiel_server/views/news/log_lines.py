"""The lines of a log that tell the public facts, and a leader's pool."""

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model import events
from kriegsspiel_server.model.events import (
    Leaving,
    Pooled,
    Public,
)
from kriegsspiel_server.model.ids import SideId
from kriegsspiel_shared.text import counted

_LEAVING = {
    Leaving.AT_ONCE: "is beaten, and leaves the field",
    Leaving.BROKEN: "has broken, and is in retreat",
    Leaving.ORDERED: "gives up the battle, and is in retreat",
    Leaving.OUT: "is out of the battle",
}


def public_line(theatre: Theatre, event: Public, reader: SideId | None = None) -> str:
    match event:
        case events.Announced(_, text):
            return text
        case events.TurnBegan(turn):
            return f"Turn {turn} begins."
        case events.Tied(ends_turn=False):
            return "The initiative is tied, and all roll again."
        case events.Tied():
            return "The initiative is tied again, which ends the turn."
        case events.Quit(side=side, how=how):
            return f"{theatre.sides[side]} {_LEAVING[how]}."
        case events.PlayOrdered(sides=sides) if reader and reader in sides:
            ends = {sides[-1]: "last", sides[0]: "first"}
            before = theatre.sides[sides[sides.index(reader) - 1]]
            return f"You act {ends.get(reader, f'after {before}')}."
        case events.PlayOrdered(sides=sides):
            return f"Order of play: {', then '.join(theatre.sides[side] for side in sides)}."


def pool_line(event: Pooled) -> str:
    points = counted(event.points, "point")
    return f"The tie adds {points} to your pool." if event.after_tie else f"Your pool is {points}."
