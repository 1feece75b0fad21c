"""Laying a line on a desk: its price, and its read-back. All of it comes from knowledge."""

from collections.abc import Sequence

from attrs import evolve, frozen

from kriegsspiel_server.conduct.battle.flat_chart import claims
from kriegsspiel_server.conduct.pricing import costs, points_left, price_of
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model import player_lines
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import (
    Attend,
    Entry,
    Give,
    Leave,
    Note,
    RefusalError,
    Write,
)
from kriegsspiel_server.referee.retreat import may_be_given
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.state import Desk
from kriegsspiel_server.table.timing import notices
from kriegsspiel_server.views.battle.readback import Context
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.vocabulary import vocabulary
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.text import counted, listed, shortened


@frozen
class Reply:
    text: str
    order: str | None = None
    cost: int = 0
    code: Code = Code.ACCEPTED


def lay(change: Change, outlook: Outlook, text: str, note: Note) -> Reply:
    seat, teller = outlook.me.id, narrator(outlook.rules)
    if isinstance(note, Give) and outlook.muster.side in change.table.game.world.beaten:
        _check_in_retreat(outlook, note)
    if isinstance(note, player_lines.Bid | player_lines.Prefer | player_lines.OrderRetreat):
        if outlook.me.leader is not None:
            raise RefusalError(Code.NOT_COMMANDER, "Only the commander contests the initiative.")
        for old in change.table.desk(seat).entries:
            if type(old.note) is type(note):
                change.strike(seat, old.number)
    desk = _with_room(change.table.desk(seat))
    left, played = points_left(outlook, desk.entries), set(change.table.played(outlook.muster.side))
    entry = Entry(desk.numbered + 1, text, note)
    if isinstance(note, Give) and note.order.feat:
        check_deed(change, outlook, note)
    match note:
        case Give(order):
            price, route = price_of(outlook, desk.entries, note, left), teller.route(outlook, order)
            if price is None and order.to != outlook.figure.id and not teller.has_couriers:
                raise RefusalError(
                    Code.NO_POINTS,
                    f"You have no point left for {outlook.friends[order.to].name}: each man's "
                    "order costs one. Your pool is filled when the turn ends.",
                )
            entry = Entry(entry.number, text, note, price, canonical(outlook, note), route)
            cost = costs(outlook, (*desk.entries, entry))[-1]
            context = Context(desk.entries, cost, left - cost, played)
            reply = Reply(teller.readback(outlook, entry, note, context), entry.canonical, cost)
        case Write(to, words):
            note = Write(to, words, spoken=outlook.within_earshot(outlook.friends[to]))
            entry = Entry(entry.number, text, note)
            if note.spoken:
                change.speak(seat, to, words)
                notices.word_comes(change, to, outlook.me.name)
            said, reader = teller.letter_readback(outlook, note), outlook.friends[to]
            if to not in played and not reader.ally:
                said += f" Nobody plays him now, and he acts only on orders: '{reader.name}: ...'."
            reply = Reply(said)
        case player_lines.Treat(side):
            name, how = outlook.theatre.sides[side], vocabulary(outlook.rules).parley
            reply = Reply(f"Your letter {how} to {name}, and shows where you are.")
        case player_lines.Reporting(on):
            if outlook.me.leader is None:
                raise RefusalError(Code.CANNOT, "You are the commander, and report to nobody.")
            how = "Your staff will report for you" if on else "You will report only what you write"
            reply = Reply(f"{how}, from this pulse on.")
        case Attend() | Leave():
            reply = Reply(_attention(outlook, note))
        case player_lines.Bid(points):
            reply = Reply(_bid(points, left), cost=points)
            if outlook.rules.command.pool is PoolKind.FLAT:
                need = len(claims(outlook, (), outlook.knowledge.attending, played))
                reply = evolve(reply, text=f"{reply.text} Standing orders take {need} a pulse.")
        case player_lines.Prefer(first):
            reply = Reply(f"If you win the initiative, you go {'first' if first else 'last'}.")
        case player_lines.OrderRetreat():
            reply = Reply(
                "When this window closes, your army gives up the battle and retreats. Of your "
                "other orders, only 'withdraw' and 'delay' will be obeyed. Until then, "
                f"'cancel {entry.number}' takes it back."
            )
    change.add_line(seat, entry)
    return reply


