"""The line that a reader is offered when a report asks for help or for orders."""

from kriegsspiel_server.conduct.battle.judging import prospect_of, standing, troops_under
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.judgements import Need, Prospect
from kriegsspiel_server.model.letters import Letter, Report
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Order, Spot, Task
from kriegsspiel_server.model.player_lines import Give
from kriegsspiel_server.views.typed_orders import is_confirmed
from kriegsspiel_shared.geometry.hexes import distance

_FREE = orders.Hold | orders.Reserve | orders.MarchToGuns


def answer_to(outlook: Outlook, letter: Letter) -> str | None:
    """From its reader's knowledge. None if he has sent the writer an order since it was written."""
    judgement = letter.body.judgement if isinstance(letter.body, Report) else None
    writer, told = outlook.friends.get(letter.sender), outlook.knowledge.told.get(letter.sender)
    if not (judgement and judgement.need and writer and outlook.is_under(writer, outlook.me.id)):
        return None
    if writer.gone or writer.reported > letter.written:
        return None
    if told and not is_confirmed(writer, told.stamp):
        return None
    if judgement.need is Need.ORDERS:
        order = Order(writer.id, (_next_task(outlook, writer),))
    elif helper := _nearest_free(outlook, writer):
        order = Order(helper.id, (orders.Support(writer.id),))
    elif isinstance(_task_of(outlook, writer), orders.Withdraw | orders.Delay):
        return None
    else:
        gives_way = judgement.prospect is Prospect.GIVING_WAY
        order = Order(writer.id, (orders.Withdraw() if gives_way else orders.Delay(),))
    return canonical(outlook, Give(order))


def _task_of(outlook: Outlook, leader: Friend) -> Task | None:
    """What he is doing, or has been told to do next. None if it is done."""
    told, duty = outlook.knowledge.told.get(leader.id), leader.duty
    if told and told.order.tasks and not is_confirmed(leader, told.stamp):
        return told.order.tasks[0]
    busy = duty and duty.tasks and (not duty.done or isinstance(duty.task, orders.Endless))
    return duty.task if duty and busy else None


def _nearest_free(outlook: Outlook, writer: Friend) -> Friend | None:
    """One with no task and no enemy near comes before one who has ground to defend."""
    found = []
    for leader in outlook.leaders_under(outlook.me):
        troops, task = troops_under(outlook, leader), _task_of(outlook, leader)
        is_idle = task is None or isinstance(task, _FREE)
        fit = leader.present and standing(troops) and prospect_of(outlook, troops) is None
        if fit and leader.id != writer.id and (is_idle or isinstance(task, orders.Defend)):
            found.append((not is_idle, distance(leader.at, writer.at), leader.id))
    return outlook.friends[min(found)[-1]] if found else None


def _next_task(outlook: Outlook, writer: Friend) -> Task:
    """To take the nearest objective that is not known to be ours, or else to hold the nearest."""
    holdings = outlook.knowledge.holdings
    places = sorted(outlook.ground.objectives, key=lambda place: distance(place.at, writer.at))
    for place in places:
        if not (place.name in holdings and outlook.is_ours(holdings[place.name].side)):
            return orders.Attack(Spot(place.at, place.name))
    return orders.Defend(Spot(places[0].at, places[0].name) if places else None)
