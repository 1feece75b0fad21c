"""Reading and writing the rows of one game's file."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from attrs import evolve, frozen

from kriegsspiel_server.model.events import Event, Rolled
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import Entry
from kriegsspiel_server.rules.dice import published_hash
from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_server.store import checksum, formats
from kriegsspiel_server.store.notice_outbox import NoticeOutbox
from kriegsspiel_server.store.record_writer import LIVING, set_fact, write
from kriegsspiel_server.table.records import (
    Kept,
    LineAdded,
    Overruling,
    Record,
    Referred,
    Reversal,
    Settlement,
)
from kriegsspiel_server.table.state import Desk, GameSettings, SessionState, Table
from kriegsspiel_server.world.game import Setup, Snapshot, World
from kriegsspiel_shared.protocol.codec import from_plain
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.view import UMPIRE, LetterView, LogLine

T = TypeVar("T")


@frozen
class Label:
    """What can be known of a game without loading it."""

    title: str
    created: float
    port: int | None = None
    """Where it was first hosted, and so where its invitations point."""
    solo_seat: str | None = None
    """For a game against the computer, the seat that its player took."""


@frozen
class Outline:
    """Enough of the session state to list a game. Every format has these keys."""

    window: int
    paused: bool
    closes_ms: int | None
    reminds_ms: int | None
    timed_ms: int


@frozen
class StoredState:
    """One stored state, with the events that led to it."""

    seq: int
    window: int
    continues: bool


@frozen
class _WorldAlone:
    world: World


class GameFile(NoticeOutbox):
    """It implements the table's `Archive`."""

    _gathering = False

    def found(self, scenario: Scenario, table: Table, label: Label, start: list[Record]) -> None:
        """Write a new game into an empty file."""
        with self._errors("write"):
            formats.begin(self._db)
            with self._db:
                set_fact(self._db, "label", label)
                set_fact(self._db, "origin", self.origin())
                set_fact(self._db, "source", scenario.source)
                files = "INSERT INTO facts (name, data) VALUES ('file ' || ?, ?)"
                self._db.executemany(files, scenario.attachments.items())
                set_fact(self._db, "terms", table.terms)
                set_fact(self._db, "hash", published_hash(table.terms.secret))
                set_fact(self._db, "setup", table.game.setup)
                checksum.store(self._db)
        self.commit(start)
        self.settle()

    def _fact(self, name: str, kind: type[T], *, strict: bool = True) -> T:
        data = self._one("SELECT data FROM facts WHERE name = ?", name)
        return self._decode(data, kind, strict=strict)

    def _last_state(self, kind: type[T], column: str, value: int, *, strict: bool = True) -> T:
        query = f"SELECT data FROM states WHERE {column} = ? ORDER BY seq DESC LIMIT 1"
        return self._decode(self._one(query, value), kind, zipped=True, strict=strict)

    def _events(self, where: str, *values: object) -> list[Event]:
        rows = self._rows(f"SELECT events FROM states WHERE {where} ORDER BY seq", *values)
        return [e for (data,) in rows for e in self._decode(data, tuple[Event, ...], zipped=True)]

    def made_from(self) -> tuple[str, dict[str, bytes]]:
        """The scenario's text, and the files that it named."""
        rows = self._rows("SELECT substr(name, 6), data FROM facts WHERE name LIKE 'file %'")
        return self._fact("source", str), dict(rows)

    def picture(self, name: str | None) -> str | None:
        """One of the scenario's files, in base64."""
        return b64encode(self.made_from()[1][name]).decode() if name else None

    def label(self) -> Label:
        return self._fact("label", Label)

    def outline(self) -> Outline:
        return self._fact("sitting", Outline, strict=False)

    def session(self) -> SessionState:
        return self._fact("sitting", SessionState)

    def codes(self) -> dict[str, str]:
        """Each holder's code."""
        return dict(self._rows("SELECT seat, code FROM codes"))

    def load(self, window: int | None = None) -> Table:
        """The game as it was stored, in today's format. No rule is run again. `window` stands in
        for an open one whose state is lost."""
        self.upgrade()
        session = self.session()
        self._rows("PRAGMA journal_mode = WAL")
        rows = self._rows("SELECT data FROM facts WHERE name = 'held'")
        kept = self._decode(rows[0][0], Kept, zipped=True) if rows else Kept(None)
        game = self.state(window or session.window).within(self._fact("setup", Setup))
        desks, terms = self.desks(window or session.window), self._fact("terms", GameSettings)
        return Table(terms, game, session, desks, kept.held, kept.numbered)

    def state(self, window: int) -> Snapshot:
        return self._last_state(Snapshot, "window", window)

    def turn(self, window: int) -> tuple[int, bool]:
        """The turn, and whether the game is over. Every format has these keys."""
        world = self._last_state(dict[str, Any], "window", window)["world"]
        return world["turn"], world["verdict"] is not None

    def desks(self, window: int) -> dict[UnitId, Desk]:
        query = "SELECT seat, number, struck, data FROM desks WHERE window = ? ORDER BY 1, 2"
        desks: dict[UnitId, Desk] = {}
        for seat, number, struck, data in self._rows(query, window):
            entries = desks.get(seat, Desk()).entries
            desks[seat] = Desk(entries if struck else (*entries, self._decode(data, Entry)), number)
        return desks

    def written(self, seat: UnitId) -> list[LineAdded]:
        query = "SELECT window, data, clock FROM desks WHERE seat = ? AND NOT struck"
        rows = self._rows(f"{query} ORDER BY window, number", seat)
        return [LineAdded(at, seat, self._decode(data, Entry), clock) for at, data, clock in rows]

    def referred(self, seat: UnitId | None = None) -> list[Referred]:
        query = "SELECT * FROM referred WHERE coalesce(?, seat) = seat ORDER BY number"
        found = (Referred(*row) for row in self._rows(query, seat))
        return [
            evolve(x, settlement=Settlement(x.settlement)) if x.settlement else x for x in found
        ]

    def opening(self, window: int) -> tuple[Event, ...]:
        first = "(SELECT min(seq) FROM states WHERE window = ?1)"
        return tuple(self._events(f"window = ?1 AND (continues OR seq = {first})", window))

    def events(self) -> list[Event]:
        """All on the present line of play."""
        return self._events(LIVING)

    def leaves(self) -> list[StoredState]:
        """Every stored state, on any line of play, in the order of their making."""
        rows = self._rows("SELECT seq, window, continues FROM states ORDER BY seq")
        return [StoredState(seq, window, bool(continues)) for seq, window, continues in rows]

    def state_in(self, leaf: StoredState) -> Snapshot:
        return self._last_state(Snapshot, "seq", leaf.seq)

    def world_in(self, leaf: StoredState) -> World:
        """Much quicker than the whole state."""
        return self._last_state(_WorldAlone, "seq", leaf.seq, strict=False).world

    def events_in(self, leaf: StoredState) -> list[Event]:
        return self._events("seq = ?", leaf.seq)

    def rolls_in(self, leaf: StoredState) -> list[Rolled]:
        """Much quicker than all the events."""
        data = self._one("SELECT events FROM states WHERE seq = ?", leaf.seq)
        every = self._decode(data, list[dict[str, Any]], zipped=True)
        with self._errors("read"):
            return [from_plain(each, Event) for each in every if each.get("type") == "rolled"]

    def letter_numbers(self) -> dict[int, int]:
        """For each letter's id, its number among its sender's letters."""
        return dict(self._rows(f"SELECT id, number FROM letters WHERE {LIVING}"))

    def published_hash(self) -> str:
        """The hash of the first secret."""
        return self._fact("hash", str)

    def overrulings(self) -> list[Overruling]:
        rows = self._rows("SELECT data FROM overrides ORDER BY number")
        return [self._decode(data, Overruling) for (data,) in rows]

    def reversal(self, number: int) -> Reversal | None:
        data = self._one("SELECT reversal FROM overrides WHERE number = ?", number)
        return self._decode(data, Reversal, zipped=True) if data else None

    def commit(self, written: Iterable[Record]) -> None:
        """All of them are on disk when this returns, or none."""
        with self._errors("write"), nullcontext() if self._gathering else self._db:
            for record in written:
                write(self._db, record)

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """What is committed inside reaches the disk at the end, and none of it if any fails."""
        self._gathering = True
        try:
            with self._errors("write"), self._db:
                yield
        finally:
            self._gathering = False

    def answer(self, seat: str, request_id: str) -> Answer | None:
        rows = self._rows("SELECT answer FROM inputs WHERE seat = ? AND id = ?", seat, request_id)
        return self._decode(rows[0][0], Answer) if rows else None

    def characters(self, seat: str, window: int) -> int:
        query = "SELECT total(characters) FROM usage WHERE seat = ? AND window = ?"
        return int(self._one(query, seat, window))

    def windows(self) -> list[int]:
        return sorted(window for (window,) in self._rows("SELECT DISTINCT window FROM states"))

    def letters(self, reader: str, after: int, most: int | None) -> list[LetterView]:
        query = (
            "SELECT l.id, arrived, NULL, data FROM letters l LEFT JOIN arrivals a ON letter = l.id"
            f" AND a.{LIVING} WHERE l.id > ?2 AND l.{LIVING} ORDER BY l.id DESC LIMIT ?3"
            if reader == UMPIRE
            else "SELECT a.id, arrived, answer, data FROM arrivals a"
            " JOIN letters l ON a.letter = l.id"
            f" WHERE a.reader = ?1 AND a.id > ?2 AND a.{LIVING} ORDER BY a.id DESC LIMIT ?3"
        )
        found = []
        for number, arrived, answer, data in reversed(self._rows(query, reader, after, most or -1)):
            letter = self._decode(data, LetterView)
            line = answer or letter.suggestion
            found.append(evolve(letter, id=number, arrived=arrived, suggestion=line))
        return found

    def log(self, reader: str, after: int, most: int | None) -> list[LogLine]:
        query = f"SELECT data FROM log WHERE reader = ? AND id > ? AND {LIVING} ORDER BY id DESC"
        rows = self._rows(f"{query} LIMIT ?", reader, after, most or -1)
        return [self._decode(data, LogLine) for (data,) in reversed(rows)]
