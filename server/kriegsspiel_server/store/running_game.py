"""A table and its file, kept in step."""

import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from attrs import astuple

from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_server.store.game_file import GameFile, Label
from kriegsspiel_server.store.notice_services import fault_in
from kriegsspiel_server.table import code_holders, requests, rewinding
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.table.records import Coded, Occurred, Record
from kriegsspiel_server.table.scenario_schedule import scheduled_in
from kriegsspiel_server.table.state import GameSettings, SessionState, Table
from kriegsspiel_server.table.timing import outages
from kriegsspiel_server.table.timing.outages import Outage, was_timed_in_the_future
from kriegsspiel_server.table.windows import open_table
from kriegsspiel_shared.protocol.invitations import new_code
from kriegsspiel_shared.protocol.messages import Answer, Request
from kriegsspiel_shared.view import View


def new_secret() -> str:
    return secrets.token_hex(32)


def earliest(*moments: float | None) -> float | None:
    return min((each for each in moments if each is not None), default=None)


class RunningGame:
    def __init__(self, file: GameFile, table: Table) -> None:
        self.file, self.table = file, table
        self._version = file.version()
        self.holders = self._holders()
        """Who holds each code. It is replaced, and never changed, so any thread may read it."""

    def _holders(self) -> dict[str, str]:
        """A code is void while its seat's leader is not in the game, as after a rewind."""
        absent = self.table.session.added_seats.keys() - self.table.game.setup.seats.keys()
        return {code: holder for holder, code in self.file.codes().items() if holder not in absent}

    def reread_codes(self) -> None:
        """The host may replace one from outside."""
        if (version := self.file.version()) != self._version:
            self.holders, self._version = self._holders(), version

    @classmethod
    def in_memory(cls, scenario: Scenario, terms: GameSettings, now: float = 0) -> "RunningGame":
        table, records = open_table(scenario.game, terms, (), now, scheduled_in(scenario))
        file = GameFile(None)
        label = Label(table.game.setup.theatre.title, time.time())
        file.found(scenario, table, label, list(records))
        return cls(file, table)

    def submit(
        self, seat: str, request: Request, now: float = 0, *, by_computer: bool = False
    ) -> Answer:
        """If the file cannot be written this raises StoreError, and the table is as it was."""
        umpire = code_holders.is_umpire(seat)
        outcome = requests.handle(
            self.table,
            self.file,
            seat,
            request,
            now,
            by_computer=by_computer,
            spare_code=new_code() if umpire else "",
            spare_secret=new_secret() if umpire else "",
            fault_in_address=fault_in,
        )
        seats_change = outcome.table.game.setup is not self.table.game.setup
        self._take(outcome.table, outcome.records)
        if seats_change or any(isinstance(record, Coded) for record in outcome.records):
            self.holders = self._holders()
        return outcome.answer

    @contextmanager
    def together(self) -> Iterator[None]:
        """All that is done inside costs one write to the disk. If anything fails, none is done."""
        before = self.table, self.holders
        try:
            with self.file.one_commit():
                yield
        except BaseException:
            self.table, self.holders = before
            raise

    def sit_down(self, seat: str, now: float) -> None:
        with self._input(self.table, Occurred("seated", now, (seat,))) as change:
            requests.sit_down(change, self.file, seat)

    def keep_time(self, now: float) -> None:
        with self._input(self.table, Occurred("time", now)) as change:
            requests.keep_time(change, self.file)

    def make_up_for(self, outage: Outage, now: float) -> None:
        with self._input(self.table, Occurred("outage", now, astuple(outage))) as change:
            outages.make_up_for(change, outage)

    def restore(self, to: int, later: SessionState | None, now: float) -> None:
        """Play on from window `to` of a backup. `later` is from the game that it replaces."""
        table = rewinding.with_the_seats_of(later, self.table) if later else self.table
        with self._input(table, Occurred("restored", now, (to,))) as change:
            rewinding.restore(change, self.file, to, new_secret())

    @contextmanager
    def _input(self, table: Table, cause: Occurred) -> Iterator[Change]:
        """An input other than a line. It is stored only if it changes something."""
        yield (change := Change(table, cause.now))
        table, records = change.finish()
        self._take(table, (cause, *records) if records else ())

    def _take(self, table: Table, records: Iterable[Record]) -> None:
        self.file.commit(records)
        self.table = table

    def alarm(self, now: float) -> float | None:
        """When the game will next need its server, though nobody comes."""
        if was_timed_in_the_future(self.table, now):
            return now
        timed = None if self.table.held else self.table.session.alarm
        return earliest(timed, self.file.notice_due())

    def view(self, seat: str) -> View:
        return seat_views.view(self.table, self.file, seat)
