"""The warnings in an order's read-back: units left behind, or guns out of range."""

from collections.abc import Sequence
from itertools import combinations

from kriegsspiel_server.conduct.battle.standing_orders import gives_way
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Bombard, Defend, Hold, Order, Pin, Stamp, Task, goals_of
from kriegsspiel_server.model.player_lines import Entry, Give
from kriegsspiel_server.views.places import length
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.text import listed


def cautions(outlook: Outlook, desk: Sequence[Entry], order: Order) -> list[str]:
    addressee = outlook.friends[order.to]
    found = []
    if addressee.broken:
        found.append(f"{addressee.name} was last known broken, and must rally first.")
    if order.only_amends:
        return found
    leader = outlook.leader_for(addressee)
    written = [e.note.order for e in desk if isinstance(e.note, Give)]
    new = {each.to: each.tasks for each in (*written, order) if not each.only_amends}
    detached = {each.to for each in (*written, order) if each.detaches or each.attachment}
    his = [] if order.to in detached else outlook.units_of(leader)
    units = [u for u in his if not u.gone and u.id not in detached]
    own = {u.id: tasks for u in units if (tasks := _own_tasks(outlook, u, new)) is not None}
    if addressee.leads and own and goals_of(order.tasks):
        apart = listed([outlook.friends[unit].name for unit in own])
        found.append(f"{apart} will not follow without a separate order.")
    corps = new.get(leader.id, leader.duty.tasks if leader.duty and not leader.duty.done else ())
    ends = {u.name: end for u in units if (end := _end(outlook, u, own.get(u.id, corps)))}
    for (one, here), (other, there) in combinations(list(ends.items())[:40], 2):
        if distance(here, there) > 2 * outlook.radius(leader):
            reach = length(outlook.radius(leader) * outlook.ground.hex_metres)
            found.append(
                f"{one} and {other} must both stay within {reach} of their leader, so they will "
                "stop short. 'detach' gives a unit an officer of its own."
            )
            break
    found += _no_crest(outlook, order) + _no_guns_to_pin_with(outlook, addressee, order)
    return found + _out_of_range(outlook, addressee, order.tasks[0])


def _no_crest(outlook: Outlook, order: Order) -> list[str]:
    ground, posts = outlook.ground, [t.to for t in order.tasks if isinstance(t, Defend) and t.to]
    if not order.manner.posture.behind_crest or not posts:
        return []
    hexes = (at for post in posts for at in traced(post.line or (post.at,)))
    levels = {ground.level(near) for at in hexes for near in disc(at, 2) if near in ground}
    return [] if len(levels) > 1 else ["The map shows no crest there."]


def _no_guns_to_pin_with(outlook: Outlook, addressee: Friend, order: Order) -> list[str]:
    pins = any(isinstance(task, Pin) for task in order.tasks)
    if not pins or outlook.leaders_under(addressee):
        return []
    units = (u for u in outlook.units_of(addressee) if not u.gone)
    guns = any(outlook.kind(unit).serves_guns for unit in units)
    return [] if guns else ["With no guns, they can only threaten."]


def _own_tasks(
    outlook: Outlook, unit: Friend, new: dict[UnitId, tuple[Task, ...]]
) -> tuple[Task, ...] | None:
    """What a unit will do apart from its leader's order, or None if it will follow that."""
    duty = unit.duty
    if unit.leads or unit.id in new:
        return None if unit.leads else new[unit.id]
    if unit.garrison:
        return (Hold(),)
    if duty is None or (unit.leader in new and gives_way(duty, Stamp(outlook.clock, 0))):
        return None
    return duty.tasks[duty.step :] if duty.tasks else None


def _end(outlook: Outlook, unit: Friend, tasks: Sequence[Task]) -> Hex | None:
    """Where it will end up, or None for a garrison, which may be left behind."""
    end = next(iter(goals_of(tasks)[-1:]), unit.at)
    stays = end == unit.at and bool(tasks) and isinstance(tasks[-1], Hold | Defend)
    return None if stays and outlook.ground.at(end).stronghold else end


def _out_of_range(outlook: Outlook, addressee: Friend, task: Task) -> list[str]:
    if not isinstance(task, Bombard) or task.target.at is None:
        return []
    for unit in outlook.units_of(addressee):
        kind, metres = outlook.kind(unit), outlook.ground.metres(unit.at, task.target.at)
        if kind.serves_guns and metres > kind.fire[-1].metres:
            alone = "" if addressee.leads else ", with no escort"
            return [f"That is {length(metres)} off: the {kind.noun} must move up first{alone}."]
    return []
