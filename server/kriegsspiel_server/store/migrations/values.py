"""Rewriting stored values as plain data."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgpack

from kriegsspiel_shared.protocol.codec import DecodeError, unpack_plain


@contextmanager
def fact(db: sqlite3.Connection, name: str) -> Iterator[dict[str, Any]]:
    """Gives it to be changed, and then stores it."""
    row = db.execute("SELECT data FROM facts WHERE name = ?", (name,)).fetchone()
    value = unpack_plain(row[0]) if row else None
    if not isinstance(value, dict):
        raise DecodeError(f"its {name} cannot be read")
    yield value
    db.execute("UPDATE facts SET data = ? WHERE name = ?", (msgpack.packb(value), name))