def _check_in_retreat(outlook: Outlook, give: Give) -> None:
    if outlook.me.gone:
        raise RefusalError(Code.GONE, "You are off the field, and can give no more orders.")
    if not may_be_given(outlook, give.order):
        name = outlook.friends[give.order.to].name
        raise RefusalError(
            Code.CANNOT,
            f"The army is in retreat. {name} can only be told to 'withdraw', or to 'delay' as a "
            "rearguard.",
        )


def leave_a_note(change: Change, seat: UnitId, text: str, note: str) -> None:
    """For whoever takes the seat next. It stays on the desk, as anything said aloud does."""
    desk = _with_room(change.table.desk(seat))
    change.speak(seat, seat, note)
    change.add_line(seat, Entry(desk.numbered + 1, text, Write(seat, note, spoken=True)))


def _with_room(desk: Desk) -> Desk:
    if len(desk.entries) >= limits.DESK_LINES:
        raise RefusalError(
            Code.DESK_FULL, f"A desk holds at most {limits.DESK_LINES} lines in one window."
        )
    return desk


def check_deed(change: Change, outlook: Outlook, give: Give) -> None:
    hero, notes = outlook.friends[give.order.to], change.table.desk(outlook.me.id).entries
    orders = (entry.note.order for entry in notes if isinstance(entry.note, Give))
    again = any(order.feat and order.to == hero.id for order in orders)
    if again or hero.dared == change.table.game.world.turn:
        raise RefusalError(Code.CANNOT, f"{hero.name} can try only one heroic deed in a turn.")


def lay_all(change: Change, outlook: Outlook, lines: Sequence[tuple[str, Give]]) -> Reply:
    replies = [lay(change, outlook, text, give) for text, give in lines]
    cost, gives = sum(each.cost for each in replies), [give for _, give in lines]
    desk, said = change.table.desk(outlook.me.id).entries, [each.text for each in replies]
    played = set(change.table.played(outlook.muster.side))
    context = Context(desk, cost, points_left(outlook, desk), played)
    text = narrator(outlook.rules).joint_readback(outlook, gives, said, context)
    return Reply(text, replies[0].order if len(replies) == 1 else None, cost)


def cancel(change: Change, outlook: Outlook, number: int | None) -> Reply:
    seat = outlook.me.id
    entries = change.table.desk(seat).entries
    struck = [entry for entry in entries if number in (None, entry.number)]
    if not struck:
        numbers = listed([str(entry.number) for entry in entries])
        holds = f"Your desk has no line {number}: it holds {numbers}." if entries else ""
        raise RefusalError(Code.NO_SUCH_LINE, holds or "Your desk is empty.")
    struck = [e for e in struck if not (isinstance(e.note, Write) and e.note.spoken)]
    if not struck:
        raise RefusalError(Code.CANNOT, "What has been said aloud cannot be taken back.")
    for entry in struck:
        change.strike(seat, entry.number)
    left = counted(points_left(outlook, change.table.desk(seat).entries), "point")
    first = shortened(struck[0].words or struck[0].text, 60)
    what = f"{len(struck)} lines" if struck[1:] else f"'{first}'"
    return Reply(f"Cancelled {what}. You have {left}.")


def _attention(outlook: Outlook, note: Attend | Leave) -> str:
    leader = outlook.friends[note.leader]
    if leader.id == outlook.me.id:
        raise RefusalError(Code.CANNOT, "Your own units need no attending: they always hear you.")
    if not outlook.is_under(leader, outlook.me.id):
        raise RefusalError(Code.NOT_YOURS, f"{leader.name} is not a leader under your command.")
    if isinstance(note, Leave):
        return f"You leave {leader.name} to himself."
    if outlook.rules.command.pool is PoolKind.FLAT:
        return f"{leader.name}'s units have first call on your points, whatever they are doing."
    price = outlook.price(leader)
    now = f"That is {counted(price, 'point')} a pulse." if price else "He is out of reach for now."
    return f"You will command {leader.name} every pulse, while points last. {now}"


def _bid(points: int, left: int) -> str:
    if points < 0:
        raise RefusalError(Code.BAD_VALUE, "A bid cannot be less than 0.")
    if points > left:
        raise RefusalError(
            Code.NO_POINTS, f"You cannot bid {points}: you have {counted(left, 'point')}."
        )
    return f"You bid {points} for the initiative, in secret, leaving {left - points}."
