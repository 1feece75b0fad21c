"""A game's file, which is read into memory only while it is wanted."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from kriegsspiel_server.debrief.builder import debrief
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.store.data_folder import locked
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.timing.outages import SLIGHT_SECONDS, Outage
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import Recalled, ServerFrame, Unrolled

Clock = Callable[[], float]
"""Gives the real time, in seconds since 1970."""


class GameCache:
    """One thread at a time may use it. From its first opening it keeps the game's lock."""

    def __init__(self, path: Path, clock: Clock, outage: Outage) -> None:
        self.path, self._clock, self._outage = path, clock, outage
        self._lock: ExitStack | None = None
        self.loaded: RunningGame | None = None
        self._holders: dict[str, str] = {}
        self._recalled: tuple[Game, bytes] | None = None
        self._unrolled: bytes | None = None

    @property
    def holders(self) -> dict[str, str]:
        """Any thread may read it."""
        return running.holders if (running := self.loaded) else self._holders

    def open(self) -> RunningGame:
        """Raises StoreError."""
        if self.loaded is None:
            if self._lock is None:
                with ExitStack() as stack:
                    stack.enter_context(locked(self.path))
                    self._lock = stack.pop_all()
            with ExitStack() as stack:
                file = stack.enter_context(closing(GameFile.open(self.path)))
                running = RunningGame(file, file.load())
                running.make_up_for(self._outage, self._clock())
                self._excuse_lateness(running)
                self.loaded = running
                stack.pop_all()
        return self.loaded

    def keep_time(self) -> None:
        self._excuse_lateness(running := self.open())
        running.keep_time(self._clock())

    def _excuse_lateness(self, running: RunningGame) -> None:
        """A deadline that is found late passed while the machine slept, or the game was away."""
        now, closes = self._clock(), running.table.session.closes_ms
        if closes is not None and now - closes / 1000 > SLIGHT_SECONDS:
            running.make_up_for(Outage(closes / 1000, now), now)

    def recalled(self) -> bytes:
        """The debrief as a frame. It is made once for all who ask."""
        running = self.open()
        if self._recalled is None or self._recalled[0] is not running.table.game:
            told = Recalled(debrief(StoredGame(running.file, running.table)))
            self._recalled = running.table.game, pack(told, ServerFrame)
        return self._recalled[1]

    def unrolled(self) -> bytes:
        """The picture under the map, as a frame."""
        if self._unrolled is None:
            running = self.open()
            picture = running.file.picture(running.table.game.setup.theatre.underlay)
            self._unrolled = pack(Unrolled(picture), ServerFrame)
        return self._unrolled

    def unload(self) -> None:
        self._recalled = self._unrolled = None
        if running := self.loaded:
            self._holders, self.loaded = running.holders, None
            running.file.close()

    def release(self) -> None:
        self.unload()
        if self._lock:
            self._lock.close()
            self._lock = None
