"""The games that one process serves. Only those in use are open."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from kriegsspiel_server.host.room import Computer, Room
from kriegsspiel_server.store.folder import Listing, open_game
from kriegsspiel_shared.invitations import tidy_code

_LINGER_SECONDS = 60


class Hall:
    def __init__(self, computer: Computer) -> None:
        self._computer = computer
        self._seats: dict[str, tuple[Path, str]] = {}
        self._open: dict[Path, tuple[Room, ExitStack]] = {}
        self._users: Counter[Path] = Counter()
        self._closing: dict[Path, asyncio.Task[None]] = {}
        self._door = asyncio.Lock()

    def add(self, games: Iterable[Listing]) -> None:
        for game in games:
            self._seats.update({code: (game.path, seat) for seat, code in game.codes.items()})

    def seat_for(self, code: str) -> tuple[Path, str] | None:
        return self._seats.get(tidy_code(code[:100]))

    @asynccontextmanager
    async def room(self, path: Path) -> AsyncIterator[Room]:
        """Raises StoreError if the game cannot be opened."""
        async with self._door:
            if closing := self._closing.pop(path, None):
                closing.cancel()
            if path not in self._open:
                files = ExitStack()
                running = await asyncio.to_thread(files.enter_context, open_game(path))
                self._open[path] = Room(running, self._computer), files
            room = self._open[path][0]
            self._users[path] += 1
        try:
            room.wake_computer()
            yield room
        finally:
            self._users[path] -= 1
            if not self._users[path]:
                self._closing[path] = asyncio.create_task(self._close_when_idle(path, room))

    async def _close_when_idle(self, path: Path, room: Room) -> None:
        await room.idle()
        await asyncio.sleep(_LINGER_SECONDS)
        async with self._door:
            del self._closing[path]
            await self._close(path)

    async def _close(self, path: Path) -> None:
        room, files = self._open.pop(path)
        await room.stop()
        files.close()

    async def close(self) -> None:
        async with self._door:
            for closing in self._closing.values():
                closing.cancel()
            for path in list(self._open):
                await self._close(path)
