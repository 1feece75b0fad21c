"""Reading an order back: what it says, how it will travel, and what it replaces."""

from collections.abc import Sequence, Set
from itertools import groupby

from attrs import frozen

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.flat_chart import set_going
from kriegsspiel_server.conduct.battle.formations import way_through
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Defend, Hold, Order, goals_of
from kriegsspiel_server.model.player_lines import Entry, Give, Write
from kriegsspiel_server.views.battle.cautions import cautions
from kriegsspiel_server.views.battle.frontage import frontage
from kriegsspiel_server.views.heroism import odds
from kriegsspiel_server.views.places import length
from kriegsspiel_server.views.typed_orders import is_confirmed
from kriegsspiel_shared.geometry.hexes import Hex, disc
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.text import counted, listed


@frozen
class Context:
    """What a read-back needs to know of the table."""

    desk: Sequence[Entry]
    cost: int
    left: int
    played: Set[UnitId]
    """The leaders of the writer's side whom people play."""


def order_readback(
    outlook: Outlook, entry: Entry, give: Give, context: Context, march: Sequence[str]
) -> str:
    """`march` says how long the march will take."""
    desk, cost, left, played = context.desk, context.cost, context.left, context.played
    addressee = outlook.friends[give.order.to]
    leader = outlook.leader_for(addressee)
    said, flat = f"{entry.canonical}.", outlook.rules.command.pool is PoolKind.FLAT
    if leader.id == outlook.me.id and outlook.taking_over:
        hour = outlook.theatre.hour(leader.takes_over)
        parts = [said, f"You are still taking over, so it waits until {hour}."]
    elif leader.id == outlook.me.id and outlook.still_to_come(leader):
        parts = [said, "It is free, and waits until you are on the field."]
    elif leader.id == outlook.me.id:
        at_once = "It takes effect this pulse." if flat else "It takes effect this pulse, free."
        parts = [said, at_once if give.order.starts is None else "It is free."]
    elif entry.price is None:
        parts = [f"By courier, {_why_courier(outlook, give, leader)}.", said]
        if leader.id not in played:
            parts.append(f"It should take effect {_takes_effect(outlook, addressee)}.")
    elif flat:
        parts = [said, f"It reaches {leader.name} this pulse."]
    elif cost:
        paid = f"{counted(cost, 'point')}, leaving {left}"
        parts = [said, f"{leader.name} is commanded this pulse, for {paid}."]
    else:
        parts = [said, f"{leader.name} is already commanded this pulse, so it costs no more."]
    if flat:
        parts += _flat_price(outlook, give, cost, left)
    if leader.id in played and leader.id != outlook.me.id:
        parts.append(f"A player has {leader.name}'s seat, so it moves nothing until he complies.")
    parts += odds(outlook, give.order)
    parts += _way(outlook, addressee, give.order, entry.route[1:])
    parts += march
    parts += frontage(outlook, give.order)
    parts += _attachment(outlook, addressee, give.order)
    parts += _replaces(outlook, desk, addressee, give.order)
    return " ".join(parts + cautions(outlook, desk, give.order))


def _flat_price(outlook: Outlook, give: Give, cost: int, left: int) -> list[str]:
    """What an order costs by the flat chart, where each unit takes a point."""
    if not (units := len(set_going(outlook, give.order))):
        return []
    paid = f"{cost} paid now, leaving {left}." if cost or left else "You have none left to pay now."
    return [f"It takes {counted(units, 'point')} a pulse, one for each unit: {paid}"]


def letter_readback(outlook: Outlook, letter: Write) -> str:
    reader = outlook.friends[letter.to]
    if letter.spoken:
        where = "at the council of war" if outlook.in_council_with(reader) else "beside you"
        return f"{reader.name} is {where}, and has heard you."
    arrives = _arrives(outlook, reader)
    return f"Your letter to {reader.name} goes by courier, free, and should arrive {arrives}."


def _why_courier(outlook: Outlook, give: Give, leader: Friend) -> str:
    if give.by_courier:
        return "in duplicate, as you ask" if give.couriers > 1 else "as you ask"
    if outlook.still_to_come(leader) and leader.arrives_by:
        return f"since {leader.name} is {outlook.theatre.due(leader)}, and not known to have come"
    if outlook.still_to_come(leader):
        return f"since {leader.name} is not due until {outlook.theatre.hour(leader.arrives)}"
    if outlook.still_to_come(outlook.me):
        return "since you are not yet on the field"
    if outlook.taking_over:
        return "since you are still taking over"
    if (price := outlook.price(leader)) is None:
        away = length(outlook.ground.metres(outlook.me.at, leader.at))
        return f"since {leader.name} is {away} away, too far to command"
    return f"since you lack the {counted(price, 'point')} to command {leader.name}"


