"""The lines about seats and codes: invite, revoke, hand, assistant and admit. A code is given in
the answer, and never in a log."""

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.resolve import Ruling
from kriegsspiel_server.table import code_holders, windows
from kriegsspiel_server.table.output.publishing import publish
from kriegsspiel_server.table.records import Addressed, Coded
from kriegsspiel_server.table.state import Spectator
from kriegsspiel_server.table.timing import absence, deadlines, notices
from kriegsspiel_server.table.umpire_commands import hand_target
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.views.news.catching_up import state_of_affairs
from kriegsspiel_server.world.game import Seat
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import aligned, counted
from kriegsspiel_shared.view import UMPIRE

_LAG = "3"
_MOST_LAG = 10_000


def _issue(context: CommandContext, holder: str, done: str) -> str:
    if not context.spare_code:
        raise RefusalError(Code.NOT_UNDERSTOOD, "A line that makes a code cannot be scheduled.")
    text = context.record_override(done)
    context.change.record(Coded(holder, context.spare_code))
    return f"{text} The code is {context.spare_code}, at the same address as yours."


def _only_the_umpire(context: CommandContext) -> None:
    if context.holder != UMPIRE:
        raise RefusalError(Code.CANNOT, "Only the umpire himself deals with umpires' codes.")


def _assistants_and_spectators(context: CommandContext) -> dict[str, str]:
    """Each assistant and spectator, by his name in lower case."""
    session = context.table.session
    found = (
        *map(code_holders.assistant, session.assistants),
        *map(code_holders.spectator, session.spectators),
    )
    return {code_holders.name_of(holder).lower(): holder for holder in found}


def _holder(context: CommandContext, name: str) -> str:
    holder = (_assistants_and_spectators(context) | {UMPIRE: UMPIRE}).get(name.lower())
    if holder and code_holders.is_umpire(holder):
        _only_the_umpire(context)
    return holder or name_lookup.seat(context.table.game, name).id


def _title(context: CommandContext, holder: str) -> str:
    seat = context.table.game.world.units.get(holder)
    return seat.name if seat else code_holders.name_of(holder)


def _newcomer(context: CommandContext, name: str) -> str:
    game, onlookers = context.table.game, _assistants_and_spectators(context)
    seats = (word for seat, each in game.setup.seats.items() for word in (seat, each.name))
    if name_lookup.new_name(name).lower() in (UMPIRE, *onlookers, *map(str.lower, seats)):
        raise RefusalError(Code.CANNOT, f"The name '{name}' is taken. Choose another.")
    if len(onlookers) >= limits.ONLOOKERS:
        text = f"A game may have at most {limits.ONLOOKERS} assistants and spectators."
        raise RefusalError(Code.CANNOT, text)
    return name


def codes(context: CommandContext) -> str:
    table, issued = context.table, context.archive.codes()
    rows = []
    for holder in (*table.game.setup.seats, *_assistants_and_spectators(context).values()):
        role = "assistant" if code_holders.is_umpire(holder) else "player"
        if watching := code_holders.watching(table, holder):
            role = f"watches {_sight(context, watching)}"
        hidden = code_holders.is_umpire(holder) and context.holder != UMPIRE
        code = "" if hidden else issued.get(holder, "revoked")
        rows.append((_title(context, holder), code, role))
    return "\n".join(aligned(rows))


def invite(context: CommandContext, name: str) -> str:
    holder = _holder(context, name)
    done = f"There is a new code for {_title(context, holder)}; the old is void."
    return _issue(context, holder, done)


def revoke(context: CommandContext, name: str) -> str:
    holder, session = _holder(context, name), context.table.session
    if holder == UMPIRE:
        raise RefusalError(
            Code.CANNOT, "A game needs an umpire's code. 'invite umpire' replaces it."
        )
    watchers = session.spectators.items()
    context.change.set_session(
        assistants=tuple(n for n in session.assistants if code_holders.assistant(n) != holder),
        spectators={n: s for n, s in watchers if code_holders.spectator(n) != holder},
    )
    context.change.record(Coded(holder, None))
    context.change.record(Addressed(holder, None))
    text = context.record_override(f"{_title(context, holder)}'s code is void.")
    if holder in context.table.played():
        return f"{text} The window still waits for that seat: see 'hand'."
    return text


