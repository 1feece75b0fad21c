"""Opening a game, closing a window, and holding a pulse or playing it out."""

from collections.abc import Container, Iterable, Sequence

from attrs import evolve

from kriegsspiel_server.knowledge.learning import learn
from kriegsspiel_server.knowledge.state import Reports
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import Wait
from kriegsspiel_server.referee.resolve import Ruling, begin, call_time
from kriegsspiel_server.referee.window import resolve_window
from kriegsspiel_server.table import umpire_queue
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.output.publishing import (
    Rewording,
    publish,
    publish_between_pulses,
    write_digests,
)
from kriegsspiel_server.table.output.pulse_news import news_by_seat
from kriegsspiel_server.table.records import Record
from kriegsspiel_server.table.state import Earlier, GameSettings, Held, SessionState, Table
from kriegsspiel_server.table.timing import deadlines, notices
from kriegsspiel_server.world.game import Game, Snapshot
from kriegsspiel_shared.console import Scheduled, Telling


def open_table(
    game: Game,
    terms: GameSettings,
    seated: tuple[UnitId, ...] = (),
    now: float = 0,
    scheduled: tuple[Scheduled, ...] = (),
) -> tuple[Table, tuple[Record, ...]]:
    """With the computer commanding every side, and nobody seated, a game starts paused."""
    computers = all(muster.commander in terms.computer for muster in game.setup.musters.values())
    session = SessionState(
        paused=computers and not seated,
        taken=(*terms.computer, *seated),
        absent_after=terms.absent_after,
        finish_ms=terms.finish_ms,
        scheduled=scheduled,
    )
    game = reporting_to_computers(game, game.setup.seats, terms.computer)
    change = Change(Table(terms, game, session), now)
    deadlines.allow(change, terms.timetable)
    publish(change, begin(game, change.table.dice))
    return change.finish()


def reporting_to_computers(
    game: Game, seats: Iterable[UnitId], computer: Container[UnitId]
) -> Game:
    """The computer does not read letters, so a player under it has his reports written for him."""
    under = {
        seat: learn(game.knowledge[seat], Reports(on=True))
        for seat in seats
        if game.world.units[seat].leader in computer
    }
    return evolve(game, knowledge=game.knowledge | under)


def take_seat(change: Change, seat: UnitId) -> None:
    was_gathering = change.table.gathering
    change.set_taken(seat, True)
    if was_gathering and not change.table.gathering:
        deadlines.start(change)
    deadlines.player_is_back(change, seat)


def wait_if_deserted(change: Change, seat: UnitId) -> bool:
    """When the last person gives up a seat, the computer would play the game out in a moment."""
    table = change.table
    if table.people() or table.session.relieved:
        return False
    change.set_session(awaited=(table.game.setup.seats[seat].side,))
    deadlines.start(change)
    return True


def close_if_all_ready(change: Change) -> bool:
    """Plays pulses for as long as everyone is ready. Returns whether it played any."""
    window = change.window
    while not (
        (table := change.table).over
        or table.session.paused
        or table.gathering
        or (table.session.awaited and not table.people())
        or table.held
        or table.session.due
        or umpire_queue.unread(table)
        or table.still_writing()
        or waits_for_the_clock(table)
    ):
        close_window(change)
    return change.window > window


def waits_for_the_clock(table: Table) -> bool:
    """True in real time, and while everyone is absent, so that stand-ins cannot finish the game."""
    timetable = table.session.timetable
    return bool((timetable and timetable.speed) or (table.session.relieved and not table.people()))


def close_window(change: Change) -> None:
    """What is written counts, whether or not its writer is ready."""
    table = change.table
    desks = {seat: desk.entries for seat, desk in table.desks.items()}
    played = frozenset(table.played())
    rulings = resolve_window(table.game, desks, played, table.dice, table.people())
    if table.session.reviewing or table.held:
        number = table.held.number + 1 if table.held else 1
        change.hold(None)
        held = as_held(rulings, number)
        hold(change, evolve(held, forced=table.game.world.forced, played=tuple(sorted(played))))
        notices.umpire_is_needed(change, "A pulse is held, and waits for you to publish it.")
    else:
        _play_out(change, rulings, None)


def as_held(rulings: Sequence[Ruling], number: int) -> Held:
    *earlier, last = (Earlier(Snapshot.of(each.game), each.events) for each in rulings)
    return Held(last.state, last.events, number, earlier=tuple(earlier))


def hold(change: Change, held: Held) -> None:
    change.hold(held, numbered(change.table, tellings(evolve(change.table, held=held))))


def numbered(table: Table, told: Iterable[str]) -> tuple[str, ...]:
    """The keys of all that is or was to be told. Each keeps its number while the pulse is held."""
    return tuple(dict.fromkeys((*table.numbered, *told)))


def tellings(table: Table) -> dict[str, Telling]:
    """What each person would be told if the held pulse were published, seat by seat."""
    people = table.people()
    told = release(Change(table)).passed.items()
    theirs = (each for each in told if each[1].seat in people)
    return dict(sorted(theirs, key=lambda e: (people.index(e[1].seat), e[1].kind != "digest")))


def release(change: Change) -> Rewording:
    held, game = change.table.held, change.table.truth
    assert held
    change.hold(None)
    earlier = (Ruling(each.state.within(game.setup), each.events) for each in held.earlier)
    _play_out(change, [*earlier, Ruling(game, held.events)], rewording := Rewording(held.words))
    return rewording


def _play_out(change: Change, rulings: Sequence[Ruling], rewording: Rewording | None) -> None:
    umpire_queue.window_closes(change)
    table = change.table
    ruling = Ruling(rulings[-1].game, tuple(event for each in rulings for event in each.events))
    news = news_by_seat(table.game, ruling)
    retreat_begins = ruling.game.world.retreats.keys() != table.game.world.retreats.keys()
    waits = {
        seat: wait
        for seat, wait in table.session.waits.items()
        if not retreat_begins
        and not (news[seat].tell_anything or _has_run_out(wait, table.game, ruling.game))
    }
    if finishing := deadlines.evening_is_over(change):
        change.set_session(finish_ms=None)
    change.set_session(window=change.window + 1, awaited=())
    change.set_session(ready=tuple(sorted(waits)), waits=waits)
    change.table = evolve(change.table, desks={})
    deadlines.start(change, ruling.game.world.clock - table.game.world.clock)
    for each in rulings:
        publish(change, each, rewording, continues=each is not rulings[0])
    write_digests(change, table.game, news, rewording)
    if finishing and not change.table.over:
        publish_between_pulses(change, call_time(ruling.game, table.dice))


def _has_run_out(wait: Wait, before: Game, now: Game) -> bool:
    if wait.until is None:
        return now.world.turn != before.world.turn
    return now.world.clock >= wait.until
