"""A game's file as a whole: opening it, copying it and upgrading it."""

import sqlite3
import zlib
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any, Self, TypeVar

from attrs import evolve, frozen

from kriegsspiel_server.store import formats, migrations
from kriegsspiel_server.store.file_names import drafted, unused
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.record_writer import set_fact
from kriegsspiel_shared.protocol.codec import unpack

T = TypeVar("T")


@frozen
class Origin:
    """It tells a game's own file from a copy."""

    name: str
    """The game's own file has this, without its suffix."""
    backup: bool = False


class Database:
    """One thread at a time may use it."""

    def __init__(self, path: Path | None) -> None:
        """With no path, the game is kept in memory."""
        self.path, self.name = path, path.name if path else "memory"
        with self._errors("open"):
            self._db = formats.connect(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        file = cls(path)
        try:
            with file._errors("open"):
                formats.check(file._db, file.name)
        except StoreError:
            file.close()
            raise
        return file

    def settle(self) -> None:
        """Writes the log into the file, so that it can be moved. Closing would hide a failure."""
        with self._errors("write"):
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def copy_to(self, target: Path) -> None:
        """A backup: the game as it is at one instant, even while another process plays it."""
        origin = evolve(self.origin(), backup=True)
        with (
            formats.store_errors("write", target),
            drafted(target) as draft,
            self._errors("copy"),
            closing(sqlite3.connect(draft)) as copy,
        ):
            self._db.backup(copy)
            # With a log, it could not be read in a folder that cannot be written.
            copy.execute("PRAGMA journal_mode = DELETE")
            with copy:
                set_fact(copy, "origin", origin)

    def version(self) -> int:
        """It changes when another process writes to the file."""
        return int(self._one("PRAGMA data_version"))

    def close(self) -> None:
        self._db.close()

    def _errors(self, doing: str) -> AbstractContextManager[None]:
        return formats.store_errors(doing, self.name)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._errors("read"):
            return self._db.execute(query, values).fetchall()

    def _one(self, query: str, *values: object) -> Any:
        if not (rows := self._rows(query, *values)):
            raise StoreError(f"Cannot read {self.name}: part of the game is missing.")
        return rows[0][0]

    def _decode(
        self, data: bytes, kind: type[T], *, zipped: bool = False, strict: bool = True
    ) -> T:
        with self._errors("read"):
            return unpack(zlib.decompress(data) if zipped else data, kind, strict=strict)

    def origin(self) -> Origin:
        """A file that has not been upgraded is taken to be the game's own."""
        rows = self._rows("SELECT data FROM facts WHERE name = 'origin'")
        return self._decode(rows[0][0], Origin) if rows else Origin(self.name.partition(".")[0])

    def set_origin(self, origin: Origin) -> None:
        with self._errors("write"), self._db:
            set_fact(self._db, "origin", origin)

    def progress(self) -> tuple[bool, int]:
        """Whether it has been played since it was copied, and how many inputs it has had."""
        played = self._one("PRAGMA journal_mode") == "wal"
        return played, self._one("SELECT coalesce(max(seq), 0) FROM inputs")

    def is_up_to_date(self) -> bool:
        with self._errors("read"):
            return formats.stored_format(self._db) == migrations.FORMAT

    def upgrade(self, *, keep_a_copy: bool = True) -> None:
        """The caller must hold the game's lock, unless this is a scratch copy."""
        if self.is_up_to_date():
            return
        with self._errors("upgrade"):
            if self.path and keep_a_copy:
                stem = f"{self.path.stem}.format-{formats.stored_format(self._db)}"
                self.copy_to(unused(self.path.parent, stem, ".backup"))
            migrations.migrate(self._db)
        self.set_origin(self.origin())
