"""What the lines on a desk take from the pool."""

from collections.abc import Iterable

from kriegsspiel_server.conduct.battle.flat_chart import set_going
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import Bid, Entry, Give
from kriegsspiel_shared.rulebook.battle import PoolKind


def costs(outlook: Outlook, entries: Iterable[Entry]) -> list[int]:
    """What each line takes from the pool. The first order to a leader pays for them all."""
    if outlook.rules.command.pool is PoolKind.FLAT:
        return _flat_costs(outlook, entries)
    paid: set[UnitId] = set()
    found = []
    for entry in entries:
        cost = entry.note.points if isinstance(entry.note, Bid) else 0
        if isinstance(entry.note, Give) and entry.price:
            leader = _leader(outlook, entry.note)
            cost = 0 if leader in paid else entry.price
            paid.add(leader)
        found.append(cost)
    return found


def _flat_costs(outlook: Outlook, entries: Iterable[Entry]) -> list[int]:
    """An order pays for each unit that it sets going, while points last."""
    paid: set[UnitId] = set()
    found: list[int] = []
    for entry in entries:
        units = set_going(outlook, entry.note.order) if isinstance(entry.note, Give) else []
        new = {unit.id for unit in units} - paid
        paid |= new
        cost = entry.note.points if isinstance(entry.note, Bid) else len(new)
        found.append(min(cost, outlook.knowledge.points - sum(found)))
    return found


def points_left(outlook: Outlook, entries: Iterable[Entry]) -> int:
    return max(0, outlook.knowledge.points - sum(costs(outlook, entries)))


def _leader(outlook: Outlook, give: Give) -> UnitId:
    return outlook.paid_for(outlook.friends[give.order.to]).id


def price_of(outlook: Outlook, entries: Iterable[Entry], give: Give, left: int) -> int | None:
    """The price of commanding the order's leader, if it is to go as a command."""
    leader = _leader(outlook, give)
    if leader == outlook.me.id or give.by_courier:
        return None
    for entry in entries:
        if isinstance(entry.note, Give) and entry.price and _leader(outlook, entry.note) == leader:
            return entry.price
    price = outlook.price(outlook.friends[leader])
    by_the_unit = outlook.rules.command.pool is PoolKind.FLAT
    return price if price is not None and (price <= left or by_the_unit) else None
