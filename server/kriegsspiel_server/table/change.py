"""One change to the table, as it is being made: the new state, and the records to store."""

from collections.abc import Callable, Iterable
from typing import Any, Concatenate, ParamSpec

from attrs import evolve

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.player_lines import Entry, Wait
from kriegsspiel_server.table import records
from kriegsspiel_server.table.records import Record
from kriegsspiel_server.table.state import Desk, Held, SessionState, Table
from kriegsspiel_server.views.news.teller import Sentence
from kriegsspiel_server.views.places import first_place_named, where
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.view import UMPIRE, LetterView, LogLine

P = ParamSpec("P")


def _setter(state: Callable[P, SessionState]) -> Callable[Concatenate["Change", P], None]:
    """A method that sets some fields of the session. mypy checks them against its class."""

    def set_fields(change: "Change", /, *_: Any, **fields: Any) -> None:
        change.table = evolve(change.table, session=evolve(change.session, **fields))

    return set_fields


class Change:
    def __init__(self, table: Table, now: float = 0) -> None:
        self.table, self.now = table, now
        self._before = table.session
        self._records: list[Record] = []
        self._letters, self._log = dict(table.session.letters), dict(table.session.log)

    def finish(self) -> tuple[Table, tuple[Record, ...]]:
        if (self._letters, self._log) != (self.session.letters, self.session.log):
            self.set_session(letters=self._letters, log=self._log)
        if self.table.over and self.session.alarm is not None:
            self.set_session(closes_ms=None, reminds_ms=None)
        if self.session is not self._before and self.session != self._before:
            self.record(records.SessionChanged(self.session))
        return self.table, tuple(self._records)

    @property
    def session(self) -> SessionState:
        return self.table.session

    @property
    def window(self) -> int:
        return self.table.session.window

    @property
    def now_ms(self) -> int:
        return round(self.now * 1000)

    def counts(self) -> dict[str, tuple[int, int]]:
        """Each reader's last letter and last log line."""
        letters, log = self._letters, self._log
        return {reader: (letters.get(reader, 0), log.get(reader, 0)) for reader in letters | log}

    def hold(self, held: Held | None, numbered: tuple[str, ...] = ()) -> None:
        self.table = evolve(self.table, held=held, numbered=numbered)
        self.record(records.Kept(held, numbered))

    def reissue(self, readers: Iterable[str], least: int = 0) -> None:
        """Makes these readers' clients drop their letters and logs, and get them again."""
        editions = self.session.editions
        later = {reader: max(least, editions.get(reader, 0) + 1) for reader in readers}
        self.set_session(editions=editions | later)

    def record(self, record: Record) -> None:
        self._records.append(record)

    set_session = _setter(SessionState)

    def set_taken(self, seat: UnitId, taken: bool) -> None:
        if taken != (seat in self.session.taken):
            self.set_session(taken=_with(self.session.taken, seat, taken))

    def set_ready(self, seat: UnitId, ready: bool, wait: Wait | None = None) -> None:
        waits = {other: each for other, each in self.session.waits.items() if other != seat}
        waits |= {seat: wait} if wait else {}
        self.set_session(waits=waits, ready=_with(self.session.ready, seat, ready))

    def open_window(self, after: int) -> None:
        """One that goes on from an earlier window, with no pulse between them."""
        window = self.window + 1
        rewinds = (*self.session.rewinds, (window, after))
        self.set_session(window=window, rewinds=rewinds, ready=(), waits={})
        self.table = evolve(self.table, desks={})

    def add_line(self, seat: UnitId, entry: Entry) -> None:
        self._lay(seat, Desk((*self.table.desk(seat).entries, entry), entry.number))
        self.record(records.LineAdded(self.window, seat, entry, self.table.game.world.clock))

    def strike(self, seat: UnitId, number: int) -> None:
        desk = self.table.desk(seat)
        self._lay(seat, evolve(desk, entries=tuple(e for e in desk.entries if e.number != number)))
        self.record(records.Struck(self.window, seat, number))

    def _lay(self, seat: UnitId, desk: Desk) -> None:
        desks = self.table.desks | {seat: desk}
        self.table = evolve(self.table, desks=dict(sorted(desks.items())))

    def log(self, reader: str, text: str, *, digest: bool = False) -> None:
        """At the published game's present time."""
        self.tell(reader, self.table.game.world.clock, Sentence(text), digest=digest)

    def tell(self, reader: str, clock: Time, said: Sentence, *, digest: bool = False) -> None:
        moment = self.table.game.setup.theatre.iso(clock)
        line = LogLine(_next(self._log, reader), moment, said.text, said.at, digest, said.counts)
        self.record(records.Logged(self.window, reader, line))

    def post(self, letter: LetterView, number: int) -> None:
        self.record(
            records.Posted(self.window, number, evolve(letter, id=_next(self._letters, UMPIRE)))
        )

    def speak(self, speaker: str, to: UnitId, text: str) -> None:
        """Words that reach a leader at once, inside the window: a neighbour's, or the umpire's."""
        theatre, world = self.table.game.setup.theatre, self.table.game.world
        unit = world.units.get(speaker)
        unit = world.units[unit.command.figure] if unit and unit.command.figure else unit
        # At the council of war, nobody is anywhere yet.
        council = theatre.council and not world.clock
        hearer = world.units[to]
        sits = council and unit and unit.side == hearer.side and unit.present and hearer.present
        at = unit.at if unit and not sits else None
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

    def deliver(
        self, sender: str, number: int, to: UnitId, clock: Time, answer: str | None = None
    ) -> None:
        arrived, his = self.table.game.setup.theatre.iso(clock), _next(self._letters, to)
        self.record(records.Arrived(self.window, sender, number, his, arrived, answer))


def _with(seats: tuple[UnitId, ...], seat: UnitId, present: bool) -> tuple[UnitId, ...]:
    return tuple(sorted({*seats, seat} if present else set(seats) - {seat}))


def _next(counts: dict[str, int], reader: str) -> int:
    counts[reader] = counts.get(reader, 0) + 1
    return counts[reader]
