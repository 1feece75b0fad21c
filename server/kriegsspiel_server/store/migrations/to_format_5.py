"""The finishing time can change, a seat's inputs are limited, an address says who gave it, a
unit is stored in parts, a skirmish's log has its counts as data, and a letter can arrive with a
line that answers it."""

import re
import sqlite3
from typing import Any

from kriegsspiel_server.store.migrations.values import Stored, fact, rewrite, rewrite_snapshots

_STATEMENTS = (
    "CREATE TABLE usage (seat TEXT PRIMARY KEY, window INTEGER NOT NULL,"
    " characters INTEGER NOT NULL) WITHOUT ROWID",
    "ALTER TABLE addresses ADD COLUMN by_host INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE arrivals ADD COLUMN answer TEXT",
    # An address from the umpire came in one of his lines.
    "UPDATE addresses SET by_host = NOT EXISTS (SELECT 1 FROM inputs"
    " WHERE seat = 'umpire' AND instr(request, CAST(url AS BLOB)))",
)
_COUNT = re.compile(r"\((\d{1,2})\) ")
_PARTS = {
    "troops": "full_guns fatigue garrison hurt taken",
    "march": "waypoints banked filed snag",
    "command": "commands rating temper inbox successors predecessors takes_over figure",
    "man": "wounds armour feat dared awake carrying radio_dead",
}


def migrate(db: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
    with fact(db, "terms") as terms, fact(db, "sitting") as session:
        session["finish_ms"] = terms.get("finish_ms")
        terms.pop("deadline_seconds", None)
        session.pop("allowed_ms", None)
    with fact(db, "setup") as setup:
        rules = setup["theatre"]["rules"]
        del rules["succession"]["killed_up_to"]

    def split_units(snapshot: dict[str, Any]) -> None:
        for unit in snapshot["world"]["units"].values():
            for part, keys in _PARTS.items():
                unit[part] = {key: unit.pop(key) for key in keys.split()}
            wear = unit.pop("wear")
            unit["campaign"] = wear if rules["campaign"] else None

    rewrite_snapshots(db, split_units)
    if rules["persons"]:
        rewrite(db, Stored.LOG, _add_counts)


def _add_counts(line: dict[str, Any]) -> None:
    if _COUNT.match(line["text"]) and not line["digest"]:
        parts = _COUNT.split(line["text"])[1:]
        line["counts"] = list(zip(map(int, parts[::2]), map(str.strip, parts[1::2]), strict=True))
