"""Which orders on a desk are left with no effect by later ones."""

from collections.abc import Sequence

from kriegsspiel_server.conduct.skirmish.standing_orders import adopt
from kriegsspiel_server.model.orders import SET_UP, Order
from kriegsspiel_server.model.player_lines import Entry, Give
from kriegsspiel_server.model.skirmish_orders import Act
from kriegsspiel_shared.geometry.hexes import Hex

_ANYWHERE = Hex(1, 1)


def replaced(desk: Sequence[Entry]) -> dict[int, int]:
    """For the number of each such line, that of the first line which replaces it."""
    found: dict[int, int] = {}
    live: dict[str, dict[int, Order]] = {}
    for entry in desk:
        if isinstance(entry.note, Give):
            order = entry.note.order
            earlier = live.setdefault(order.to, {})
            for number in [n for n, old in earlier.items() if _replaces(order, old)]:
                found[number] = entry.number
                del earlier[number]
            earlier[entry.number] = order
    return found


def _replaces(later: Order, earlier: Order) -> bool:
    if not later.replaces(earlier):
        return False
    if not any(isinstance(task, Act) for task in later.tasks):
        return True
    # A man who is told to go prone goes on firing, so part of his order may outlive the next.
    after = adopt(adopt(None, earlier, SET_UP, _ANYWHERE), later, SET_UP, _ANYWHERE)
    return after == adopt(None, later, SET_UP, _ANYWHERE)
