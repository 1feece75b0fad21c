"""The finishing time can change, a seat's inputs are limited, and an address says who gave it."""

import sqlite3

from kriegsspiel_server.store.migrations.values import fact

_STATEMENTS = (
    "CREATE TABLE usage (seat TEXT PRIMARY KEY, window INTEGER NOT NULL,"
    " characters INTEGER NOT NULL) WITHOUT ROWID",
    "ALTER TABLE addresses ADD COLUMN by_host INTEGER NOT NULL DEFAULT 0",
    # An address from the umpire came in one of his lines.
    "UPDATE addresses SET by_host = NOT EXISTS (SELECT 1 FROM inputs"
    " WHERE seat = 'umpire' AND instr(request, CAST(url AS BLOB)))",
)


def migrate(db: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
    with fact(db, "terms") as terms, fact(db, "sitting") as session:
        session["finish_ms"] = terms.get("finish_ms")
        terms.pop("deadline_seconds", None)
        session.pop("allowed_ms", None)
    with fact(db, "setup") as setup:
        del setup["theatre"]["rules"]["succession"]["killed_up_to"]
