"""Reading and writing the rows of one game's file."""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from attrs import evolve, frozen

from kriegsspiel_server.model.events import Event, Rolled
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import Entry
from kriegsspiel_server.rules.dice import published_hash
from kriegsspiel_server.store import checksum, formats, notice_outbox
from kriegsspiel_server.store.database import Database
from kriegsspiel_server.store.notice_outbox import Notice
from kriegsspiel_server.store.record_writer import LIVING, set_fact, write
from kriegsspiel_server.table import records
from kriegsspiel_server.table.records import Address, Kept, Overruling, Record, Reversal
from kriegsspiel_server.table.state import Desk, GameSettings, SessionState, Table
from kriegsspiel_server.world.game import Setup, Snapshot, World
from kriegsspiel_shared.protocol.codec import from_plain, unpack, unpack_plain
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.view import UMPIRE, LetterView, LogLine

T = TypeVar("T")

_LAST_STATE = "SELECT data FROM states WHERE window = ? ORDER BY seq DESC LIMIT 1"
_STATE_AT = "SELECT data FROM states WHERE seq = ?"


def _events(rows: Iterable[tuple[bytes]]) -> list[Event]:
    return [e for (data,) in rows for e in unpack(zlib.decompress(data), tuple[Event, ...])]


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


class GameFile(Database):
    """It implements the table's `Archive`."""

    _gathering = False

    def found(
        self,
        table: Table,
        first: Iterable[Record],
        label: Label,
        source: str,
        attachments: dict[str, bytes],
        codes: dict[str, str],
    ) -> None:
        """Write a new game into an empty file. `codes` gives each seat's code."""
        with self._errors("write"):
            formats.begin(self._db)
            with self._db:
                self._db.executemany("INSERT INTO codes (seat, code) VALUES (?, ?)", codes.items())
                set_fact(self._db, "label", label)
                set_fact(self._db, "origin", self.origin())
                set_fact(self._db, "source", source)
                self._db.executemany(
                    "INSERT INTO facts (name, data) VALUES ('file ' || ?, ?)", attachments.items()
                )
                set_fact(self._db, "terms", table.terms)
                set_fact(self._db, "hash", published_hash(table.terms.secret))
                set_fact(self._db, "setup", table.game.setup)
                checksum.store(self._db)
        self.commit(first)
        self.settle()

    def _decompressed(self, query: str, *values: object) -> bytes:
        return zlib.decompress(self._one(query, *values))

    def _fact(self, name: str, kind: type[T]) -> T:
        with self._errors("read"):
            return unpack(self._one("SELECT data FROM facts WHERE name = ?", name), kind)

    def made_from(self) -> tuple[str, dict[str, bytes]]:
        """The scenario's text, and the files that it named."""
        with self._errors("read"):
            query = "SELECT substr(name, 6), data FROM facts WHERE name LIKE 'file %'"
            return self._fact("source", str), dict(self._db.execute(query))

    def picture(self, name: str | None) -> str | None:
        """One of the scenario's files, in base64."""
        return b64encode(self.made_from()[1][name]).decode() if name else None

    def label(self) -> Label:
        return self._fact("label", Label)

    def outline(self) -> Outline:
        with self._errors("read"):
            data = self._one("SELECT data FROM facts WHERE name = 'sitting'")
            return unpack(data, Outline, strict=False)

    def session(self) -> SessionState:
        return self._fact("sitting", SessionState)

    def codes(self) -> dict[str, str]:
        """Each holder's code."""
        with self._errors("read"):
            return dict(self._db.execute("SELECT seat, code FROM codes"))

    def addresses(self) -> list[Address]:
        with self._errors("read"):
            return notice_outbox.addresses(self._db)

    def notice_due(self) -> float | None:
        with self._errors("read"):
            return notice_outbox.next_due(self._db)

    def take_notices(self, now: float) -> list[Notice]:
        with self._errors("write"), self._db:
            return notice_outbox.take(self._db, now)

    def settle_notice(self, notice: Notice, *, delivered: bool) -> None:
        with self._errors("write"), self._db:
            notice_outbox.settle(self._db, notice, delivered=delivered)

    def recode(self, holder: str, code: str) -> None:
        with self._errors("write"), self._db:
            write(self._db, records.Coded(holder, code))

    def load(self, window: int | None = None) -> Table:
        """The game as it was stored, in today's format. No rule is run again. `window` stands in
        for an open one whose state is lost."""
        self.upgrade()
        session = self.session()
        with self._errors("read"):
            self._db.execute("PRAGMA journal_mode = WAL")
            row = self._db.execute("SELECT data FROM facts WHERE name = 'held'").fetchone()
            kept = unpack(zlib.decompress(row[0]), Kept) if row else Kept(None)
        game = self.state(window or session.window).within(self._fact("setup", Setup))
        desks = self.desks(window or session.window)
        return Table(
            self._fact("terms", GameSettings), game, session, desks, kept.held, kept.numbered
        )

    def state(self, window: int) -> Snapshot:
        with self._errors("read"):
            return unpack(self._decompressed(_LAST_STATE, window), Snapshot)

    def turn(self, window: int) -> tuple[int, bool]:
        """The turn, and whether the game is over. Every format has these keys."""
        with self._errors("read"):
            state = unpack_plain(self._decompressed(_LAST_STATE, window))
            world = from_plain(state, dict[str, Any])["world"]
            return world["turn"], world["verdict"] is not None

    def desks(self, window: int) -> dict[UnitId, Desk]:
        query = (
            "SELECT seat, number, struck, data FROM desks WHERE window = ? ORDER BY seat, number"
        )
        desks: dict[UnitId, Desk] = {}
        with self._errors("read"):
            for seat, number, struck, data in self._db.execute(query, (window,)):
                entries = desks.get(seat, Desk()).entries
                desks[seat] = Desk(entries if struck else (*entries, unpack(data, Entry)), number)
        return desks

    def opening(self, window: int) -> tuple[Event, ...]:
        query = (
            "SELECT events FROM states WHERE window = ?1"
            " AND (continues OR seq = (SELECT min(seq) FROM states WHERE window = ?1)) ORDER BY seq"
        )
        with self._errors("read"):
            return tuple(_events(self._db.execute(query, (window,))))

    def events(self) -> list[Event]:
        """All on the present line of play."""
        with self._errors("read"):
            rows = self._db.execute(f"SELECT events FROM states WHERE {LIVING} ORDER BY seq")
            return _events(rows)

    def leaves(self) -> list[StoredState]:
        """Every stored state, on any line of play, in the order of their making."""
        with self._errors("read"):
            rows = self._db.execute("SELECT seq, window, continues FROM states ORDER BY seq")
            return [StoredState(seq, window, bool(continues)) for seq, window, continues in rows]

    def state_in(self, leaf: StoredState) -> Snapshot:
        with self._errors("read"):
            return unpack(self._decompressed(_STATE_AT, leaf.seq), Snapshot)

    def world_in(self, leaf: StoredState) -> World:
        """Much quicker than the whole state."""
        with self._errors("read"):
            return unpack(self._decompressed(_STATE_AT, leaf.seq), _WorldAlone, strict=False).world

    def events_in(self, leaf: StoredState) -> list[Event]:
        with self._errors("read"):
            return _events(self._db.execute("SELECT events FROM states WHERE seq = ?", (leaf.seq,)))

    def rolls_in(self, leaf: StoredState) -> list[Rolled]:
        """Much quicker than all the events."""
        with self._errors("read"):
            data = self._decompressed("SELECT events FROM states WHERE seq = ?", leaf.seq)
            every = from_plain(unpack_plain(data), list[dict[str, Any]])
            return [from_plain(each, Event) for each in every if each.get("type") == "rolled"]

    def letter_numbers(self) -> dict[int, int]:
        """For each letter's id, its number among its sender's letters."""
        with self._errors("read"):
            return dict(self._db.execute(f"SELECT id, number FROM letters WHERE {LIVING}"))

    def published_hash(self) -> str:
        """The hash of the first secret."""
        return self._fact("hash", str)

    def overrulings(self) -> list[Overruling]:
        with self._errors("read"):
            rows = self._db.execute("SELECT data FROM overrides ORDER BY number").fetchall()
            return [unpack(data, Overruling) for (data,) in rows]

    def reversal(self, number: int) -> Reversal | None:
        with self._errors("read"):
            data = self._one("SELECT reversal FROM overrides WHERE number = ?", number)
            return unpack(zlib.decompress(data), Reversal) if data else None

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
        with self._errors("read"):
            query = "SELECT answer FROM inputs WHERE seat = ? AND id = ?"
            row = self._db.execute(query, (seat, request_id)).fetchone()
            return unpack(row[0], Answer) if row else None

    def characters(self, seat: str, window: int) -> int:
        query = "SELECT total(characters) FROM usage WHERE seat = ? AND window = ?"
        with self._errors("read"):
            return int(self._one(query, seat, window))

    def windows(self) -> list[int]:
        with self._errors("read"):
            rows = self._db.execute("SELECT DISTINCT window FROM states ORDER BY window")
            return [window for (window,) in rows]

    def letters(self, reader: str, after: int, most: int | None) -> list[LetterView]:
        query = (
            "SELECT l.id, arrived, data FROM letters l LEFT JOIN arrivals a ON a.letter = l.id"
            f" AND a.{LIVING} WHERE l.id > :after AND l.{LIVING}"
            " ORDER BY l.id DESC LIMIT :most"
            if reader == UMPIRE
            else "SELECT a.id, arrived, data FROM arrivals a JOIN letters l ON a.letter = l.id"
            f" WHERE a.reader = :reader AND a.id > :after AND a.{LIVING}"
            " ORDER BY a.id DESC LIMIT :most"
        )
        with self._errors("read"):
            rows = self._db.execute(query, {"reader": reader, "after": after, "most": most or -1})
            return [
                evolve(unpack(data, LetterView), id=number, arrived=arrived)
                for number, arrived, data in reversed(rows.fetchall())
            ]

    def log(self, reader: str, after: int, most: int | None) -> list[LogLine]:
        query = (
            f"SELECT data FROM log WHERE reader = ? AND id > ? AND {LIVING}"
            " ORDER BY id DESC LIMIT ?"
        )
        with self._errors("read"):
            rows = self._db.execute(query, (reader, after, most or -1)).fetchall()
            return [unpack(data, LogLine) for (data,) in reversed(rows)]
