"""Bringing an older game file up to date, one format at a time.

A migration works on plain maps and lists, never on today's classes, so it stays right as they
change.
"""

import sqlite3

from kriegsspiel_server.store import checksum
from kriegsspiel_server.store.migrations import to_format_5
from kriegsspiel_shared.protocol.codec import DecodeError

_STEPS = {5: to_format_5.migrate}
OLDEST, FORMAT = min(_STEPS) - 1, max(_STEPS)


def migrate(db: sqlite3.Connection) -> None:
    """All the steps are one transaction."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        stored = db.execute("PRAGMA user_version").fetchone()[0]
        for step in range(stored + 1, FORMAT + 1):
            try:
                _STEPS[step](db)
            except (KeyError, TypeError) as error:
                raise DecodeError("a stored value lacks one of its parts") from error
            db.execute(f"PRAGMA user_version = {step}")
        checksum.store(db)
