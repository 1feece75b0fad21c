"""Refusing an order that is well written but that, as far as its writer knows, cannot be obeyed."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.language.verbs import FORMATIONS
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Attack, Bombard, Charge, Form, Order, Pursue
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Kind


def check_order(outlook: Outlook, order: Order) -> None:
    addressee = outlook.friends[order.to]
    if addressee.id != outlook.me.id and not outlook.is_under(addressee, outlook.me.id):
        leader = outlook.leader_for(addressee).name
        raise RefusalError(
            Code.NOT_YOURS,
            f"{addressee.name} is not under your command. You may 'write {leader}: ...' instead.",
        )
    if addressee.presence is Presence.GONE:
        raise RefusalError(Code.GONE, f"{addressee.name} is no longer on the field.")
    kinds = [outlook.kind(unit) for unit in _troops_reached(outlook, addressee)]
    for ban in order.manner.bans:
        if (
            not ban.until
            and ban.deed is not orders.Deed.RETREAT
            and any(map(ban.forbids, order.tasks))
        ):
            raise RefusalError(Code.CANNOT, f"That both orders and forbids him to {ban.deed}.")
    told = outlook.knowledge.told.get(order.to)
    standing = (addressee.duty, told and told.order) if order.only_amends else ()
    for case in (each for old in standing if old for each in old.manner.provisos):
        # An 'if' sent alone replaces one with the same condition, which a report is not meant to.
        if (
            case != (report := orders.Proviso(case.condition, ()))
            and report in order.manner.provisos
        ):
            text = "He has an order for that case, and will report when he acts on it."
            raise RefusalError(Code.CANNOT, text)
    for tasks in (order.tasks, *(proviso.tasks for proviso in order.manner.provisos)):
        for number, task in enumerate(tasks, start=1):
            _check_task(outlook, addressee, kinds, task)
            rest = [each for each in tasks[number:] if not isinstance(each, Form)]
            endless = isinstance(task, orders.Endless) and not isinstance(
                task, Bombard | orders.Defend
            )
            if endless and rest and not isinstance(rest[0], orders.Until):
                raise RefusalError(
                    Code.CANNOT,
                    f"'{Phrasing.among(outlook.theatre, outlook.friends).task(task)}' has no end, "
                    "so what follows it would never begin. Say until when.",
                )


def _troops_reached(outlook: Outlook, addressee: Friend) -> list[Friend]:
    """Another leader passes an order on to the leaders under him; the writer does that himself."""
    if not addressee.leads:
        return [addressee]
    troops = outlook.units_of(addressee)
    if addressee.id != outlook.me.id and outlook.leaders_under(addressee):
        below = (each for each in outlook.subordinates if outlook.is_under(each, addressee.id))
        troops += [each for each in below if outlook.kind(each).troops]
    return [unit for unit in troops if unit.presence is not Presence.GONE]


def _check_task(outlook: Outlook, addressee: Friend, kinds: list[Kind], task: orders.Task) -> None:
    who = "You have" if addressee.id == outlook.me.id else f"{addressee.name} has"
    if not addressee.leads:
        who = f"In {addressee.name} there are"
    if not kinds and isinstance(task, Attack | Charge | Bombard | Pursue | Form):
        hint = " Order one of your leaders." if outlook.leaders_under(addressee) else ""
        raise RefusalError(Code.CANNOT, f"{who} no troops directly under command for that.{hint}")
    if isinstance(task, orders.GoingTo):
        _check_ground(outlook, task.to, *task.via)
    match task:
        case orders.Support(unit) | orders.Join(unit):
            if unit == addressee.id:
                raise RefusalError(Code.CANNOT, f"{addressee.name} cannot be sent to himself.")
        case orders.Detach():
            if addressee.leads:
                raise RefusalError(Code.CANNOT, f"{addressee.name} is a leader already.")
        case Attack() | Charge() | Pursue():
            if isinstance(task, Charge) and not any(kind.charge_metres for kind in kinds):
                raise RefusalError(Code.CANNOT, f"{who} no troops that can charge.")
            _check_ground(
                outlook, task.target if isinstance(task.target, orders.Spot) else None, *task.via
            )
        case Bombard():
            if not any(kind.serves_guns for kind in kinds):
                raise RefusalError(Code.CANNOT, f"{who} no guns.")
            _check_ground(outlook, *task.via)
        case Form(formation):
            if not any(formation in kind.paces for kind in kinds):
                raise RefusalError(
                    Code.CANNOT, f"{who} no troops that can form {FORMATIONS[formation]}."
                )
        case _:
            pass


def _check_ground(outlook: Outlook, *spots: orders.Spot | None) -> None:
    for spot in spots:
        if spot and not spot.shift and not (terrain := outlook.ground.at(spot.at)).passable:
            raise RefusalError(
                Code.IMPASSABLE, f"{spot.name or spot.at} is {terrain.name}, where nobody can go."
            )
