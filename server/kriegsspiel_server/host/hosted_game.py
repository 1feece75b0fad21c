"""One open game and its connections. Its work is done in a thread, one piece at a time, so that
a long pulse or a slow disk does not stall the other games."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from attrs import evolve

from kriegsspiel_server.host.background_tasks import BackgroundTasks
from kriegsspiel_server.host.computer_seats import Computers
from kriegsspiel_server.host.connection import Connection
from kriegsspiel_server.host.failed_requests import failed
from kriegsspiel_server.host.game_cache import Clock, GameCache
from kriegsspiel_server.host.scheduler import Scheduler
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.notice_outbox import Notice
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table import code_holders
from kriegsspiel_server.table.output import seat_views, updates
from kriegsspiel_server.table.simulation import Computer
from kriegsspiel_server.table.umpire_forms.pages import browse
from kriegsspiel_shared.forms import Browse
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import (
    PROTOCOL,
    Answer,
    Complete,
    Fault,
    Look,
    Pick,
    Preview,
    Question,
    Recall,
    Recalled,
    Request,
    Search,
    ServerFrame,
    Unroll,
    Welcome,
)

_REVOKED = Fault("revoked", "The umpire has revoked your code.")
_log = logging.getLogger("kriegsspiel")

T = TypeVar("T")


class _Line(NamedTuple):
    connection: Connection
    request: Request
    answered: asyncio.Future[Answer | Fault]


class HostedGame:
    def __init__(
        self,
        game_cache: GameCache,
        computer: Computer,
        clock: Clock,
        scheduler: Scheduler,
        was_used: Callable[[Path, float | None], None],
    ) -> None:
        """`was_used` is told of the game's next alarm, after each piece of work."""
        self._game_cache = game_cache
        self._computers = Computers(game_cache, computer, clock, self._work)
        self._clock, self._was_used = clock, was_used
        self._lock, self._scheduler = asyncio.Lock(), scheduler
        self._connections: dict[Connection, None] = {}
        """The oldest first."""
        self._lines: list[_Line] = []
        self._background = BackgroundTasks()
        self._alarm: float | None = None
        self._stopping = False

    @property
    def _running(self) -> RunningGame:
        """For a job in its thread. The game is read again if it has been put away."""
        return self._game_cache.open()

    @property
    def codes(self) -> list[str]:
        return list(self._game_cache.holders)

    def holder_of(self, code: str) -> str | None:
        return self._game_cache.holders.get(code)

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        every = self._computers.thinking, *self._background
        return [task for task in every if task and not task.done()]

    @property
    def is_busy(self) -> bool:
        return self._lock.locked() or bool(self.tasks)

    async def open(self) -> None:
        """Raises StoreError. Afterwards its codes are those that are on disk."""
        await self._work(lambda: None)

    async def admit(self, connection: Connection, *, take_seat: bool) -> None:
        def welcome() -> bytes:
            if take_seat:
                self._running.sit_down(connection.holder, self._clock())
            table, holder = self._running.table, connection.holder
            connection.shown = evolve(connection.shown, seat=seat_views.seat_shown(table, holder))
            return pack(Welcome(PROTOCOL, seat_views.briefing(table, holder)), ServerFrame)

        async with self._lock:
            if not self.holder_of(connection.code):
                connection.close_with(pack(_REVOKED, ServerFrame))
                return
            connection.post(await self._scheduler.run(welcome))
            same = [each for each in self._connections if each.code == connection.code]
            if len(same) >= limits.CONNECTIONS:
                del self._connections[same[0]]
                same[0].drop()
            self._connections[connection] = None
            await self._do(lambda: None)

    def disconnect(self, connection: Connection) -> None:
        self._connections.pop(connection, None)
        watched = any(code_holders.is_umpire(each.holder) for each in self._connections)
        if connection.stays and watched:
            self._background.start(self._work(lambda: None))

    async def submit(self, connection: Connection, request: Request) -> Answer | Fault:
        """The lines that come while the game is busy are then taken together."""
        if not code_holders.is_umpire(connection.holder):
            # Then the last `ready` is a person's, and is answered with the pulse played.
            await self._computers.finished()
        self._lines.append(line := _Line(connection, request, asyncio.Future()))
        if len(self._lines) == 1:
            self._background.start(self._take_lines())
        return await line.answered

    async def _take_lines(self) -> None:
        async with self._lock:
            lines, self._lines = self._lines, []
            try:
                answers = await self._do(lambda: self._answer_all(lines))
            except Exception as error:
                answers = [failed(line.request, error) for line in lines]
        for line, answer in zip(lines, answers, strict=True):
            if not line.answered.cancelled():
                line.answered.set_result(answer)

    def _answer_all(self, lines: Sequence[_Line]) -> list[Answer | Fault]:
        """If one fails, each is tried alone, so that it takes no other with it."""
        codes = [line.connection.code for line in lines]
        try:
            with self._running.together():
                return list(map(self._answer, lines))
        except Exception as error:
            for line, code in zip(lines, codes, strict=True):
                line.connection.code = code
            if len(lines) == 1:
                return [failed(lines[0].request, error)]
        return [self._answer_all([line])[0] for line in lines]

    def _answer(self, line: _Line) -> Answer | Fault:
        connection, running = line.connection, self._running
        if not self.holder_of(connection.code):
            return _REVOKED
        answer = running.submit(connection.holder, line.request, self._clock())
        if not self.holder_of(connection.code):
            # An umpire who replaces his own code stays, to read the new one.
            connection.code = running.file.codes().get(connection.holder, connection.code)
        return answer

    async def consult(self, connection: Connection, question: Question) -> bytes:
        def answer() -> bytes:
            running, holder = self._running, connection.holder
            running.reread_codes()
            if not self.holder_of(connection.code):
                return pack(_REVOKED, ServerFrame)
            match question:
                case Browse():
                    return pack(browse(running.table, running.file, holder, question), ServerFrame)
                case Unroll():
                    return self._game_cache.unrolled()
                case Recall() if running.table.over or code_holders.is_umpire(holder):
                    return self._game_cache.recalled()
                case Recall():
                    return pack(Recalled(None), ServerFrame)
                case Preview() | Complete() | Pick() | Look() | Search():
                    found = seat_views.consult(running.table, running.file, holder, question)
                    return pack(found, ServerFrame)

        async with self._lock:
            frame = await self._scheduler.run(answer)
        self._note_use()
        return frame

    async def keep_time(self) -> list[Notice]:
        """Gives the notices that are to be sent now."""

        def keep() -> list[Notice]:
            self._game_cache.keep_time()
            return self._running.file.take_notices(self._clock())

        await self._computers.finished()
        return await self._work(keep)

    async def settle(self, notice: Notice, *, delivered: bool) -> None:
        await self._work(lambda: self._running.file.settle_notice(notice, delivered=delivered))

    def unload(self) -> None:
        """Its connections stay. The next line that one of them sends loads it again."""
        self._background.start(self._unload())

    async def _unload(self) -> None:
        def put() -> None:
            for connection in connections:
                connection.shown = connection.shown.unload()
            self._game_cache.unload()

        async with self._lock:
            connections = list(self._connections)
            await self._scheduler.run(put)

    async def stop(self) -> None:
        """The lock is kept, so that nothing touches the file after this."""
        self._stopping = True
        await self._lock.acquire()
        for task in self.tasks:
            task.cancel()
        for line in self._lines:
            line.answered.cancel()
        self._game_cache.release()

    def _note_use(self) -> None:
        if not self._stopping:
            self._was_used(self._game_cache.path, self._alarm)

    async def _work(self, job: Callable[[], T]) -> T:
        async with self._lock:
            return await self._do(job)

    async def _do(self, job: Callable[[], T]) -> T:
        """With the lock: do a job on the game, then send everyone whatever is new to him."""

        def run() -> tuple[T, list[bytes | None]]:
            running, connected = self._running, tuple(g.holder for g in connections if g.stays)
            if connected != running.table.connected:
                running.table = evolve(running.table, connected=connected)
            with suppress(StoreError):
                running.reread_codes()
            outcome = job()
            with suppress(StoreError):
                self._alarm = running.alarm(self._clock())
            return outcome, [self._news(g) if self.holder_of(g.code) else None for g in connections]

        connections = sorted(self._connections, key=lambda connection: connection.holder)
        outcome, frames = await self._scheduler.run(run)
        for connection, frame in zip(connections, frames, strict=True):
            if not self.holder_of(connection.code):
                self._connections.pop(connection, None)
                connection.close_with(pack(_REVOKED, ServerFrame))
            elif frame is None:
                connection.drop()
            elif frame:
                connection.post(frame)
        self._computers.wake()
        self._note_use()
        return outcome

    def _news(self, connection: Connection) -> bytes | None:
        """Empty if there is none, and None if it cannot be had."""
        try:
            running = self._running
            update, connection.shown = updates.news(running.table, running.file, connection.shown)
        except Exception as error:
            _log.error("%s", error, exc_info=not isinstance(error, StoreError))
            return None
        if update and update.status and update.status.deadline:
            update = evolve(update, server_time=seat_views.utc(int(self._clock() * 1000)))
        return pack(update, ServerFrame) if update else b""
