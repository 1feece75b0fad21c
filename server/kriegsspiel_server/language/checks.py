"""Refusing an order that is well written but that, as far as its writer knows, cannot be obeyed."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.grammar.scope import cannot
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.language.verbs import FORMATIONS
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Attack, Bombard, Charge, Form, Order, Pin, Pursue
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.model.skirmish_orders import GAITS, Act, Verb
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Kind, Morale

_NEED_TROOPS = orders.Aimed | Form | orders.Delay | orders.Relieve
_MOST_ACTS = 12
_WITH_HANDS = (Verb.AID, Verb.LIFT, Verb.OPEN, Verb.SHUT)


def _check_present(friend: Friend) -> None:
    if friend.presence is Presence.GONE:
        raise RefusalError(Code.GONE, f"{friend.name} is no longer on the field.")


def _check_his(outlook: Outlook, friend: Friend, *himself: Friend) -> None:
    if friend.id not in (me.id for me in himself) and not outlook.is_under(friend, outlook.me.id):
        hint = f"You may 'write {outlook.leader_for(friend).name}: ...' instead."
        raise RefusalError(Code.NOT_YOURS, f"{friend.name} is not under your command. {hint}")
    _check_present(friend)


def check_order(outlook: Outlook, order: Order) -> None:
    _check_his(outlook, addressee := outlook.friends[order.to], outlook.me)
    kinds = [outlook.kind(unit) for unit in _troops_reached(outlook, addressee)]
    for ban in (each for each in order.manner.bans if not each.until):
        if ban.deed is not orders.Deed.RETREAT and any(map(ban.forbids, order.tasks)):
            raise cannot(f"That both orders and forbids him to {ban.deed}.")
    for manner in (order.manner, *(proviso.manner for proviso in order.manner.provisos)):
        _check_posture(outlook, addressee, manner.posture)
    every = (*order.tasks, *(task for each in order.manner.provisos for task in each.tasks))
    attaches = any(isinstance(task, orders.Attach) for task in every)
    if attaches and (every[1:] or order.manner != orders.Manner()):
        raise cannot("'Attach' is a whole order. Give it a line of its own.")
    told = outlook.knowledge.told.get(order.to)
    standing = (addressee.duty, told and told.order) if order.only_amends else ()
    for case in (each for old in standing if old for each in old.manner.provisos):
        # An 'if' sent alone replaces one with the same condition, which a report is not meant to.
        report = orders.Proviso(case.condition, ())
        if case != report and report in order.manner.provisos:
            raise cannot("He has an order for that case, and will report when he acts on it.")
    for tasks in (order.tasks, *(proviso.tasks for proviso in order.manner.provisos)):
        for number, task in enumerate(tasks, start=1):
            _check_task(outlook, addressee, kinds, task)
            rest = [each for each in tasks[number:] if not isinstance(each, Form)]
            ends = isinstance(task, Bombard | orders.Defend) or not isinstance(task, orders.Endless)
            if rest and not ends and not isinstance(rest[0], orders.Until):
                text = "has no end, so what follows it would never begin. Say until when."
                raise cannot(f"'{_in_words(outlook, task)}' {text}")


def _in_words(outlook: Outlook, task: orders.Task) -> str:
    return Phrasing.among(outlook.theatre, outlook.friends).task(task)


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
    if not kinds and isinstance(task, _NEED_TROOPS):
        hint = " Order one of your leaders." if outlook.leaders_under(addressee) else ""
        raise cannot(f"{who} no troops directly under command for that.{hint}")
    if isinstance(task, orders.GoingTo):
        _check_ground(outlook, task.to, *task.via)
    match task:
        case orders.Support(unit) | orders.Join(unit):
            if unit == addressee.id:
                raise cannot(f"{addressee.name} cannot be sent to himself.")
        case orders.Reserve(unit):
            _check_neighbour(outlook, addressee, outlook.friends[unit], "stay in reserve behind")
        case orders.Relieve(unit):
            _check_neighbour(outlook, addressee, friend := outlook.friends[unit], "relieve")
            if not _troops_reached(outlook, friend):
                raise cannot(f"{friend.name} has no troops to be relieved.")
        case orders.Attach(leader):
            _check_attachment(outlook, addressee, outlook.friends[leader])
        case orders.Detach():
            if addressee.leads:
                raise cannot(f"{addressee.name} is a leader already.")
        case Attack() | Charge() | Pursue() | Pin():
            if isinstance(task, Pin) and not any(k.fire or k.charge_metres for k in kinds):
                raise cannot(f"{who} no troops that can fire or threaten.")
            if isinstance(task, Charge) and not any(kind.charge_metres for kind in kinds):
                raise cannot(f"{who} no troops that can charge.")
            _check_ground(outlook, task.target, *task.via)
        case Bombard():
            if not any(kind.serves_guns for kind in kinds):
                raise cannot(f"{who} no guns.")
            _check_ground(outlook, *task.via)
        case Form(formation):
            if not any(formation in kind.paces for kind in kinds):
                raise cannot(f"{who} no troops that can form {FORMATIONS[formation]}.")
        case _:
            pass


def _check_neighbour(outlook: Outlook, addressee: Friend, friend: Friend, deed: str) -> None:
    """One by whom he is to place himself. His own troops would only move as he does."""
    if friend.id == addressee.id:
        raise cannot(f"{addressee.name} cannot {deed} himself.")
    _check_present(friend)
    if friend in _troops_reached(outlook, addressee):
        raise cannot(f"{addressee.name} cannot {deed} {friend.name}, which is of his own command.")


def _check_posture(outlook: Outlook, addressee: Friend, posture: orders.Posture) -> None:
    if posture.abreast_of:
        _check_neighbour(outlook, addressee, outlook.friends[posture.abreast_of], "keep abreast of")
    for unit in (outlook.friends[each] for each in (*posture.kept_back, *posture.committed)):
        _check_present(unit)
        if unit.leads or not addressee.leads:
            text = "Only a leader keeps back or commits a unit, and only one of his own."
            hint = f"Give {unit.name} an order instead, such as 'stay in reserve behind NAME'."
            raise cannot(f"{text} {hint}")
        if unit not in _troops_reached(outlook, addressee):
            text = f"{unit.name} is under {outlook.leader_for(unit).name}, not {addressee.name}."
            raise cannot(text)


def _check_attachment(outlook: Outlook, unit: Friend, leader: Friend) -> None:
    """Pools are reckoned by the leaders of the muster, so those keep their places."""
    if unit.leads and outlook.roll[unit.id].leads:
        text = f"{unit.name} leads a command. Attach one of his units, or have him 'support NAME'."
    elif leader.id == unit.id:
        text = f"{unit.name} cannot be attached to itself."
    elif leader.ally:
        text = f"{leader.name} is an ally, and not of your army."
    elif not leader.leads:
        text = f"{leader.name} is no leader, but is under {outlook.leader_for(leader).name}."
    elif leader.presence is Presence.GONE or outlook.still_to_come(leader):
        text = f"{leader.name} is not on the field."
    elif unit.leader == leader.id and not unit.leads:
        text = f"{unit.name} is under {leader.name} already."
    else:
        return
    raise cannot(text)


def _check_ground(outlook: Outlook, *targets: orders.Target | None) -> None:
    for spot in (each for each in targets if isinstance(each, orders.Spot) and not each.shift):
        if not (terrain := outlook.ground.at(spot.at)).passable:
            text = f"{spot.name or spot.at} is {terrain.name}, where nobody can go."
            raise RefusalError(Code.IMPASSABLE, text)


def check_acts(outlook: Outlook, man: Friend, acts: Sequence[Act]) -> None:
    """For one man, in a skirmish."""
    _check_his(outlook, man, outlook.me, outlook.figure)
    if man.morale is Morale.BROKEN:
        raise cannot(f"{man.name} is down, and can do nothing.")
    if len(acts) > _MOST_ACTS:
        raise RefusalError(Code.TOO_LONG, f"A man can remember at most {_MOST_ACTS} things.")
    for act in (each for each in acts[:-1] if each.endless):
        raise cannot(f"'{_in_words(outlook, act)}' has no end, so what follows would never begin.")
    if sum(act.verb is Verb.THROW for act in acts) > man.body.grenades:
        raise cannot(f"{man.name} has no grenade{' for that' if man.body.grenades else ''}.")
    for act in acts:
        _check_act(outlook, man, act)


def _check_act(outlook: Outlook, man: Friend, act: Act) -> None:
    terrain = outlook.ground.at(act.at) if act.at else None
    if act.verb in (Verb.FIRE, Verb.RELOAD) and man.body.weapon is None:
        raise cannot(f"{man.name} has no gun.")
    if act.verb in _WITH_HANDS and outlook.kind(man).beast:
        raise cannot(f"A {outlook.kind(man).noun} cannot do that.")
    if act.friend == man.id and act.verb is not Verb.AID:
        raise cannot(f"{man.name} cannot do that to himself.")
    if act.verb in (Verb.OPEN, Verb.SHUT) and not (terrain and terrain.swings_to):
        raise cannot(f"There is no door {f'at {act.at}' if act.at else 'there'}.")
    if act.verb in (*GAITS, Verb.DIVE, Verb.CHARGE) and act.at:
        _check_ground(outlook, orders.Spot(act.at, act.name))
