"""The addresses of a game's notices, and the notices that have yet to get through."""

import sqlite3

from attrs import frozen

from kriegsspiel_server.table.records import Address, Addressed, Notified
from kriegsspiel_server.table.timing.notices import REMINDER, WINDOW

_RETRY_MINUTES = (2, 5, 15, 60, 180, 360, 720)
"""The wait after each failed try. After the last, the notice is dropped."""


@frozen
class Notice:
    id: int
    holder: str
    url: str
    title: str
    body: str
    by_host: bool


def write(db: sqlite3.Connection, record: Addressed | Notified) -> None:
    match record:
        case Addressed(holder, None):
            db.execute("DELETE FROM addresses WHERE holder = ?", (holder,))
            db.execute("DELETE FROM outbox WHERE holder = ?", (holder,))
        case Addressed(holder, url, by_host):
            row = holder, url, by_host
            db.execute("INSERT OR REPLACE INTO addresses VALUES (?, ?, 0, ?)", row)
        case Notified(holder, topic, title, body, due):
            if topic == WINDOW:
                db.execute("DELETE FROM outbox WHERE holder = ? AND topic = ?", (holder, REMINDER))
            db.execute(
                "INSERT OR REPLACE INTO outbox (holder, url, topic, title, body, due)"
                " SELECT holder, url, ?, ?, ?, ? FROM addresses WHERE holder = ?",
                (topic, title, body, due, holder),
            )


def addresses(db: sqlite3.Connection) -> list[Address]:
    rows = db.execute("SELECT holder, url, failures, by_host FROM addresses")
    return [Address(holder, url, failures, bool(host)) for holder, url, failures, host in rows]


def next_due(db: sqlite3.Connection) -> float | None:
    due: float | None = db.execute("SELECT min(due) FROM outbox").fetchone()[0]
    return due


def take(db: sqlite3.Connection, now: float) -> list[Notice]:
    """Each one's next try is scheduled before it is sent, so that a crash loses none."""
    query = (
        "SELECT tries, id, holder, url, title, body, by_host"
        " FROM outbox JOIN addresses USING (holder, url) WHERE due <= ? OR due > ? ORDER BY id"
    )
    # One that is due later than any wait was scheduled by a wrong clock.
    rows = db.execute(query, (now, now + 2 * 60 * max(_RETRY_MINUTES))).fetchall()
    for tries, number, *_ in rows:
        if tries < len(_RETRY_MINUTES):
            again = now + 60 * _RETRY_MINUTES[tries]
            db.execute("UPDATE outbox SET tries = tries + 1, due = ? WHERE id = ?", (again, number))
        else:
            db.execute("DELETE FROM outbox WHERE id = ?", (number,))
    return [Notice(*row[1:]) for row in rows]


def settle(db: sqlite3.Connection, notice: Notice, *, delivered: bool) -> None:
    db.execute("DELETE FROM outbox WHERE id = ? AND ?", (notice.id, delivered))
    db.execute(
        "UPDATE addresses SET failures = (failures + 1) * ? WHERE holder = ? AND url = ?",
        (not delivered, notice.holder, notice.url),
    )
