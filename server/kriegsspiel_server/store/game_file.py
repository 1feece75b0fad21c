"""Reading and writing one game's file."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve, frozen

from kriegsspiel_server.knowledge.state import Knowledge
from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.lines import Entry
from kriegsspiel_server.table import records
from kriegsspiel_server.table.records import Record
from kriegsspiel_server.table.state import Desk, Sitting, Table, Terms
from kriegsspiel_server.world.game import Game, Setup, World
from kriegsspiel_shared.codec import DecodeError, pack, unpack
from kriegsspiel_shared.messages import Answer
from kriegsspiel_shared.view import UMPIRE, LetterView, LogLine

FORMAT = 1
_APPLICATION = 0x4B535031
"""'KSP1', by which a game is told from any other SQLite file."""
_BRANCH = 1

T = TypeVar("T")


class StoreError(Exception):
    """The file cannot be read or written. Nothing in it has changed."""


@frozen
class Snapshot:
    world: World
    knowledge: dict[UnitId, Knowledge]


@frozen
class Label:
    """What can be known of a game without loading it."""

    title: str
    created: float
    port: int | None = None
    """Where it was first hosted, and so where its invitations point."""
    solo_seat: str | None = None
    """For a game against the computer, the seat that its player took."""


class GameFile:
    """It implements the table's `Archive`. One thread at a time may use it."""

    def __init__(self, path: Path | None) -> None:
        """With no path, the game is kept in memory."""
        self.name = path.name if path else "memory"
        with self._errors("open"):
            target = f"{path.resolve().as_uri()}?mode=rw" if path else ":memory:"
            self._db = sqlite3.connect(target, uri=True, check_same_thread=False)

    @classmethod
    def open(cls, path: Path) -> "GameFile":
        file = cls(path)
        try:
            file._check_format()
        except StoreError:
            file.close()
            raise
        return file

    def _check_format(self) -> None:
        with self._errors("open"):
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")
            if self._one("PRAGMA application_id") != _APPLICATION:
                raise StoreError(f"{self.name} is not a Kriegsspiel game.")
            if (version := self._one("PRAGMA user_version")) > FORMAT:
                raise StoreError(
                    f"{self.name} is in format {version}, from a newer Kriegsspiel. Upgrade."
                )

    def found(
        self,
        table: Table,
        first: Iterable[Record],
        label: Label,
        source: str,
        codes: dict[str, str],
    ) -> None:
        """Write a new game into an empty file. `codes` gives each seat's code."""
        with self._errors("write"):
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.executescript(files(__package__).joinpath("schema.sql").read_text("utf-8"))
            self._db.execute(f"PRAGMA application_id = {_APPLICATION}")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
            with self._db:
                self._db.executemany("INSERT INTO codes (seat, code) VALUES (?, ?)", codes.items())
                self._set("label", label)
                self._set("source", source)
                self._set("terms", table.terms)
                self._set("setup", table.game.setup)
        self.commit(first)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _errors(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, DecodeError, zlib.error) as error:
            raise StoreError(f"Cannot {doing} {self.name}: {error}.") from error

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        if row is None:
            raise sqlite3.DatabaseError("part of the game is missing")
        return row[0]

    def _set(self, name: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, pack(value)))

    def _fact(self, name: str, kind: type[T]) -> T:
        with self._errors("read"):
            return unpack(self._one("SELECT data FROM facts WHERE name = ?", name), kind)

    def label(self) -> Label:
        return self._fact("label", Label)

    def codes(self) -> dict[str, str]:
        """Each seat's code."""
        with self._errors("read"):
            return dict(self._db.execute("SELECT seat, code FROM codes"))

    def load(self) -> Table:
        """The game as it was stored. No rule is run again."""
        sitting = self._fact("sitting", Sitting)
        with self._errors("read"):
            data = self._one("SELECT data FROM states ORDER BY seq DESC LIMIT 1")
            state = unpack(zlib.decompress(data), Snapshot)
            desks: dict[UnitId, Desk] = {}
            for seat, number, struck, data in self._db.execute(
                "SELECT seat, number, struck, data FROM desks WHERE branch = ? AND window = ?"
                " ORDER BY seat, number",
                (_BRANCH, sitting.window),
            ):
                entries = desks.get(seat, Desk()).entries
                desks[seat] = Desk(entries if struck else (*entries, unpack(data, Entry)), number)
        game = Game(self._fact("setup", Setup), state.world, state.knowledge)
        return Table(self._fact("terms", Terms), game, sitting, desks)

    def events(self) -> list[Event]:
        with self._errors("read"):
            rows = self._db.execute("SELECT events FROM states ORDER BY seq").fetchall()
            return [e for (data,) in rows for e in unpack(zlib.decompress(data), tuple[Event, ...])]

    def commit(self, written: Iterable[Record]) -> None:
        """All of them are on disk when this returns, or none."""
        with self._errors("write"), self._db:
            for record in written:
                self._write(record)

    def _write(self, record: Record) -> None:
        def run(query: str, *values: object) -> None:
            self._db.execute(query, (_BRANCH, *values))

        match record:
            case records.Asked(seat, request, answer, now):
                run(
                    "INSERT INTO inputs VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                    *(seat, request.id, now, pack(request), pack(answer)),
                )
            case records.Sat(sitting):
                self._set("sitting", sitting)
            case records.Penned(window, seat, entry):
                run(
                    "INSERT INTO desks VALUES (?, ?, ?, ?, 0, ?)",
                    *(window, seat, entry.number, pack(entry)),
                )
            case records.Struck(window, seat, number):
                run(
                    "UPDATE desks SET struck = 1"
                    " WHERE branch = ? AND window = ? AND seat = ? AND number = ?",
                    *(window, seat, number),
                )
            case records.Ruled(window, game, events):
                state = pack(Snapshot(game.world, game.knowledge))
                run(
                    "INSERT INTO states VALUES (NULL, ?, ?, ?, ?)",
                    window,
                    zlib.compress(pack(events, tuple[Event, ...]), 1),
                    zlib.compress(state, 1),
                )
            case records.Posted(window, number, letter):
                run(
                    "INSERT INTO letters (branch, id, window, sender, number, reader, data)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    *(letter.id, window, letter.sender, number, letter.to, pack(letter)),
                )
            case records.Arrived(window, sender, number, reader_id, arrived):
                run(
                    "INSERT INTO arrivals (branch, id, window, arrived, reader, letter)"
                    " SELECT ?, ?, ?, ?, reader, id FROM letters"
                    " WHERE branch = ? AND sender = ? AND number = ?",
                    *(reader_id, window, arrived, _BRANCH, sender, number),
                )
            case records.Logged(window, reader, line):
                run(
                    "INSERT INTO log (branch, reader, id, window, data) VALUES (?, ?, ?, ?, ?)",
                    *(reader, line.id, window, pack(line)),
                )

    def answer(self, seat: str, request_id: str) -> Answer | None:
        with self._errors("read"):
            query = "SELECT answer FROM inputs WHERE seat = ? AND id = ?"
            row = self._db.execute(query, (seat, request_id)).fetchone()
            return unpack(row[0], Answer) if row else None

    def letters(self, reader: str, after: int, most: int | None) -> list[LetterView]:
        query = (
            "SELECT l.id, arrived, data FROM letters l LEFT JOIN arrivals a ON a.letter = l.id"
            " WHERE l.id > :after ORDER BY l.id DESC LIMIT :most"
            if reader == UMPIRE
            else "SELECT a.id, arrived, data FROM arrivals a JOIN letters l ON a.letter = l.id"
            " WHERE a.reader = :reader AND a.id > :after ORDER BY a.id DESC LIMIT :most"
        )
        with self._errors("read"):
            rows = self._db.execute(query, {"reader": reader, "after": after, "most": most or -1})
            return [
                evolve(unpack(data, LetterView), id=number, arrived=arrived)
                for number, arrived, data in reversed(rows.fetchall())
            ]

    def log(self, reader: str, after: int, most: int | None) -> list[LogLine]:
        query = "SELECT data FROM log WHERE reader = ? AND id > ? ORDER BY id DESC LIMIT ?"
        with self._errors("read"):
            rows = self._db.execute(query, (reader, after, most or -1)).fetchall()
            return [unpack(data, LogLine) for (data,) in reversed(rows)]
