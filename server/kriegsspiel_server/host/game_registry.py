"""The games that one process serves. Each is opened when needed, and woken at its deadline."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from kriegsspiel_server.host.background_tasks import BackgroundTasks
from kriegsspiel_server.host.game_cache import Clock, GameCache
from kriegsspiel_server.host.hosted_game import HostedGame
from kriegsspiel_server.host.notice_sender import NoticeSender
from kriegsspiel_server.host.scheduler import Scheduler
from kriegsspiel_server.store.data_folder import Listing, without_copies
from kriegsspiel_server.store.folder_watch import FolderWatch
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.notice_outbox import Notice
from kriegsspiel_server.table.simulation import Computer
from kriegsspiel_server.table.timing.outages import SLIGHT_SECONDS, Outage

_LINGER_SECONDS = 60
_MOST_IN_MEMORY = 50
_CHECK_SECONDS = 15
"""The loop's clock stops while the machine sleeps, so the real time is checked this often."""
_ROUND_SECONDS = 60
_CLOSING_AT_ONCE = 4
_log = logging.getLogger("kriegsspiel")


class GameRegistry:
    def __init__(
        self, computer: Computer, watch: FolderWatch | None = None, clock: Clock = time.time
    ) -> None:
        self._computer, self._wall_clock, self._notice_sender = computer, clock, NoticeSender()
        self._latest = clock()
        """The latest time at which a deadline may have been set."""
        self._watch, self._watching = watch, asyncio.Lock()
        self._outage = Outage((watch and watch.last_served()) or clock(), clock())
        self._games: dict[str, Path] = {}
        """Each game's file, by the codes that it had when it was last closed."""
        self._files: dict[object, Path] = {}
        """Each game's file, by its identity."""
        self._open: dict[Path, HostedGame] = {}
        self._in_memory: dict[Path, float] = {}
        """When each was last used, by the loop's clock, the longest ago first."""
        self._users: Counter[Path] = Counter()
        self._alarms: dict[Path, float] = {}
        self._ringing: dict[Path, float | None] = {}
        """The games whose alarm is being handled, each with its next alarm if that is known."""
        self._alarm_moved, self._last_round = asyncio.Event(), 0.0
        self._closing_windows = asyncio.Semaphore(_CLOSING_AT_ONCE)
        self._background, self._scheduler, self._closed = BackgroundTasks(), Scheduler(), False
        self._seated: Counter[tuple[Path, str]] = Counter()
        self.on_presence: dict[Path, Callable[[str, bool], object]] = {}
        """For a game, what to call when a seat's first client joins, and when its last one goes."""

    def _clock(self) -> float:
        self._latest = max(self._latest, now := self._wall_clock())
        return now

    def add(self, games: Iterable[Listing]) -> None:
        for game in games:
            self._files[game.identity] = game.path
            self._games.update(dict.fromkeys(game.codes.values(), game.path))
            self._note_alarm_of(game)

    async def add_when_read(self, reading: Awaitable[Iterable[Listing]]) -> None:
        """A player who connects meanwhile waits until the games are added."""
        async with self._watching:
            self.add(await reading)

    async def game_for(self, code: str) -> Path | None:
        """The code may have been revoked since. Only the opened game knows."""
        if not self._known(code):
            await self._look_at_the_folder()
        return self._known(code)

    async def _look_at_the_folder(self, passed_over: Container[Path] = ()) -> None:
        async with self._watching:
            if self._watch is None:
                return
            changed = await asyncio.to_thread(self._watch.changed, passed_over)
            self.add(game for game in without_copies(changed)[0] if self._is_served(game))

    def _is_served(self, game: Listing) -> bool:
        """A copy that is dropped into the folder does not take a game's players."""
        served = self._files.get(game.identity, game.path)
        return served == game.path or not served.exists()

    def _known(self, code: str) -> Path | None:
        issued = (path for path, hosted in self._open.items() if hosted.holder_of(code))
        path = self._games.get(code) or next(issued, None)
        return path if path and path.exists() else None

    @contextmanager
    def seated(self, path: Path, seat: str) -> Iterator[None]:
        self._seated[path, seat] += 1
        if self._seated[path, seat] == 1 and path in self.on_presence:
            self.on_presence[path](seat, True)
        try:
            yield
        finally:
            self._seated[path, seat] -= 1
            if not self._seated[path, seat] and path in self.on_presence:
                self.on_presence[path](seat, False)

    @asynccontextmanager
    async def opened(self, path: Path) -> AsyncIterator[HostedGame]:
        """Raises StoreError if the game cannot be opened."""
        if self._closed:
            raise StoreError("The server is stopping.")
        if path not in self._open:
            game_cache = GameCache(path, self._clock, self._outage)
            self._open[path] = HostedGame(
                game_cache, self._computer, self._clock, self._scheduler, self._was_used
            )
        hosted = self._open[path]
        self._users[path] += 1
        try:
            await hosted.open()
            yield hosted
        finally:
            self._users[path] -= 1
            if not hosted.codes:
                await self._close(path)

    def _was_used(self, path: Path, alarm: float | None) -> None:
        self._set_alarm(path, alarm)
        self._in_memory.pop(path, None)
        self._in_memory[path] = time.monotonic()
        if len(self._in_memory) > _MOST_IN_MEMORY:
            idle = (each for each in self._in_memory if not self._open[each].is_busy)
            if (oldest := next(idle, path)) != path:
                del self._in_memory[oldest]
                self._open[oldest].unload()

    def _note_alarm_of(self, game: Listing) -> None:
        if game.path not in self._open:
            self._set_alarm(game.path, game.alarm)
        if game.outline.closes_ms:
            self._latest = max(self._latest, game.outline.timed_ms / 1000)

    def _set_alarm(self, path: Path, alarm: float | None) -> None:
        if path in self._ringing:
            self._ringing[path] = alarm
        elif alarm is None:
            self._alarms.pop(path, None)
        elif alarm != self._alarms.get(path):
            self._alarms[path] = alarm
            self._alarm_moved.set()

    @property
    def next_alarm(self) -> float | None:
        return min(self._alarms.values(), default=None)

    async def keep_time(self) -> None:
        """Checks the alarms until it is cancelled."""
        while True:
            self._alarm_moved.clear()
            await self.check_alarms()
            left = _CHECK_SECONDS if self.next_alarm is None else self.next_alarm - self._clock()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._alarm_moved.wait(), min(left, _CHECK_SECONDS))

    async def check_alarms(self) -> None:
        """Start whatever is due, and close the games that nobody uses."""
        now = self._clock()
        if now < self._latest - SLIGHT_SECONDS:
            # The clock has gone back, so each game must look at its deadline.
            self._latest = now
            for path in {*self._alarms, *self._open} - self._ringing.keys():
                self._alarms[path] = now
        for path in [path for path, alarm in self._alarms.items() if alarm <= now]:
            del self._alarms[path]
            self._ringing[path] = None
            self._background.start(self._answer_alarm(path))
        if self._watch and abs(now - self._last_round) >= _ROUND_SECONDS:
            self._last_round = now
            self._background.start(self._make_round(self._watch))
        for path in [path for path in self._open if not self._users[path]]:
            if time.monotonic() - self._in_memory.get(path, -_LINGER_SECONDS) >= _LINGER_SECONDS:
                await self._close(path)

    async def _make_round(self, watch: FolderWatch) -> None:
        await asyncio.to_thread(watch.note_serving, self._clock())
        # An open game sets its own alarm, and a new code for it is looked for when it is tried.
        await self._look_at_the_folder(passed_over=set(self._open))

    async def _answer_alarm(self, path: Path) -> None:
        try:
            async with self._closing_windows, self.opened(path) as hosted:
                for notice in await hosted.keep_time():
                    self._background.start(self._send(path, notice))
        except Exception as error:
            if not self._closed and await asyncio.to_thread(path.exists):
                fault = not isinstance(error, StoreError)
                _log.error("%s could not be played on: %s", path.stem, error, exc_info=fault)
                self._ringing[path] = self._clock() + _ROUND_SECONDS
        self._set_alarm(path, self._ringing.pop(path))

    async def _send(self, path: Path, notice: Notice) -> None:
        delivered = await self._notice_sender.deliver(notice)
        if not delivered:
            _log.warning("%s: a notice for %s did not get through.", path.stem, notice.holder)
        # If that cannot be noted, the worst is that it is sent twice.
        with suppress(StoreError):
            async with self.opened(path) as hosted:
                await hosted.settle(notice, delivered=delivered)

    async def settled(self) -> None:
        """Wait until all that has been started is done, the computer's writing too."""
        while busy := [
            *self._background,
            *(task for hosted in self._open.values() for task in hosted.tasks),
        ]:
            await asyncio.wait(busy)

    async def _close(self, path: Path) -> None:
        if (hosted := self._open.get(path)) is None or self._users[path] or hosted.is_busy:
            return
        del self._open[path], self._users[path]
        self._in_memory.pop(path, None)
        if hosted.codes:
            others = {code: game for code, game in self._games.items() if game != path}
            self._games = others | dict.fromkeys(hosted.codes, path)
        await hosted.stop()

    async def close(self) -> None:
        """Work in hand is finished first. A notice that is on its way will be sent again."""
        self._closed = True
        for hosted in list(self._open.values()):
            await hosted.stop()
        for coroutine in self._background:
            coroutine.cancel()
        if self._watch:
            self._watch.note_serving(self._clock())
