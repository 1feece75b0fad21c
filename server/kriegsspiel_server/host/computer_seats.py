"""The seats that the computer plays in one game."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, TypeVar

from kriegsspiel_server.host.failed_requests import failed
from kriegsspiel_server.host.game_cache import Clock, GameCache
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.table.simulation import Computer
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.messages import Answer, Request
from kriegsspiel_shared.view import Briefing, View

THINKING_SECONDS = 10
_RETRY_SECONDS = 2
_log = logging.getLogger("kriegsspiel")

T = TypeVar("T")


class Work(Protocol):
    """Does a job on the game, when it is that job's turn."""

    def __call__(self, job: Callable[[], T]) -> Awaitable[T]: ...


class Computers:
    def __init__(self, game_cache: GameCache, computer: Computer, clock: Clock, work: Work) -> None:
        self._game_cache = game_cache
        self._computer = computer
        self._clock = clock
        self._work = work
        self.thinking: asyncio.Task[None] | None = None
        self._thought = asyncio.Event()

    def wake(self) -> None:
        if (self.thinking is None or self.thinking.done()) and self._still_to_write():
            self._thought.clear()
            self.thinking = asyncio.create_task(self._write_all())

    async def finished(self) -> None:
        if self.thinking and not self.thinking.done():
            await self._thought.wait()

    def _still_to_write(self) -> list[str]:
        running = self._game_cache.loaded
        if running is None or (table := running.table).held or not table.computer:
            return []
        return [seat for seat in table.still_writing() if seat in table.computer]

    async def _write_all(self) -> None:
        try:
            while seats := self._still_to_write():
                if not await self._write_for(seats[0]):
                    self._thought.set()
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._thought.set()

    async def _write_for(self, seat: str) -> bool:
        """False if the lines could not be stored. If the computer fails, it only says `ready`."""

        def look() -> tuple[Briefing, View, str]:
            table = (running := self._game_cache.open()).table
            return seat_views.briefing(table, seat), running.view(seat), table.opponent(seat)

        briefing, view, how = await self._work(look)
        lines: Sequence[str] = ()
        try:
            async with asyncio.timeout(THINKING_SECONDS):
                lines = await asyncio.to_thread(self._computer, briefing, view, how)
        except Exception:
            _log.exception("The computer could not write for %s in this window.", seat)

        def write() -> bool:
            if seat not in self._still_to_write():
                return True
            *_, last = (self._submit(seat, each) for each in computer_requests(view, lines))
            return last.ok or last.code in (Code.LATE, Code.OVER)

        return await self._work(write)

    def _submit(self, seat: str, request: Request) -> Answer:
        try:
            return self._game_cache.open().submit(seat, request, self._clock(), by_computer=True)
        except Exception as error:
            return failed(request, error)


def computer_requests(view: View, lines: Sequence[str]) -> list[Request]:
    """Its lines and `ready`. If a restart cut it short, what it had written stands."""
    window = view.status.window
    # Handing it a seat adds to the seat's log, so a second handing in one window has new ids.
    last = view.log[-1].id if view.log else 0
    numbered = [] if view.desk.written else list(enumerate(lines, start=1))
    return [
        Request(f"computer {window}.{last}.{n}", window, line)
        for n, line in (*numbered, (0, "ready"))
    ]
