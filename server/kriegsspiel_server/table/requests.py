"""The table's entry points: a request, a player joining, and time passing."""

from collections.abc import Callable

from attrs import evolve, frozen

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.parser import too_long
from kriegsspiel_server.language.reader import read
from kriegsspiel_server.model.player_lines import Help, Query, RefusalError
from kriegsspiel_server.table import code_holders, player_commands, referrals, windows
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.desks import Reply
from kriegsspiel_server.table.records import Archive, Asked, Record
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.timing import absence, deadlines, notices, outages
from kriegsspiel_server.table.umpire_commands import catalogue, loose_orders, schedule, unattended
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.messages import Answer, Request
from kriegsspiel_shared.text import shortened


@frozen
class Outcome:
    """The new table must be used, and the answer sent, only once the records are stored."""

    table: Table
    records: tuple[Record, ...]
    answer: Answer


def handle(
    table: Table,
    archive: Archive,
    seat: str,
    request: Request,
    now: float,
    *,
    by_computer: bool = False,
    spare_code: str = "",
    spare_secret: str = "",
    fault_in_address: Callable[[str], str | None] = lambda _: None,
) -> Outcome:
    """`seat` is whoever holds the code. The spares are new, in case the line needs either."""

    def refusal(code: Code, text: str, window: int = request.window) -> Outcome:
        """One that is not stored."""
        return Outcome(table, (), Answer(False, text, request.id, window, code))

    window, umpire = table.session.window, code_holders.is_umpire(seat)
    if code_holders.is_spectator(seat):
        return refusal(Code.SPECTATOR, "You are a spectator, and can only watch.")
    if not 0 < len(request.id) <= limits.ID_CHARACTERS:
        text = f"A request's id must have from 1 to {limits.ID_CHARACTERS} characters."
        return refusal(Code.BAD_ID, text, window)
    if known := archive.answer(seat, request.id):
        return Outcome(table, (), known)
    change = Change(table, now)
    try:
        if len(request.words) > limits.ORDER_CHARACTERS:
            raise too_long("A covering letter", limits.ORDER_CHARACTERS, request.words)
        if umpire:
            change.set_session(umpire_came=True)
            typed = request.line, loose_orders.covering_letter(request.words)
            spares = spare_code, spare_secret
            hooks = fault_in_address, unattended.run_scheduled
            context = CommandContext(change, archive, seat, *typed, *spares, *hooks)
            reply = _rule(context, request)
        else:
            is_back = not (by_computer or table.over)
            back = absence.player_returns(change, archive, seat) if is_back else ""
            reply = _take(change, seat, request, by_computer)
            reply = evolve(reply, text=back + reply.text)
        schedule.play_on(unattended.context_for(change, archive))
        answer = Answer(
            True, reply.text, request.id, request.window, reply.code, reply.order, reply.cost
        )
    except RefusalError as error:
        change = Change(table, now)
        answer = evolve(refusal(error.code, error.text).answer, proposals=error.proposals)
        line, words = (shortened(t, limits.ORDER_CHARACTERS) for t in (request.line, request.words))
        request = evolve(request, line=line, words=words)
    most = limits.UMPIRE_WINDOW_CHARACTERS if umpire else limits.WINDOW_CHARACTERS
    free = by_computer or _moves_on(table, change.table, seat)
    if not free and archive.characters(seat, window) >= most:
        text = f"One seat's lines and their answers may come to {most:,} characters in a window."
        return refusal(Code.DESK_FULL, f"{text} You can still end the window.")
    change.record(Asked(seat, request, answer, now, window, by_computer))
    return Outcome(*change.finish(), answer)


def _moves_on(before: Table, after: Table, seat: str) -> bool:
    """Each of these can happen only once in a window, so the limit need not bar them."""
    return (
        after.session.window != before.session.window
        or (after.held is not None and before.held is None)
        or (seat in after.session.ready and seat not in before.session.ready)
    )


def sit_down(change: Change, archive: Archive, seat: str) -> None:
    if seat in change.table.game.setup.seats and not change.table.over:
        absence.player_returns(change, archive, seat)
        windows.take_seat(change, seat)
    elif code_holders.is_umpire(seat):
        change.set_session(umpire_came=True)


def keep_time(change: Change, archive: Archive) -> None:
    outages.follow_the_clock_back(change)
    if deadlines.is_due(change, change.session.closes_ms):
        absence.deadline_comes(change)
        windows.close_window(change)
        windows.close_if_all_ready(change)
        schedule.play_on(unattended.context_for(change, archive))
    elif deadlines.is_due(change, change.session.reminds_ms):
        notices.remind(change)


def _rule(context: CommandContext, request: Request) -> Reply:
    command, words = catalogue.read(request.line)
    if command.in_window and context.table.over and not command.after_the_end:
        raise RefusalError(
            Code.OVER, "The battle is over. 'rewind' takes it up again: see 'windows'."
        )
    if command.in_window:
        _check_window(context.table, request)
    loose_orders.orders_in(context.table, request.line)
    return Reply(command.run(context, *words))


def _take(change: Change, seat: str, request: Request, by_computer: bool) -> Reply:
    table = change.table
    if seat in table.computer and not by_computer:
        raise RefusalError(Code.COMPUTER_SEAT, "The computer plays this seat.")
    outlook = table.game.outlook(seat)
    if referred := referrals.passed_on(table, request.line):
        _check_desk(table, request, outlook)
        return referrals.refer(change, outlook, referred)
    try:
        line = read(outlook, request.line)
    except RefusalError as refusal:
        _check_desk(table, request, outlook)
        if by_computer or not table.session.rulings:
            raise
        return referrals.refer_unread(change, outlook, request.line, refusal)
    if isinstance(line, Query):
        _check_time(table, request)
    elif not isinstance(line, Help):
        _check_desk(table, request, outlook)
    return player_commands.take_line(change, outlook, request.line, line, request.words.strip())


def _check_desk(table: Table, request: Request, outlook: Outlook) -> None:
    _check_time(table, request)
    if outlook.muster.side in table.game.world.out:
        raise RefusalError(Code.OVER, "Your army is out of the battle.")
    if table.held:
        raise RefusalError(
            Code.LATE,
            "The window has closed, and the umpire is looking over the pulse. Wait for news.",
        )


def _check_time(table: Table, request: Request) -> None:
    if table.over:
        raise RefusalError(Code.OVER, "The battle is over.")
    _check_window(table, request)


def _check_window(table: Table, request: Request) -> None:
    """A late order never slips into the next pulse."""
    window = table.session.window
    if request.window < window:
        raise RefusalError(
            Code.LATE,
            f"That was written for window {request.window}, which has closed. Window {window} is "
            "open: look at the news, and write it again if it still holds.",
        )
    if request.window > window:
        raise RefusalError(
            Code.EARLY, f"Window {request.window} is not open yet. This is {window}."
        )
