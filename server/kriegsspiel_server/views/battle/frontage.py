"""What a read-back says of the front that an order gives."""

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.fronts import front_for, widest
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Order, Spot, Task


def frontage(outlook: Outlook, order: Order) -> list[str]:
    """Of the first line that it draws, or else the first front that it leaves to him."""
    addressee, board = outlook.friends[order.to], Board(outlook)
    leader = outlook.leader_for(addressee)
    shared = addressee.id != outlook.me.id and bool(outlook.leaders_under(addressee))
    units = _troops(outlook, addressee, shared=shared)
    tasks = [task for task in order.tasks if _draws_a_line(task)] or (() if shared else order.tasks)
    fronts = (front_for(board, leader, units, task, order.manner) for task in tasks)
    if not (front := next(filter(None, fronts), None)):
        return []
    hexes, hex_metres = len(front.hexes), outlook.ground.hex_metres
    density = sum(unit.strength for unit in units) / (hexes * hex_metres)
    men = f"{density:.{0 if density >= 3 else 1 if density >= 0.1 else 2}f}".removesuffix(".0")
    text = (
        f"The front is {_width(hexes * hex_metres)}, at {men} {'man' if men == '1' else 'men'} "
        "a metre"
    )
    # A front that is left to him is never too long, and leaders under him have their own radii.
    most = widest(board, leader, units)
    if hexes <= most or shared or not any(map(_draws_a_line, tasks)):
        return [f"{text}."]
    whose = "your" if leader.id == outlook.me.id else f"{leader.name}'s"
    limit = f"{whose} radius" if most > 2 * outlook.radius(leader) else "so few units"
    return [f"{text}: too long for {limit}, which can cover {_width(most * hex_metres)}."]


def _troops(outlook: Outlook, addressee: Friend, *, shared: bool) -> list[Friend]:
    """Garrisons stay where they are."""
    if not addressee.leads:
        return [addressee]
    below = (each for each in outlook.subordinates if outlook.is_under(each, addressee.id))
    units = {each.id: each for each in (*outlook.units_of(addressee), *(below if shared else ()))}
    return [
        unit
        for unit in units.values()
        if outlook.kind(unit).troops and not unit.gone and not unit.garrison
    ]


def _draws_a_line(task: Task) -> bool:
    aim = task.target if isinstance(task, orders.Aimed) else getattr(task, "to", None)
    return isinstance(aim, Spot) and bool(aim.line)


def _width(metres: int) -> str:
    """To the metre, so that a front and its limit never look the same."""
    return f"{metres} m" if metres < 1000 else f"{metres / 1000:g} km"
