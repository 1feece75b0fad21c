"""A checksum of the facts that never change, such as the map and the rules. Without it a changed
byte there would read as another map."""

import sqlite3
import zlib

_UNCHANGING = (
    "SELECT CAST(data AS BLOB) FROM facts"
    " WHERE name IN ('label', 'source', 'terms', 'hash', 'setup') OR name LIKE 'file %'"
    " ORDER BY name"
)


def _computed(db: sqlite3.Connection) -> bytes:
    value = 0
    for (data,) in db.execute(_UNCHANGING):
        value = zlib.crc32(data, value)
    return value.to_bytes(4)


def store(db: sqlite3.Connection) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES ('checksum', ?)", (_computed(db),))


def matches(db: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM facts WHERE name = 'checksum' AND data = ?"
    return db.execute(query, (_computed(db),)).fetchone() is not None