def hand(context: CommandContext, name: str, to: str) -> str:
    change, table = context.change, context.table
    seat = name_lookup.seat(table.game, name)
    whom, newcomer = hand_target.read(table.game, seat.id, to)
    if whom == "referee" and seat.leader is None:
        raise RefusalError(Code.CANNOT, "An army needs its commander. Hand it to the computer.")
    others = tuple(each for each in table.computer if each != seat.id)
    absence.forget(change, seat.id)
    change.set_session(computer=(*others, seat.id) if whom == "computer" else others)
    change.set_taken(seat.id, whom != "referee")
    change.set_ready(seat.id, False)
    if whom != "player":
        change.log(seat.id, f"The umpire has handed this seat to the {whom}.")
        text = context.record_override(
            f"The {whom} plays {seat.name}. 'hand {seat.id} to player' ends that."
        )
        if table.people() and windows.wait_if_deserted(change, seat.id):
            return f"{text} No person is playing now, so the game waits: 'resume' plays it out."
        return context.play_if_all_ready(text)
    deadlines.player_is_back(change, seat.id)
    change.log(seat.id, state_of_affairs(table.game.outlook(seat.id)), digest=True)
    if newcomer is None and seat.id in context.archive.codes():
        text = context.record_override(
            f"{seat.name}'s player has his seat again, with his old code."
        )
    else:
        change.record(Addressed(seat.id, None))
        done = (
            f"{newcomer or 'A new player'} has the seat of {seat.name}, and the old code is void."
        )
        text = _issue(context, seat.id, done)
    if not deadlines.give_fair_time(change):
        return text
    notices.deadline_moves(change, notices.NEW_PLAYER)
    return f"{text} The window has its whole time again."


def add_seat(context: CommandContext, name: str) -> str:
    """Like any subordinate's, it is the referee's until its player joins."""
    change, game = context.change, context.table.game
    leader, added = name_lookup.leader(context.table.truth, name), change.session.added_seats
    if leader.id in game.setup.seats:
        text = f"{leader.name} is a seat already. 'invite {leader.id}' makes a new code."
        raise RefusalError(Code.CANNOT, text)
    if leader.id not in game.knowledge:
        raise RefusalError(Code.HELD, f"{leader.name} is only in the held pulse. 'publish' first.")
    if len(game.setup.seats) >= limits.SEATS:
        raise RefusalError(Code.CANNOT, f"A game may have at most {limits.SEATS} seats.")
    if leader.leader in context.table.computer and context.table.held:
        raise RefusalError(Code.HELD, "A pulse is held. 'publish' first.")
    seat = Seat(leader.side, leader.name, game.setup.briefings.get(leader.id, ""))
    change.set_session(added_seats=added | {leader.id: seat})
    if leader.leader in context.table.computer:
        game = windows.reporting_to_computers(change.table.game, [leader.id], [leader.leader])
        publish(change, Ruling(game, ()))
    change.log(leader.id, state_of_affairs(game.outlook(leader.id)), digest=True)
    return _issue(context, leader.id, f"{leader.name} is now a seat.")


def assistant(context: CommandContext, name: str) -> str:
    _only_the_umpire(context)
    assistants = (*context.table.session.assistants, _newcomer(context, name))
    context.change.set_session(assistants=assistants)
    return _issue(context, code_holders.assistant(name), f"{name} is an assistant umpire.")


def admit(context: CommandContext, name: str, what: str, lag: str | None) -> str:
    session = context.table.session
    if what.lower() in ("truth", "the truth"):
        watching = Spectator(None, name_lookup.number("The delay", lag or _LAG, 0, _MOST_LAG))
    elif lag:
        raise RefusalError(Code.CANNOT, "Only the truth is shown late. A seat is seen as it is.")
    else:
        watching = Spectator(name_lookup.seat(context.table.game, what).id)
    context.change.set_session(spectators=session.spectators | {_newcomer(context, name): watching})
    done = f"{name} may watch {_sight(context, watching)}."
    return _issue(context, code_holders.spectator(name), done)


def _sight(context: CommandContext, watching: Spectator) -> str:
    if watching.seat:
        return _title(context, watching.seat)
    return f"the truth, {counted(watching.lag, 'pulse')} late"
