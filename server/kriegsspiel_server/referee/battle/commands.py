"""Commands are paid for and arrive, orders take effect, and finished tasks give way to the next."""

from collections.abc import Iterable, Sequence

from kriegsspiel_server.conduct.battle import standing_orders
from kriegsspiel_server.knowledge import state
from kriegsspiel_server.model import player_lines as lines
from kriegsspiel_server.model.events import Commanded
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.letters import Instruction, Parley, Prose
from kriegsspiel_server.model.news import Befell, Fate, Finished, Presence, Received
from kriegsspiel_server.model.orders import (
    Attach,
    Defend,
    Detach,
    Duty,
    Form,
    Hold,
    Order,
    Relieve,
    Reserve,
    Stamp,
    goals_of,
)
from kriegsspiel_server.model.player_lines import Entry, Give, Note, attended
from kriegsspiel_server.referee.battle import flat_chart
from kriegsspiel_server.referee.perception.observation import watchers
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.rules.pool import command_price
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import PoolKind

_THERE = 2


def commands_arrive(pulse: Pulse, side: SideId, desks: Desks, *, reprice: bool) -> None:
    """From the commander down, so that an order can pass through every level in one pulse."""
    by_the_unit = pulse.rules.command.pool is PoolKind.FLAT
    paid_for = flat_chart.units_are_paid(pulse, side, desks) if by_the_unit else []
    minds = [unit for unit in pulse.knowledge if pulse.units[unit].side == side]
    for leader in sorted(minds, key=pulse.depth):
        unit = pulse.units[leader]
        in_charge = unit.present and unit.command.takes_over <= pulse.world.clock
        relayed = _open_inbox(pulse, leader) if in_charge else []
        if pulse.units[leader].leads:
            also = paid_for if pulse.units[leader].leader is None else []
            _clear_desk(pulse, leader, desks.get(leader, ()), relayed, also, reprice=reprice)


def _open_inbox(pulse: Pulse, leader: UnitId) -> list[Order]:
    """Act on the orders that are due. Returns what he must pass on to leaders under him."""
    unit, clock = pulse.units[leader], pulse.world.clock
    due = [pending.instruction for pending in unit.command.inbox if pending.due <= clock]
    due += take_up_undone(pulse, leader)
    if not due:
        return []
    pulse.put(unit.with_command(inbox=tuple(p for p in unit.command.inbox if p.due > clock)))
    relayed = []
    for instruction in sorted(due, key=lambda each: each.stamp):
        order, taken = instruction.order, put_into_effect(pulse, leader, instruction)
        if order.feat:
            continue
        if order.starts is not None and order.starts > clock:
            pulse.teach(leader, state.Witnessed(Received(order, instruction.stamp.written)))
            continue
        if order.starts is None or not taken:
            pulse.teach(
                leader, state.Witnessed(Received(order, instruction.stamp.written, not taken))
            )
        below = pulse.outlook(leader).leaders_under(pulse.outlook(leader).me)
        if taken and order.to == leader and below and (duty := pulse.units[leader].duty):
            relayed += [evolve(order, to=each.id) for each in below]
            pulse.put(evolve(pulse.units[leader], duty=evolve(duty, passed_on=True)))
    return relayed


