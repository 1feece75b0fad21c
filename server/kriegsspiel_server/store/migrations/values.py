"""Rewriting any stored value as plain data, one row at a time."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any

import msgpack

from kriegsspiel_shared.protocol.codec import DecodeError, unpack_plain

Change = Callable[[Any], object]
"""It changes a map or a list in place."""


class Stored(Enum):
    """Where each sort of value is: its table, column and rows, and whether it is compressed."""

    STATES = "states", "data", "true", True
    EVENTS = "states", "events", "true", True
    HELD = "facts", "data", "name = 'held'", True
    REVERSALS = "overrides", "reversal", "length(reversal)", True
    OVERRULINGS = "overrides", "data", "true", False
    DESKS = "desks", "data", "true", False
    LETTERS = "letters", "data", "true", False
    LOG = "log", "data", "true", False
    REQUESTS = "inputs", "request", "true", False
    ANSWERS = "inputs", "answer", "length(answer)", False


def rewrite(db: sqlite3.Connection, stored: Stored, change: Change) -> None:
    """A damaged row is left as it is, so that the rest of the game can still be repaired."""
    table, column, rows, compressed = stored.value

    def changed(data: bytes) -> bytes:
        try:
            value = unpack_plain(zlib.decompress(data) if compressed else data)
        except (zlib.error, DecodeError):
            return data
        change(value)
        packed: bytes = msgpack.packb(value)
        return zlib.compress(packed, 1) if compressed else packed

    db.create_function("changed", 1, changed)
    db.execute(f"UPDATE {table} SET {column} = changed(CAST({column} AS BLOB)) WHERE {rows}")


def rewrite_snapshots(db: sqlite3.Connection, change: Change) -> None:
    """Every state of the game: those published, those held, and those in the records for undo."""

    def in_held(holder: dict[str, Any]) -> None:
        if held := holder["held"]:
            for pulse in (*held["earlier"], held):
                change(pulse["state"])

    def in_reversal(reversal: dict[str, Any]) -> None:
        for standing in (reversal["before"], reversal["after"]):
            change(standing["published"])
            in_held(standing)

    rewrite(db, Stored.STATES, change)
    rewrite(db, Stored.HELD, in_held)
    rewrite(db, Stored.REVERSALS, in_reversal)


@contextmanager
def fact(db: sqlite3.Connection, name: str) -> Iterator[dict[str, Any]]:
    """A fact such as the set-up or the terms. It is stored again once it has been changed."""
    row = db.execute("SELECT data FROM facts WHERE name = ?", (name,)).fetchone()
    value = unpack_plain(row[0]) if row else None
    if not isinstance(value, dict):
        raise DecodeError(f"its {name} cannot be read")
    yield value
    db.execute("UPDATE facts SET data = ? WHERE name = ?", (msgpack.packb(value), name))
