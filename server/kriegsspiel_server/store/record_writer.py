"""Each of the table's records as rows."""

import sqlite3
import zlib
from typing import Any

from kriegsspiel_server.model.events import Event
from kriegsspiel_server.store import notice_outbox
from kriegsspiel_server.table import records
from kriegsspiel_server.table.records import Record
from kriegsspiel_server.world.game import Snapshot
from kriegsspiel_shared.protocol.codec import pack, pack_in_pieces
from kriegsspiel_shared.view import UMPIRE

LIVING = "window NOT IN abandoned"
_BRANCH = "(SELECT coalesce(max(branch), 1) FROM branches)"


def _squeezed(value: object, kind: Any = None) -> bytes:
    return zlib.compress(b"".join(pack_in_pieces(value, kind)), 1)


def set_fact(db: sqlite3.Connection, name: str, value: object) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, pack(value)))


def write(db: sqlite3.Connection, record: Record) -> None:
    execute = db.execute

    def run(query: str, *values: object) -> None:
        execute(query, values)

    match record:
        case records.Asked(seat, request, answer, now, window, by_computer):
            run(
                f"INSERT INTO inputs VALUES (NULL, {_BRANCH}, ?, ?, ?, ?, ?, ?)",
                *(seat, request.id, now, pack(request), pack(answer)),
                "computer" if by_computer else "line",
            )
            run(
                "INSERT OR REPLACE INTO usage VALUES (?1, ?2, ?3 +"
                " coalesce((SELECT characters FROM usage WHERE seat = ?1 AND window = ?2), 0))",
                *(seat, window, record.characters),
            )
        case records.Occurred(kind, now, details):
            run(
                f"INSERT INTO inputs VALUES (NULL, {_BRANCH}, '',"
                " (SELECT coalesce(max(seq), 0) FROM inputs), ?, ?, x'', ?)",
                *(now, pack(details), kind),
            )
        case records.SessionChanged(session):
            set_fact(db, "sitting", session)
        case records.LineAdded(window, seat, entry):
            run(
                f"INSERT INTO desks VALUES ({_BRANCH}, ?, ?, ?, 0, ?)",
                *(window, seat, entry.number, pack(entry)),
            )
        case records.Struck(window, seat, number):
            run(
                "UPDATE desks SET struck = 1"
                f" WHERE branch = {_BRANCH} AND window = ? AND seat = ? AND number = ?",
                *(window, seat, number),
            )
        case records.Ruled(window, game, events, continues):
            run(
                f"INSERT INTO states VALUES (NULL, {_BRANCH}, ?, ?, ?, ?)",
                window,
                *(_squeezed(events, tuple[Event, ...]), _squeezed(Snapshot.of(game))),
                continues,
            )
        case records.Posted(window, number, letter):
            run(
                "INSERT INTO letters (branch, id, window, sender, number, reader, data)"
                f" VALUES ({_BRANCH}, ?, ?, ?, ?, ?, ?)",
                *(letter.id, window, letter.sender, number, letter.to, pack(letter)),
            )
        case records.Arrived(window, sender, number, reader_id, arrived):
            run(
                "INSERT INTO arrivals (branch, id, window, arrived, reader, letter)"
                f" SELECT {_BRANCH}, ?, ?, ?, reader, id FROM letters"
                f" WHERE sender = ? AND number = ? AND {LIVING}",
                *(reader_id, window, arrived, sender, number),
            )
        case records.Logged(window, reader, line):
            run(
                "INSERT INTO log (branch, reader, id, window, data)"
                f" VALUES ({_BRANCH}, ?, ?, ?, ?)",
                *(reader, line.id, window, pack(line)),
            )
        case records.Kept():
            execute("INSERT OR REPLACE INTO facts VALUES ('held', ?)", (_squeezed(record),))
        case records.Withdrawn(reader, letters, log):
            among = "reader = ? AND id > ? AND id <= ?"
            execute(f"DELETE FROM log WHERE {among}", (reader, *log))
            execute(f"DELETE FROM arrivals WHERE {among}", (reader, *letters))
            if reader == UMPIRE:
                execute("DELETE FROM letters WHERE id > ? AND id <= ?", letters)
        case records.Overruled(overruling, reversal):
            execute(
                "INSERT OR REPLACE INTO overrides VALUES (?, ?, ?)",
                (overruling.number, pack(overruling), reversal and _squeezed(reversal)),
            )
        case records.Rewound(window, abandoned):
            run(f"INSERT INTO branches VALUES ({_BRANCH} + 1, ?)", window)
            execute("DELETE FROM abandoned")
            db.executemany("INSERT INTO abandoned VALUES (?)", zip(abandoned))
        case records.Addressed() | records.Notified():
            notice_outbox.write(db, record)
        case records.Coded(holder, code):
            execute("DELETE FROM codes WHERE seat = ?", (holder,))
            if code:
                execute("INSERT INTO codes (seat, code) VALUES (?, ?)", (holder, code))
