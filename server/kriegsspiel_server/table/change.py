"""One change to the table, as it is being made: the new state, and the records to store."""

from collections.abc import Iterable

from attrs import evolve

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.player_lines import Entry, Wait
from kriegsspiel_server.table.records import (
    Arrived,
    Kept,
    LineAdded,
    Logged,
    Posted,
    Record,
    SessionChanged,
    Struck,
)
from kriegsspiel_server.table.state import Desk, Held, SessionState, Table
from kriegsspiel_server.views.incidents import Sentence
from kriegsspiel_server.views.places import first_place_named, where
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.view import UMPIRE, LetterView, LogLine


class Change:
    def __init__(self, table: Table, now: float = 0) -> None:
        self.table, self.now = table, now
        self._before = table.session
        self._records: list[Record] = []
        self._letters, self._log = dict(table.session.letters), dict(table.session.log)

    def finish(self) -> tuple[Table, tuple[Record, ...]]:
        if (self._letters, self._log) != (self.table.session.letters, self.table.session.log):
            self.set_session(evolve(self.table.session, letters=self._letters, log=self._log))
        if self.table.over and self.table.session.alarm is not None:
            self.set_session(evolve(self.table.session, closes_ms=None, reminds_ms=None))
        session = self.table.session
        changed = session is not self._before and session != self._before
        if changed:
            self.record(SessionChanged(session))
        return self.table, tuple(self._records)

    @property
    def window(self) -> int:
        return self.table.session.window

    @property
    def now_ms(self) -> int:
        return round(self.now * 1000)

    def counts(self) -> dict[str, tuple[int, int]]:
        """Each reader's last letter and last log line."""
        return {
            r: (self._letters.get(r, 0), self._log.get(r, 0)) for r in self._letters | self._log
        }

    def hold(self, held: Held | None, numbered: tuple[str, ...] = ()) -> None:
        self.table = evolve(self.table, held=held, numbered=numbered)
        self.record(Kept(held, numbered))

    def reissue(self, readers: Iterable[str], least: int = 0) -> None:
        """Makes these readers' clients drop their letters and logs, and get them again."""
        editions = self.table.session.editions
        later = {reader: max(least, editions.get(reader, 0) + 1) for reader in readers}
        self.set_session(evolve(self.table.session, editions=editions | later))

    def record(self, record: Record) -> None:
        self._records.append(record)

    def set_session(self, session: SessionState) -> None:
        self.table = evolve(self.table, session=session)

    def set_taken(self, seat: UnitId, taken: bool) -> None:
        session = self.table.session
        if taken != (seat in session.taken):
            self.set_session(evolve(session, taken=_with(session.taken, seat, taken)))

    def set_ready(self, seat: UnitId, ready: bool, wait: Wait | None = None) -> None:
        waits = {other: each for other, each in self.table.session.waits.items() if other != seat}
        self.set_session(evolve(self.table.session, waits=waits | {seat: wait} if wait else waits))
        self.set_session(
            evolve(self.table.session, ready=_with(self.table.session.ready, seat, ready))
        )

    def add_line(self, seat: UnitId, entry: Entry) -> None:
        self._lay(seat, Desk((*self.table.desk(seat).entries, entry), entry.number))
        self.record(LineAdded(self.window, seat, entry))

    def strike(self, seat: UnitId, number: int) -> None:
        desk = self.table.desk(seat)
        self._lay(seat, evolve(desk, entries=tuple(e for e in desk.entries if e.number != number)))
        self.record(Struck(self.window, seat, number))

    def _lay(self, seat: UnitId, desk: Desk) -> None:
        self.table = evolve(
            self.table, desks=dict(sorted((self.table.desks | {seat: desk}).items()))
        )

    def log(self, reader: str, clock: Time, text: str, *, digest: bool = False) -> None:
        self.tell(reader, clock, Sentence(text), digest=digest)

    def tell(self, reader: str, clock: Time, said: Sentence, *, digest: bool = False) -> None:
        moment = self.table.game.setup.theatre.iso(clock)
        line = LogLine(_next(self._log, reader), moment, said.text, said.at, digest, said.counts)
        self.record(Logged(self.window, reader, line))

    def post(self, letter: LetterView, number: int) -> None:
        self.record(Posted(self.window, number, evolve(letter, id=_next(self._letters, UMPIRE))))

    def speak(self, speaker: str, to: UnitId, text: str) -> None:
        """Words that reach a leader at once, inside the window: a neighbour's, or the umpire's."""
        theatre, world = self.table.game.setup.theatre, self.table.game.world
        unit = world.units.get(speaker)
        unit = world.units[unit.command.figure] if unit and unit.command.figure else unit
        # At the council of war, nobody is anywhere yet.
        council = theatre.council and not world.clock
        at = unit.at if unit and not (council and unit.side == world.units[to].side) else None
        letter = LetterView(
            id=0,
            sender=speaker,
            to=to,
            text=text,
            written=theatre.iso(world.clock),
            arrived=None,
            kind=LetterKind.PROSE,
            sender_name=unit.name if unit else "the umpire",
            to_name=world.units[to].name,
            where=where(theatre.ground, at) if at else "in council" if unit else "",
            at=at,
            about=first_place_named(theatre.ground, text),
        )
        self.hand(letter, world.clock)

    def hand(self, letter: LetterView, clock: Time) -> None:
        # The referee numbers each sender's letters upward, so these are numbered below zero.
        number = -1 - self._letters.get(UMPIRE, 0)
        self.post(letter, number)
        self.deliver(letter.sender, number, letter.to, clock)

    def deliver(self, sender: str, number: int, to: UnitId, clock: Time) -> None:
        arrived = self.table.game.setup.theatre.iso(clock)
        self.record(Arrived(self.window, sender, number, _next(self._letters, to), arrived))


def _with(seats: tuple[UnitId, ...], seat: UnitId, present: bool) -> tuple[UnitId, ...]:
    return tuple(sorted({*seats, seat} if present else set(seats) - {seat}))


def _next(counts: dict[str, int], reader: str) -> int:
    counts[reader] = counts.get(reader, 0) + 1
    return counts[reader]