def _clear_desk(
    pulse: Pulse,
    writer: UnitId,
    desk: Sequence[Entry],
    relayed: list[Order],
    also: list[UnitId],
    *,
    reprice: bool,
) -> None:
    """Orders are paid for first, and attention takes from what remains. He attends `also` those
    whose units he has paid for by the flat chart."""
    outlook = pulse.outlook(writer)
    gives = [(Give(order), outlook.price(outlook.friends[order.to])) for order in relayed]
    for entry in desk:
        if isinstance(give := entry.note, Give):
            leader = outlook.leader_for(outlook.friends[give.order.to])
            afresh = reprice and not give.by_courier
            gives.append((give, outlook.price(leader) if afresh else entry.price))
        else:
            see_to(pulse, writer, entry.note)
    comply(pulse, writer, (give for give, _ in gives))
    through = [outlook.leader_for(outlook.friends[give.order.to]).id for give, _ in gives]
    prices = {who: price for who, (_, price) in zip(through, gives, strict=True) if price}
    wanted = attended(outlook.knowledge.attending, desk)
    pulse.teach(writer, state.Attends(tuple(who for who in wanted if outlook.friends[who].leads)))
    attending = [outlook.friends[each] for each in (*pulse.knowledge[writer].attending, *also)]
    if writer not in pulse.played and outlook.me.leader is not None:
        attending = outlook.leaders_under(outlook.me)
    for leader in attending:
        if leader.id not in prices and (price := outlook.price(leader)):
            prices[leader.id] = price
    reached = [who for who in prices if who != writer and _command(pulse, writer, who, prices[who])]
    for number, (who, (give, _)) in enumerate(zip(through, gives, strict=True)):
        if any(later.order.replaces(give.order) for later, _ in gives[number + 1 :]):
            continue
        instruction = Instruction(give.order, Stamp(pulse.world.clock, number))
        if who == writer and outlook.taking_over:
            me = pulse.units[writer]
            pulse.put(me.with_pending(instruction, me.command.takes_over))
        elif who == writer:
            put_into_effect(pulse, writer, instruction)
        elif who in reached and not give.by_courier:
            sending.hand_over(pulse, sending.write(pulse, writer, who, instruction, give.words))
        else:
            pulse.send(sending.write(pulse, writer, who, instruction, give.words), give.couriers)


def take_up_undone(pulse: Pulse, leader: UnitId) -> tuple[Instruction, ...]:
    """Take from his hand the orders that his player left undone on standing down."""
    undone = () if leader in pulse.played else pulse.knowledge[leader].in_hand
    if undone:
        pulse.teach(leader, state.InHand(()))
    return undone


def comply(pulse: Pulse, writer: UnitId, gives: Iterable[Give]) -> None:
    """An order leaves his hand when he gives one that complies with it."""
    if complied := {give.complies_with for give in gives} - {None}:
        in_hand = pulse.knowledge[writer].in_hand
        pulse.teach(
            writer, state.InHand(tuple(each for each in in_hand if each.stamp not in complied))
        )


def see_to(pulse: Pulse, writer: UnitId, note: Note) -> None:
    """Carry out a line on a desk, if it is a letter or a change to his reports."""
    match note:
        case lines.Write(to, text, spoken=False):
            pulse.send(sending.write(pulse, writer, to, Prose(text)))
        case lines.Treat(side, text):
            commander = pulse.setup.musters[side].commander
            pulse.send(sending.write(pulse, writer, commander, Parley(text)))
        case lines.Reporting(on):
            pulse.teach(writer, state.Reports(on))
        case lines.Write() | Give() | lines.Attend() | lines.Leave() | lines.Bid() | lines.Prefer():
            pass
        case lines.OrderRetreat():
            pass


def _command(pulse: Pulse, writer: UnitId, leader: UnitId, price: int) -> bool:
    """The price came from where he is believed to be; whether it reaches him, from where he is."""
    outlook = pulse.outlook(writer)
    price = 0 if pulse.rules.command.pool is PoolKind.FLAT else price
    if price > outlook.knowledge.points:
        return False
    pulse.teach(writer, state.Funded(outlook.knowledge.points - price))
    me, him = pulse.units[writer], pulse.units[leader]
    metres = pulse.ground.metres(me.at, him.at)
    in_reach = command_price(pulse.rules.command, me.command.rating, metres) is not None
    reached = him.present and in_reach
    pulse.events.append(Commanded(writer, leader, price, reached))
    if reached:
        pulse.commanded.setdefault(leader, []).append(writer)
    else:
        believed = outlook.friends[leader].at
        pulse.teach(writer, state.Witnessed(Befell(leader, Fate.OUT_OF_REACH, believed)))
    return reached


