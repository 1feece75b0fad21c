"""The addresses of a game's notices, and the notices that have yet to get through."""

from attrs import frozen

from kriegsspiel_server.store.database import Database
from kriegsspiel_server.table.records import Address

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


class NoticeOutbox(Database):
    """The part of a game's file that deals with notices."""

    def addresses(self) -> list[Address]:
        rows = self._rows("SELECT holder, url, failures, by_host FROM addresses")
        return [Address(holder, url, failures, bool(host)) for holder, url, failures, host in rows]

    def notice_due(self) -> float | None:
        due: float | None = self._one("SELECT min(due) FROM outbox")
        return due

    def take_notices(self, now: float) -> list[Notice]:
        """Each one's next try is scheduled before it is sent, so that a crash loses none."""
        query = (
            "SELECT tries, id, holder, url, title, body, by_host"
            " FROM outbox JOIN addresses USING (holder, url) WHERE due <= ? OR due > ? ORDER BY id"
        )
        retry = "UPDATE outbox SET tries = tries + 1, due = ? WHERE id = ?"
        with self._errors("write"), self._db as db:
            # One that is due later than any wait was scheduled by a wrong clock.
            rows = db.execute(query, (now, now + 2 * 60 * max(_RETRY_MINUTES))).fetchall()
            for tries, number, *_ in rows:
                if tries < len(_RETRY_MINUTES):
                    db.execute(retry, (now + 60 * _RETRY_MINUTES[tries], number))
                else:
                    db.execute("DELETE FROM outbox WHERE id = ?", (number,))
        return [Notice(*row[1:]) for row in rows]

    def settle_notice(self, notice: Notice, *, delivered: bool) -> None:
        count = "UPDATE addresses SET failures = (failures + 1) * ? WHERE holder = ? AND url = ?"
        with self._errors("write"), self._db as db:
            db.execute("DELETE FROM outbox WHERE id = ? AND ?", (notice.id, delivered))
            db.execute(count, (not delivered, notice.holder, notice.url))
