"""The finishing time can change, a seat's inputs are limited, an address says who gave it, a
unit is stored in parts, a skirmish's log has its counts as data, a letter can arrive with a
line that answers it, a line on a desk has its time, and what was put before the umpire is kept."""

import re
import sqlite3
import zlib
from contextlib import suppress
from typing import Any

from kriegsspiel_server.store.migrations.values import Stored, fact, rewrite, rewrite_snapshots
from kriegsspiel_shared.protocol.codec import DecodeError, unpack_plain

_STATEMENTS = (
    "CREATE TABLE usage (seat TEXT PRIMARY KEY, window INTEGER NOT NULL,"
    " characters INTEGER NOT NULL) WITHOUT ROWID",
    "ALTER TABLE addresses ADD COLUMN by_host INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE arrivals ADD COLUMN answer TEXT",
    "ALTER TABLE desks ADD COLUMN clock INTEGER NOT NULL DEFAULT 0",
    "CREATE TABLE referred (number INTEGER PRIMARY KEY, seat TEXT NOT NULL,"
    " window INTEGER NOT NULL, clock INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL,"
    " settlement TEXT, settled INTEGER)",
    # An address from the umpire came in one of his lines.
    "UPDATE addresses SET by_host = NOT EXISTS (SELECT 1 FROM inputs"
    " WHERE seat = 'umpire' AND instr(request, CAST(url AS BLOB)))",
)
_COUNT = re.compile(r"\((\d{1,2})\) ")
_QUESTION = re.compile(
    r"\s*(?:(?:ask|write)\s+(?:to\s+)?(?:the\s+)?)?umpire\s*:\s?(.*)", re.I | re.DOTALL
)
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
    for (window,) in db.execute("SELECT DISTINCT window FROM desks").fetchall():
        db.execute("UPDATE desks SET clock = ? WHERE window = ?", (_clock(db, window), window))
    _keep_questions(db, session)


def _clock(db: sqlite3.Connection, window: int) -> int:
    """A damaged state gives 0, so that the rest of the game can still be repaired."""
    query = "SELECT data FROM states WHERE window = ? ORDER BY seq DESC LIMIT 1"
    for (data,) in db.execute(query, (window,)).fetchall():
        with suppress(zlib.error, DecodeError):
            state: Any = unpack_plain(zlib.decompress(data))
            return int(state["world"]["clock"])
    return 0


def _keep_questions(db: sqlite3.Connection, session: dict[str, Any]) -> None:
    """Those that have left the queue are found among the players' lines. Their numbers in it were
    not kept, so they are numbered below zero, and nor was what became of them."""
    asked = []
    query = "SELECT seat, request, answer FROM inputs WHERE kind = 'line' ORDER BY seq"
    for seat, *frames in db.execute(query).fetchall():
        with suppress(DecodeError):
            pair: list[Any] = [unpack_plain(each) for each in frames]
            request, answer = pair
            if answer["ok"] and (found := _QUESTION.fullmatch(request["line"])):
                asked.append((seat, request["window"], "question", found[1]))
    rows = dict(enumerate(asked, start=-len(asked)))
    for item in (each for each in session["queue"] if each["kind"] != "captured"):
        seat, kind, text = item["seat"], item["kind"], item["text"]
        same = [
            n for n, each in rows.items() if n < 0 and (each[0], *each[2:]) == (seat, kind, text)
        ]
        rows[item["number"]] = rows.pop(same[-1]) if same else (seat, session["window"], kind, text)
    for number, (seat, window, kind, text) in rows.items():
        row = number, seat, window, _clock(db, window), kind, text
        db.execute("INSERT INTO referred VALUES (?, ?, ?, ?, ?, ?, NULL, NULL)", row)


def _add_counts(line: dict[str, Any]) -> None:
    if _COUNT.match(line["text"]) and not line["digest"]:
        parts = _COUNT.split(line["text"])[1:]
        line["counts"] = list(zip(map(int, parts[::2]), map(str.strip, parts[1::2]), strict=True))