def put_into_effect(
    pulse: Pulse, leader: UnitId, instruction: Instruction, *, at_any_distance: bool = False
) -> bool:
    """Make an order the duty of its addressee. False if a later one has made it void."""
    order, stamp = instruction.order, instruction.stamp
    if order.feat:
        return sending.obey(pulse, instruction)
    unit = pulse.units[order.to]
    if not at_any_distance and (successor := _has_it_now(pulse, leader, unit)):
        pulse.send(sending.write(pulse, leader, successor, instruction))
        return True
    apart = unit.id != leader and unit.id in pulse.knowledge
    if apart and not (at_any_distance or pulse.in_radius(unit)):
        pulse.send(sending.write(pulse, leader, unit.id, instruction))
        if order.attachment and order.starts is None:
            _learns_of(pulse, leader, unit.id, order.attachment.under)
        return True
    if apart:
        named = sending.newcomers_in(pulse.outlook(leader), unit.id, instruction)
        known = pulse.outlook(unit.id).friends
        pulse.teach(unit.id, state.Mustered(tuple(each for each in named if each.id not in known)))
    if order.starts is not None and order.starts > pulse.world.clock:
        pulse.put(pulse.units[leader].with_pending(instruction, order.starts))
        return True
    if detach := next((task for task in order.tasks if isinstance(task, Detach)), None):
        unit = _detach(pulse, unit, detach.under)
    duty = standing_orders.adopt(unit.duty, order, stamp, unit.at)
    if duty is None:
        return False
    if order.attachment:
        _attach(pulse, leader, evolve(unit, duty=duty), order.attachment)
        return True
    if order.only_amends:
        pulse.put(evolve(unit, duty=duty))
        return True
    stays = all(isinstance(task, Hold | Form) for task in order.tasks)
    unit = unit.with_troops(garrison=unit.troops.garrison and stays)
    _start_afresh(pulse, evolve(unit, duty=duty))
    for member in pulse.units_of(unit.id):
        gives_way = member.duty is None or standing_orders.gives_way(member.duty, stamp)
        if gives_way and not member.troops.garrison:
            _start_afresh(pulse, evolve(member, duty=None))
    return True


def _detach(pulse: Pulse, unit: Unit, under: UnitId) -> Unit:
    old = pulse.leader_of(unit)
    if unit.leads:
        return unit
    pulse.teach(unit.id, state.Briefed(pulse.knowledge[old.id]))
    unit = pulse.put(evolve(unit.with_command(rating=old.command.rating), leads=True, leader=under))
    pulse.befall(unit, Fate.DETACHED)
    pulse.note(unit, Befell(unit.id, Fate.DETACHED, unit.at), old.id)
    if under in pulse.commanded.get(old.id, ()):
        pulse.commanded[unit.id] = [under]
    return unit


def _attach(pulse: Pulse, giver: UnitId, unit: Unit, attach: Attach) -> None:
    """He who gives the word knows of it, and so does anyone whose aide is with him. The new
    leader learns of it when the unit comes up. A detached unit brings any that it leads."""
    chief = pulse.leader_of(pulse.units[attach.under])
    own = [each for each in pulse.units.values() if each.leader == unit.id]
    stays = unit.id in pulse.setup.seats or any(each.leads for each in own)
    if stays or chief.id == unit.id or unit.presence is Presence.GONE:
        return
    aides = () if giver in pulse.played else pulse.commanded.get(giver, ())
    for each in (unit, *own):
        moved = evolve(each.with_troops(garrison=False), leads=False, leader=chief.id)
        _start_afresh(pulse, pulse.enlist(evolve(moved, duty=unit.duty)))
        for knower in (giver, *aides, *({each.id} & pulse.knowledge.keys())):
            _learns_of(pulse, knower, each.id, attach.under)
    believed = pulse.outlook(giver).friends.get(unit.id, unit).at
    if attach.under in pulse.outlook(giver).friends:
        pulse.teach(giver, state.Witnessed(Finished(unit.id, attach, believed)))


def _learns_of(pulse: Pulse, knower: UnitId, unit: UnitId, under: UnitId) -> None:
    """That a unit has passed under another leader, and nothing else about it."""
    friends = pulse.outlook(knower).friends
    if unit in friends and under in friends:
        known = evolve(friends[unit], leads=False, leader=under, garrison=False)
        pulse.teach(knower, state.Mustered((evolve(known, reported=pulse.world.clock),)))


