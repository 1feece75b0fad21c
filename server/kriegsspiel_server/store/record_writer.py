"""Each of the table's records as rows."""

import sqlite3
import zlib
from typing import Any

from attrs import astuple

from kriegsspiel_server.model.events import Event
from kriegsspiel_server.table import records
from kriegsspiel_server.table.records import Record
from kriegsspiel_server.table.timing.notices import REMINDER, WINDOW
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
    def run(query: str, *values: object) -> None:
        db.execute(query, values)

    def add(table: str, **row: object) -> None:
        """A row on the present line of play."""
        columns, marks = ", ".join(row), ", ?" * len(row)
        run(f"INSERT INTO {table} (branch, {columns}) VALUES ({_BRANCH}{marks})", *row.values())

    match record:
        case records.Asked(seat, request, answer, now, window, by_computer):
            data = {"request": pack(request), "answer": pack(answer)}
            kind = "computer" if by_computer else "line"
            add("inputs", seat=seat, id=request.id, received=now, kind=kind, **data)
            run(
                "INSERT OR REPLACE INTO usage VALUES (?1, ?2, ?3 +"
                " coalesce((SELECT characters FROM usage WHERE seat = ?1 AND window = ?2), 0))",
                *(seat, window, record.characters),
            )
        case records.Occurred(kind, now, details):
            (last,) = db.execute("SELECT coalesce(max(seq), 0) FROM inputs").fetchone()
            data = {"request": pack(details), "answer": b""}
            add("inputs", seat="", id=last, received=now, kind=kind, **data)
        case records.SessionChanged(session):
            set_fact(db, "sitting", session)
        case records.LineAdded(window, seat, entry, clock):
            line = {"number": entry.number, "data": pack(entry), "clock": clock}
            add("desks", window=window, seat=seat, **line)
        case records.Referred():
            run("INSERT INTO referred VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *astuple(record))
        case records.Settled(number, window, settlement):
            query = "UPDATE referred SET settlement = ?, settled = ? WHERE number = ?"
            run(query, settlement.value, window, number)
        case records.Struck(window, seat, number):
            which = f"branch = {_BRANCH} AND window = ? AND seat = ? AND number = ?"
            run(f"UPDATE desks SET struck = 1 WHERE {which}", window, seat, number)
        case records.Ruled(window, game, events, continues):
            happened, state = _squeezed(events, tuple[Event, ...]), _squeezed(Snapshot.of(game))
            add("states", window=window, events=happened, data=state, continues=continues)
        case records.Posted(window, number, letter):
            heading = {"sender": letter.sender, "number": number, "reader": letter.to}
            add("letters", id=letter.id, window=window, data=pack(letter), **heading)
        case records.Arrived(window, sender, number, reader_id, arrived, answer):
            run(
                "INSERT INTO arrivals (branch, id, window, arrived, answer, reader, letter)"
                f" SELECT {_BRANCH}, ?, ?, ?, ?, reader, id FROM letters"
                f" WHERE sender = ? AND number = ? AND {LIVING}",
                *(reader_id, window, arrived, answer, sender, number),
            )
        case records.Logged(window, reader, line):
            add("log", reader=reader, id=line.id, window=window, data=pack(line))
        case records.Kept():
            run("INSERT OR REPLACE INTO facts VALUES ('held', ?)", _squeezed(record))
        case records.Withdrawn(reader, letters, log):
            among = "reader = ? AND id > ? AND id <= ?"
            run(f"DELETE FROM log WHERE {among}", reader, *log)
            run(f"DELETE FROM arrivals WHERE {among}", reader, *letters)
            if reader == UMPIRE:
                run("DELETE FROM letters WHERE id > ? AND id <= ?", *letters)
        case records.Overruled(overruling, reversal):
            row = overruling.number, pack(overruling), reversal and _squeezed(reversal)
            run("INSERT OR REPLACE INTO overrides VALUES (?, ?, ?)", *row)
        case records.Rewound(window, abandoned):
            run(f"INSERT INTO branches VALUES ({_BRANCH} + 1, ?)", window)
            run("DELETE FROM abandoned")
            db.executemany("INSERT INTO abandoned VALUES (?)", zip(abandoned))
        case records.Addressed(holder, None):
            run("DELETE FROM addresses WHERE holder = ?", holder)
            run("DELETE FROM outbox WHERE holder = ?", holder)
        case records.Addressed(holder, url, by_host):
            run("INSERT OR REPLACE INTO addresses VALUES (?, ?, 0, ?)", holder, url, by_host)
        case records.Notified(holder, topic, title, body, due):
            if topic == WINDOW:
                run("DELETE FROM outbox WHERE holder = ? AND topic = ?", holder, REMINDER)
            run(
                "INSERT OR REPLACE INTO outbox (holder, url, topic, title, body, due)"
                " SELECT holder, url, ?, ?, ?, ? FROM addresses WHERE holder = ?",
                *(topic, title, body, due, holder),
            )
        case records.Coded(holder, code):
            run("DELETE FROM codes WHERE seat = ?", holder)
            if code:
                run("INSERT INTO codes (seat, code) VALUES (?, ?)", holder, code)