def _arrives(outlook: Outlook, reader: Friend, staff: int = 0) -> str:
    rules = outlook.rules
    pulses = max(1, -(-outlook.ground.metres(outlook.me.at, reader.at) // rules.post.courier.open))
    ride = outlook.clock + pulses * rules.pulse_seconds
    due = (reader.arrives, reader.due_by) if reader.presence is Presence.EXPECTED else (0, 0)
    first, last = (outlook.theatre.hour(max(ride, time) + staff) for time in due)
    return f"about {first}" if first == last else f"between {first} and {last}"


def _takes_effect(outlook: Outlook, addressee: Friend) -> str:
    staff = outlook.rules.post.staff_pulses * outlook.rules.pulse_seconds if addressee.leads else 0
    return _arrives(outlook, outlook.leader_for(addressee), staff)


def route_of(outlook: Outlook, order: Order) -> tuple[Hex, ...]:
    """The way that the writer would expect an order to take, from where its addressee stands."""
    addressee, goals = outlook.friends[order.to], goals_of(order.tasks)
    if not goals:
        return ()
    units = [u for u in outlook.units_of(addressee) if not u.garrison] or [addressee]
    pace = min((outlook.kind(u).marching for u in units), key=lambda p: (p.hindrance > 0, p.open))
    way = way_through(
        Board(outlook).avoiding(order.manner), pace, addressee.at, goals[:-1], goals[-1]
    )
    return (addressee.at, *(spot for spot, _ in way))


def _way(outlook: Outlook, addressee: Friend, order: Order, route: Sequence[Hex]) -> list[str]:
    ground, goals = outlook.ground, goals_of(order.tasks)
    if not goals or (not route and addressee.at == goals[-1]):
        return []
    passed = {addressee.at, *route}
    if missed := [goal for goal in goals if not passed.intersection(disc(goal, 1))]:
        place = ground.named[missed[0]].name if missed[0] in ground.named else str(missed[0])
        return [
            f"You know of no way for them all to reach {place}: they will get as near as they can."
        ]
    crossings = []
    for on_it, run in groupby(route[:-1], key=lambda spot: ground.at(spot).crossing):
        if on_it:
            spots = list(run)
            names = (ground.named[spot].name for spot in spots if spot in ground.named)
            beside = (ground.named[s].name for s in ground.around(spots[0]) if s in ground.named)
            crossings.append(next(names, f"the crossing at {next(beside, spots[0])}"))
    over = f", over {listed(list(dict.fromkeys(crossings)))}" if crossings else ""
    found = [f"The way is {length(len(route) * ground.hex_metres)}{over}."] if route else []
    if perils := dict.fromkeys(ground.at(spot).name for spot in route if ground.at(spot).hazard):
        found.append(f"It leads through {listed(list(perils))}, which will cost lives.")
    return found


def _attachment(outlook: Outlook, unit: Friend, order: Order) -> list[str]:
    if not order.attachment:
        return []
    leader = outlook.friends[order.attachment.under]
    name = "you" if leader.id == outlook.me.id else leader.name
    metres = outlook.ground.metres(unit.at, leader.at)
    way = f", {length(metres)} off" if metres else ""
    return [f"{unit.name} will then make for {name}{way}."]


def _replaces(
    outlook: Outlook, desk: Sequence[Entry], addressee: Friend, order: Order
) -> list[str]:
    if order.starts is not None:
        return ["Until then, the standing order goes on."]
    if order.only_amends:
        return ["The standing order goes on."]
    earlier = [
        entry.number
        for entry in desk
        if isinstance(entry.note, Give) and order.replaces(entry.note.order)
    ]
    if earlier:
        return [f"It replaces line {earlier[-1]}."]
    told, duty = outlook.knowledge.told.get(order.to), addressee.duty
    phrasing = Phrasing.among(outlook.theatre, outlook.friends)
    if told and not is_confirmed(addressee, told.stamp):
        return [f"It replaces: {phrasing.order(told.order)}."]
    if duty and duty.tasks and (not duty.done or isinstance(duty.task, Defend | Hold)):
        return [f"It replaces: {phrasing.duty(duty)}."]
    return []
