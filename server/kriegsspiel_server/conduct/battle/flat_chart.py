"""The flat chart: which units a commander pays for. It goes by what he believes, so that his pool
never tells him anything."""

from collections.abc import Collection, Iterable

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Duty, Hold, Order
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Morale


def troops_of(outlook: Outlook, unit: UnitId) -> list[Friend]:
    """The unit, or all that are under it, that may be on the field and able to act."""
    return [
        each
        for each in outlook.friends.values()
        if (each.id == unit or outlook.is_under(each, unit)) and outlook.kind(each).troops
        if each.presence is not Presence.GONE and each.morale is not Morale.BROKEN
        if each.arrives <= outlook.clock
    ]


def set_going(outlook: Outlook, order: Order) -> list[Friend]:
    """Those whom an order pays for as it is written. To stand still costs nothing."""
    if order.feat or order.starts is not None or order.tasks == (Hold(),):
        return []
    return _reached(outlook, order)


def _stopped(outlook: Outlook, order: Order) -> list[Friend]:
    """Those whom an order halts in this very pulse."""
    near = outlook.price(outlook.leader_for(outlook.friends[order.to])) is not None
    at_once = order.starts is None and (near or order.to == outlook.me.id)
    return _reached(outlook, order) if at_once and order.tasks == (Hold(),) else []


def _reached(outlook: Outlook, order: Order) -> list[Friend]:
    me = outlook.me
    reached = troops_of(outlook, order.to) if me.leader is None else []
    return [each for each in reached if order.to != me.id or each.leader == me.id]


def claims(
    outlook: Outlook, orders: Iterable[Order], attending: Iterable[UnitId], played: Collection[str]
) -> list[Friend]:
    """All who want a point in this pulse: those just ordered, those attended, and then the rest
    who have something to do: first any who stand in a hazard, then the nearest to the enemy."""
    orders = list(orders)
    halted = {unit.id for order in orders for unit in _stopped(outlook, order)}
    busy = [u for u in troops_of(outlook, outlook.me.id) if _has_work(outlook, u, played)]
    busy.sort(key=lambda unit: (not outlook.ground.at(unit.at).hazard, _gap(outlook, unit)))
    found = [
        *(unit for order in orders for unit in set_going(outlook, order)),
        *(unit for leader in attending for unit in troops_of(outlook, leader)),
        *(unit for unit in busy if unit.id not in halted),
    ]
    return list({unit.id: unit for unit in found}.values())


def _gap(outlook: Outlook, unit: Friend) -> int:
    far = outlook.ground.columns + outlook.ground.rows
    return min((distance(unit.at, threat.at) for threat in outlook.threats), default=far)


def _has_work(outlook: Outlook, unit: Friend, played: Collection[str]) -> bool:
    """He cannot know what a player under him has ordered, and so pays for all of his."""
    leader, kind = outlook.leader_for(unit), outlook.kind(unit)
    reach = max(outlook.rules.march.alarm_metres, *(band.metres for band in kind.fire), 0)
    near = outlook.threats and _gap(outlook, unit) <= outlook.ground.hexes(reach)
    if near or (leader.id in played and leader.id != outlook.me.id):
        return True
    duty = unit.duty if unit.duty and unit.duty.tasks else leader.duty
    told = (outlook.knowledge.told.get(each) for each in (unit.id, leader.id, leader.leader or ""))
    sent = [each.order for each in told if each and (duty is None or duty.stamp < each.stamp)]
    if any(order.tasks != (Hold(),) and (order.starts or 0) <= outlook.clock for order in sent):
        return True
    return duty is not None and not _is_idle(duty)


def _is_idle(duty: Duty) -> bool:
    return not duty.manner.provisos and (duty.done or duty.tasks[duty.step :] in ((), (Hold(),)))
