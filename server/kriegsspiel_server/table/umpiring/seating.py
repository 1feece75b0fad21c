"""Codes, and who holds them. A code is given in the answer, and nowhere in a log."""

from attrs import evolve

from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.table import absence, deadlines, holders, notices, windows
from kriegsspiel_server.table.records import Addressed, Coded
from kriegsspiel_server.table.state import Spectator
from kriegsspiel_server.table.umpiring import seat_holders
from kriegsspiel_server.table.umpiring.bench import Bench
from kriegsspiel_server.umpire import naming
from kriegsspiel_server.views.inquiry import state_of_affairs
from kriegsspiel_shared import limits
from kriegsspiel_shared.text import aligned, counted
from kriegsspiel_shared.view import UMPIRE

_LAG = "3"
_MOST_LAG = 10_000


def _issue(bench: Bench, holder: str, done: str) -> str:
    bench.change.record(Coded(holder, bench.spare_code))
    return f"{bench.minute(done)} The code is {bench.spare_code}, at the same address as yours."


def _only_the_umpire(bench: Bench) -> None:
    if bench.holder != UMPIRE:
        raise RefusalError("cannot", "Only the umpire himself deals with umpires' codes.")


def _onlookers(bench: Bench) -> dict[str, str]:
    """Each assistant and spectator, by his name in lower case."""
    sitting = bench.table.sitting
    found = (
        *map(holders.assistant, sitting.assistants),
        *map(holders.spectator, sitting.spectators),
    )
    return {holders.name_of(holder).lower(): holder for holder in found}


def _holder(bench: Bench, name: str) -> str:
    holder = UMPIRE if name.lower() == UMPIRE else _onlookers(bench).get(name.lower())
    if holder and holders.is_umpire(holder):
        _only_the_umpire(bench)
    return holder or naming.seat(bench.table.game, name).id


def _title(bench: Bench, holder: str) -> str:
    seat = bench.table.game.world.units.get(holder)
    return seat.name if seat else holders.name_of(holder)


def _newcomer(bench: Bench, name: str) -> str:
    game, onlookers = bench.table.game, _onlookers(bench)
    seats = (word for seat, each in game.setup.seats.items() for word in (seat, each.name))
    if naming.new_name(name).lower() in (UMPIRE, *onlookers, *map(str.lower, seats)):
        raise RefusalError("cannot", f"The name '{name}' is taken. Choose another.")
    if len(onlookers) >= limits.ONLOOKERS:
        text = f"A game may have at most {limits.ONLOOKERS} assistants and spectators."
        raise RefusalError("cannot", text)
    return name


def codes(bench: Bench) -> str:
    table, issued = bench.table, bench.archive.codes()
    rows = []
    for holder in (*table.game.setup.seats, *_onlookers(bench).values()):
        role = "assistant" if holders.is_umpire(holder) else "player"
        if watching := holders.watching(table, holder):
            role = f"watches {_sight(bench, watching)}"
        hidden = holders.is_umpire(holder) and bench.holder != UMPIRE
        rows.append((_title(bench, holder), "" if hidden else issued.get(holder, "revoked"), role))
    return "\n".join(aligned(rows))


def invite(bench: Bench, name: str) -> str:
    holder = _holder(bench, name)
    return _issue(
        bench, holder, f"There is a new code for {_title(bench, holder)}; the old is void."
    )


def revoke(bench: Bench, name: str) -> str:
    holder, sitting = _holder(bench, name), bench.table.sitting
    if holder == UMPIRE:
        raise RefusalError("cannot", "A game needs an umpire's code. 'invite umpire' replaces it.")
    assistants = tuple(each for each in sitting.assistants if holders.assistant(each) != holder)
    spectators = {n: s for n, s in sitting.spectators.items() if holders.spectator(n) != holder}
    bench.change.sit(evolve(sitting, assistants=assistants, spectators=spectators))
    bench.change.record(Coded(holder, None))
    bench.change.record(Addressed(holder, None))
    waits = " The window still waits for that seat: see 'hand'." * (holder in bench.table.played())
    return bench.minute(f"{_title(bench, holder)}'s code is void.") + waits


def hand(bench: Bench, name: str, to: str) -> str:
    change, table = bench.change, bench.table
    seat = naming.seat(table.game, name)
    whom, newcomer = seat_holders.read(table.game, seat.id, to)
    if whom == "referee" and seat.leader is None:
        raise RefusalError("cannot", "An army needs its commander. Hand it to the computer.")
    others = tuple(each for each in table.computer if each != seat.id)
    absence.forget(change, seat.id)
    change.sit(
        evolve(change.table.sitting, computer=(*others, seat.id) if whom == "computer" else others)
    )
    change.set_taken(seat.id, whom != "referee")
    change.set_ready(seat.id, False)
    clock = table.game.world.clock
    if whom != "player":
        change.log(seat.id, clock, f"The umpire has handed this seat to the {whom}.")
        text = bench.minute(f"The {whom} plays {seat.name}. 'hand {seat.id} to player' ends that.")
        if table.people() and windows.wait_if_deserted(change, seat.id):
            return f"{text} No person is playing now, so the game waits: 'resume' plays it out."
        return text + " The pulse has been played." * windows.close_if_all_ready(change)
    deadlines.player_is_back(change, seat.id)
    change.log(seat.id, clock, state_of_affairs(table.game.outlook(seat.id)), digest=True)
    if newcomer is None and seat.id in bench.archive.codes():
        text = bench.minute(f"{seat.name}'s player has his seat again, with his old code.")
    else:
        change.record(Addressed(seat.id, None))
        done = (
            f"{newcomer or 'A new player'} has the seat of {seat.name}, and the old code is void."
        )
        text = _issue(bench, seat.id, done)
    if not deadlines.give_fair_time(change):
        return text
    notices.deadline_moves(change, notices.NEW_PLAYER)
    return f"{text} The window has its whole time again."


def assistant(bench: Bench, name: str) -> str:
    _only_the_umpire(bench)
    sitting = bench.table.sitting
    bench.change.sit(evolve(sitting, assistants=(*sitting.assistants, _newcomer(bench, name))))
    return _issue(bench, holders.assistant(name), f"{name} is an assistant umpire.")


def admit(bench: Bench, name: str, what: str, lag: str | None) -> str:
    sitting = bench.table.sitting
    if what.lower() in ("truth", "the truth"):
        watching = Spectator(None, naming.number("The delay", lag or _LAG, 0, _MOST_LAG))
    elif lag:
        raise RefusalError("cannot", "Only the truth is shown late. A seat is seen as it is.")
    else:
        watching = Spectator(naming.seat(bench.table.game, what).id)
    spectators = sitting.spectators | {_newcomer(bench, name): watching}
    bench.change.sit(evolve(sitting, spectators=spectators))
    return _issue(bench, holders.spectator(name), f"{name} may watch {_sight(bench, watching)}.")


def _sight(bench: Bench, watching: Spectator) -> str:
    if watching.seat:
        return _title(bench, watching.seat)
    return f"the truth, {counted(watching.lag, 'pulse')} late"