def _has_it_now(pulse: Pulse, leader: UnitId, unit: Unit) -> UnitId | None:
    """To whom he sends on an order for a unit that has left him, and is beyond his call."""
    him = pulse.units[leader]
    if unit.leads or leader in (unit.id, unit.leader):
        return None
    known = pulse.outlook(leader).friends.get(unit.id)
    at_hand = distance(unit.at, him.at) <= pulse.radius(him)
    return known.leader if known and known.leader != leader and not at_hand else None


def _attached_units_come_up(pulse: Pulse) -> None:
    """From then on they follow their new leader's order."""
    for unit in pulse.on_field():
        if unit.duty and isinstance(unit.duty.task, Attach) and pulse.in_radius(unit):
            _start_afresh(pulse, evolve(unit, duty=Duty((), unit.duty.stamp, unit.at)))
            pulse.befall(pulse.units[unit.id], Fate.ATTACHED)


def _start_afresh(pulse: Pulse, unit: Unit) -> None:
    pulse.put(evolve(unit.with_march(waypoints=0, snag=None), station=unit.at))


def orders_are_reviewed(pulse: Pulse) -> None:
    """At the end of a pulse, each finished task gives way to the next."""
    fired = frozenset(pulse.fired)
    _times_run_out(pulse)
    _attached_units_come_up(pulse)
    for leader in watchers(pulse):
        if not pulse.units[leader].leads:
            continue
        changed: list[UnitId] = []
        for progress in standing_orders.review(pulse.outlook(leader), fired):
            unit = pulse.units[progress.unit]
            if (unit.duty, unit.troops.garrison) == (progress.duty, progress.garrison):
                continue
            unit = evolve(unit, duty=progress.duty)
            unit = pulse.put(unit.with_troops(garrison=progress.garrison))
            if unit.troops.garrison and unit.id not in pulse.knowledge:
                itself = pulse.as_friend(unit)
                pulse.teach(unit.id, state.Mustered((*pulse.outlook(leader).newcomers, itself)))
            for member in progress.starts_afresh:
                _start_afresh(pulse, pulse.units[member])
            if progress.finished:
                pulse.note(unit, progress.finished)
            if isinstance(progress.finished, Finished):
                _is_relieved(pulse, unit, progress.finished)
            changed += [unit.id, *progress.starts_afresh]
        if changed:
            news = (pulse.as_friend(pulse.units[unit]) for unit in changed)
            pulse.teach(leader, state.Mustered(tuple(news)))


def _is_relieved(pulse: Pulse, relief: Unit, finished: Finished) -> None:
    """The friend goes into reserve, if he is within call. One who is played decides for himself."""
    if not isinstance(finished.task, Relieve) or finished.task.unit in pulse.played:
        return
    friend, leader = pulse.units[finished.task.unit], pulse.leader_of(relief)
    near = friend.present and distance(friend.at, leader.at) <= 2 * pulse.radius(leader)
    stands = not friend.duty or friend.duty.done or isinstance(friend.duty.task, Defend | Hold)
    if near and stands and friend.side == relief.side and relief.duty:
        chief = pulse.leader_of(friend).id
        pulse.teach(chief, state.Mustered((pulse.as_friend(relief),)))
        order = Instruction(Order(friend.id, (Reserve(relief.id),)), relief.duty.stamp)
        put_into_effect(pulse, friend.id, order, at_any_distance=True)


def _times_run_out(pulse: Pulse) -> None:
    for unit in pulse.on_field():
        duty = unit.duty
        if duty and duty.manner.due is not None and duty.manner.due <= pulse.world.clock:
            spent = evolve(duty, manner=evolve(duty.manner, due=None))
            goal = goals_of(duty.tasks[duty.step :])[-1:]
            unit = pulse.put(evolve(unit, duty=spent))
            if goal and not duty.done and distance(unit.at, goal[0]) > _THERE:
                pulse.befall(unit, Fate.LATE)
            elif witness := pulse.witness(unit):
                pulse.teach(witness, state.Mustered((pulse.as_friend(unit),)))
