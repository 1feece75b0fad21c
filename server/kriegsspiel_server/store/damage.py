"""Finding the parts of a game file that cannot be read, and doing without them."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from attrs import frozen

from kriegsspiel_server.model.player_lines import Entry
from kriegsspiel_server.store import checksum, formats
from kriegsspiel_server.store.formats import DamageError, StoreError
from kriegsspiel_server.table.records import Overruling
from kriegsspiel_shared.protocol.codec import DecodeError, pack, unpack
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import UMPIRE, LetterView, LogLine


@frozen
class _Column:
    table: str
    name: str
    noun: str
    read: Callable[[bytes], object] = zlib.decompress
    """Compressed data has a checksum, so it need not be decoded too."""
    where: str = "1"
    replacement: bytes | None = None
    """For a damaged value. With None its row is deleted."""

    def damaged(self, db: sqlite3.Connection) -> Iterator[bytes]:
        for (data,) in db.execute(f"SELECT {self.name} FROM {self.table} WHERE {self.where}"):
            try:
                self.read(data)
            except (DecodeError, zlib.error, TypeError):
                yield data


_STATES = _Column("states", "data", "stored state")
_LOST_OVERRIDE = Overruling(0, 0, UMPIRE, 0, "1970-01-01T00:00:00", "?", "Its record is lost.")
_OTHERS = (
    _Column("states", "events", "pulse's record", replacement=zlib.compress(pack([]))),
    _Column("facts", "data", "held pulse", where="name = 'held'"),
    _Column("overrides", "reversal", "undo record", where="length(reversal)", replacement=b""),
    _Column(
        "overrides",
        "data",
        "override",
        partial(unpack, kind=Overruling),
        replacement=pack(_LOST_OVERRIDE),
    ),
    _Column("desks", "data", "written line", partial(unpack, kind=Entry)),
    _Column("letters", "data", "letter", partial(unpack, kind=LetterView)),
    _Column("log", "data", "log line", partial(unpack, kind=LogLine)),
    _Column("inputs", "answer", "answer", partial(unpack, kind=Answer), where="length(answer)"),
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
            found = list(column.damaged(db))
            which = f"WHERE {column.where} AND {column.name} IS :data"
            query = f"UPDATE {column.table} SET {column.name} = :new {which}"
            if column.replacement is None:
                query = f"DELETE FROM {column.table} {which}"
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
