"""Opening a game, closing a window, and publishing what the referee ruled."""

from attrs import evolve

from kriegsspiel_server.model import events
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Letter
from kriegsspiel_server.model.lines import Wait
from kriegsspiel_server.referee.resolve import Ruling, begin, call_time, resolve
from kriegsspiel_server.table import deadlines
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.records import Record, Ruled
from kriegsspiel_server.table.showing import result
from kriegsspiel_server.table.state import Sitting, Table, Terms
from kriegsspiel_server.table.tidings import Tidings, tidings_of
from kriegsspiel_server.umpire.truth import true_account, true_digest, true_pool_line
from kriegsspiel_server.views import journal
from kriegsspiel_server.views.digest import digest
from kriegsspiel_server.views.dispatches import letter_kind, letter_subject, letter_text, named_in
from kriegsspiel_server.views.places import where
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.view import UMPIRE, LetterView


def open_table(
    game: Game, terms: Terms, seated: tuple[UnitId, ...] = (), now: float = 0
) -> tuple[Table, tuple[Record, ...]]:
    """With the computer commanding every side, and nobody seated, a game starts paused."""
    computers = all(muster.commander in terms.computer for muster in game.setup.musters.values())
    sitting = Sitting(paused=computers and not seated, taken=(*terms.computer, *seated))
    change = Change(Table(terms, game, sitting), now)
    deadlines.allow(change, terms.deadline_seconds)
    publish(change, begin(game, change.table.dice))
    return change.finish()


def take_seat(change: Change, seat: UnitId) -> None:
    was_gathering = change.table.gathering
    change.set_taken(seat, True)
    if was_gathering and not change.table.gathering:
        deadlines.start(change)


def close_if_all_ready(change: Change) -> bool:
    """While everyone waits, quiet pulses run by."""
    window = change.window
    while not (
        (table := change.table).over
        or table.sitting.paused
        or table.gathering
        or table.still_writing()
    ):
        close_window(change)
    return change.window > window


def close_window(change: Change) -> None:
    """What is written counts, whether or not its writer is ready."""
    table = change.table
    desks = {seat: desk.entries for seat, desk in table.desks.items()}
    ruling = resolve(table.game, desks, frozenset(table.played()), table.dice)
    tidings = tidings_of(table.game, ruling)
    waits = {
        seat: wait
        for seat, wait in table.sitting.waits.items()
        if not (tidings[seat].tell_anything or _has_run_out(wait, table.game, ruling.game))
    }
    sitting = evolve(
        table.sitting, window=change.window + 1, ready=tuple(sorted(waits)), waits=waits
    )
    change.table = evolve(table, sitting=sitting, desks={})
    deadlines.start(change)
    publish(change, ruling)
    _write_digests(change, table.game, tidings)
    if deadlines.evening_is_over(change) and not change.table.over:
        publish(change, call_time(ruling.game, table.dice))


def _has_run_out(wait: Wait, before: Game, now: Game) -> bool:
    if wait.until is None:
        return now.world.turn != before.world.turn
    return now.world.clock >= wait.until


def _write_digests(change: Change, before: Game, tidings: dict[UnitId, Tidings]) -> None:
    game = change.table.game
    clock = game.world.clock
    for seat, his in tidings.items():
        if game.world.units[seat].side not in game.world.beaten:
            text = digest(before.outlook(seat), game.outlook(seat), his.seen, his.post)
            change.log(seat, clock, text, digest=True)
    change.log(UMPIRE, clock, true_digest(before, game), digest=True)


def publish(change: Change, ruling: Ruling) -> None:
    """Each leader is told the public facts and what is addressed to him, and nothing else."""
    game, was_at = ruling.game, change.table.game.world.clock
    change.table = evolve(change.table, game=game)
    change.record(Ruled(change.window, game, ruling.events))
    theatre = game.setup.theatre
    readers = [UMPIRE, *(unit.id for unit in game.world.units.values() if unit.leads)]
    account = true_account(game, ruling.events)
    for event in ruling.events:
        if isinstance(event, events.TurnBegan) and event.clock > was_at:
            # The umpire reads what happened in a pulse before he reads of the next turn.
            for sentence in account:
                change.log(UMPIRE, game.world.clock, sentence.text, sentence.at)
            account = []
        match event:
            case events.TurnBegan() | events.Tied() | events.PlayOrdered() | events.Quit():
                for reader in readers:
                    change.log(reader, event.clock, journal.public_line(theatre, event))
            case events.Pooled(leader=leader, clock=clock) if event.points:
                change.log(leader, clock, journal.pool_line(event))
                change.log(UMPIRE, clock, true_pool_line(game, event))
            case events.Noticed(leader, clock):
                for sentence in journal.noticed_lines(game.outlook(leader), event):
                    change.log(leader, clock, sentence.text, sentence.at)
            case events.Sent(letter):
                change.post(_letter_view(game, letter), letter.number)
            case events.Delivered(sender, number, to, clock):
                change.deliver(sender, number, to, clock)
            case _:
                pass
    for sentence in account:
        change.log(UMPIRE, game.world.clock, sentence.text, sentence.at)
    if ended := result(game):
        for reader in readers:
            change.log(reader, game.world.clock, ended.text)


def _letter_view(game: Game, letter: Letter) -> LetterView:
    theatre, units = game.setup.theatre, game.world.units
    muster = game.setup.musters[units[letter.sender].side]
    return LetterView(
        id=0,
        sender=letter.sender,
        to=letter.to,
        text=letter_text(theatre, muster, letter),
        written=theatre.iso(letter.written),
        arrived=None,
        kind=letter_kind(letter),
        sender_name=named_in(muster, letter)[letter.sender].name,
        to_name=units[letter.to].name,
        where=where(theatre.ground, letter.origin),
        at=letter.origin,
        about=letter_subject(theatre, muster, letter),
    )
