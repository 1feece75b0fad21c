"""Finding the parts of a game file that cannot be read, and doing without them."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from attrs import frozen

from kriegsspiel_server.model.player_lines import Entry
from kriegsspiel_server.store import checksum, formats
from kriegsspiel_server.store.formats import DamageError, StoreError
from kriegsspiel_server.store.migrations.values import Stored
from kriegsspiel_server.table.records import Overruling
from kriegsspiel_shared.protocol.codec import DecodeError, pack, unpack
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import UMPIRE, LetterView, LogLine


@frozen
class _Column:
    stored: Stored
    noun: str
    kind: type = object
    """Compressed data has a checksum, so it need not be decoded too."""
    replacement: bytes | None = None
    """For a damaged value. With None its row is deleted."""

    def damaged(self, db: sqlite3.Connection) -> Iterator[bytes]:
        table, column, rows, compressed = self.stored.value
        for (data,) in db.execute(f"SELECT {column} FROM {table} WHERE {rows}"):
            try:
                zlib.decompress(data) if compressed else unpack(data, self.kind)
            except (DecodeError, zlib.error, TypeError):
                yield data


_STATES = _Column(Stored.STATES, "stored state")
_LOST_OVERRIDE = Overruling(0, 0, UMPIRE, 0, "1970-01-01T00:00:00", "?", "Its record is lost.")
_OTHERS = (
    _Column(Stored.EVENTS, "pulse's record", replacement=zlib.compress(pack([]))),
    _Column(Stored.HELD, "held pulse"),
    _Column(Stored.REVERSALS, "undo record", replacement=b""),
    _Column(Stored.OVERRULINGS, "override", Overruling, pack(_LOST_OVERRIDE)),
    _Column(Stored.DESKS, "written line", Entry),
    _Column(Stored.LETTERS, "letter", LetterView),
    _Column(Stored.LOG, "log line", LogLine),
    _Column(Stored.ANSWERS, "answer", Answer),
)


def check(path: Path) -> None:
    """Reads every row of a file in today's format. Raises StoreError."""
    with formats.store_errors("read", path.name), closing(formats.connect(path)) as db:
        if (found := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise DamageError(path.name, " ".join(found.split()[:30]))
        if not checksum.matches(db):
            raise DamageError(path.name, "its scenario is not as it was stored")
        for column in (_STATES, *_OTHERS):
            if list(column.damaged(db)):
                raise DamageError(path.name, f"one {column.noun} cannot be read")


def remove(path: Path, line_of_play: list[int]) -> tuple[int, list[str]]:
    """Gives the latest window whose state is whole, and what has been lost."""
    with formats.store_errors("repair", path.name), closing(formats.connect(path)) as db, db:
        db.execute("REINDEX")
        window, lost = _remove_states(db, line_of_play, path.name)
        for column in _OTHERS:
            table, name, rows, _ = column.stored.value
            found, which = list(column.damaged(db)), f"WHERE {rows} AND {name} IS :data"
            query = f"UPDATE {table} SET {name} = :new {which}"
            if column.replacement is None:
                query = f"DELETE FROM {table} {which}"
            db.executemany(query, [{"data": data, "new": column.replacement} for data in found])
            if found:
                lost.append(counted(len(found), column.noun))
        if not checksum.matches(db):
            checksum.store(db)
            lost.append("a few bytes of its scenario")
        return window, lost


def _remove_states(db: sqlite3.Connection, line: list[int], name: str) -> tuple[int, list[str]]:
    """The newest are deleted, back to a whole one. An older one gives way to the whole one
    nearest to it, since the debrief needs a state for each pulse."""
    query = "SELECT seq FROM states WHERE data IS ?"
    damaged = {seq for data in list(_STATES.damaged(db)) for (seq,) in db.execute(query, (data,))}
    living = set(line)
    rows = db.execute("SELECT seq, window FROM states ORDER BY seq").fetchall()
    whole = {seq: window for seq, window in rows if seq not in damaged and window in living}
    if not whole:
        raise StoreError(f"{name} has no state left that can be read. Restore a backup.")
    for seq in damaged:
        if seq > max(whole):
            db.execute("DELETE FROM states WHERE seq = ?", (seq,))
        else:
            nearest = max((each for each in whole if each < seq), default=min(whole))
            copying = "UPDATE states SET data = (SELECT data FROM states WHERE seq = ?)"
            db.execute(f"{copying} WHERE seq = ?", (nearest, seq))
    return whole[max(whole)], [counted(len(damaged), _STATES.noun)] if damaged else []
