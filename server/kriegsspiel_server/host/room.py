"""One open game and its connections. Its work is done in a thread, one piece at a time, so that
a long pulse or a slow disk does not stall the other games."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from kriegsspiel_server.host.guest import Guest
from kriegsspiel_server.store.game_file import StoreError
from kriegsspiel_server.store.running import RunningGame
from kriegsspiel_server.table import showing
from kriegsspiel_shared.codec import pack
from kriegsspiel_shared.messages import PROTOCOL, Answer, Request, ServerFrame, Welcome
from kriegsspiel_shared.view import UMPIRE, Briefing, View

Computer = Callable[[Briefing, View], Sequence[str]]
"""A computer player: what a person in its seat would be shown, to the lines that it writes."""

THINKING_SECONDS = 10
_RETRY_SECONDS = 2
_log = logging.getLogger("kriegsspiel")

T = TypeVar("T")


class Room:
    def __init__(self, running: RunningGame, computer: Computer) -> None:
        self._running, self._computer = running, computer
        self._lock = asyncio.Lock()
        self._guests: set[Guest] = set()
        self._thinking: asyncio.Task[None] | None = None
        self._thought = asyncio.Event()

    async def admit(self, guest: Guest, *, take_seat: bool) -> None:
        def welcome() -> bytes:
            if take_seat:
                self._running.sit_down(guest.seat)
            briefing = showing.briefing(self._running.table, guest.seat)
            return pack(Welcome(PROTOCOL, briefing), ServerFrame)

        async with self._lock:
            guest.post(await asyncio.to_thread(welcome))
            self._guests.add(guest)
        await self._work(lambda: None)

    def part_with(self, guest: Guest) -> None:
        self._guests.discard(guest)

    async def submit(self, seat: str, request: Request) -> Answer:
        if seat != UMPIRE and self._thinking and not self._thinking.done():
            # Then the last `ready` is a person's, and is answered with the pulse played.
            await self._thought.wait()
        return await self._work(lambda: self._answer(seat, request, by_computer=False))

    async def idle(self) -> None:
        """Wait until the computer has nothing to do."""
        while self._thinking and not self._thinking.done():
            await asyncio.wait([self._thinking])

    async def stop(self) -> None:
        """The lock is kept, so that nothing touches the file after this."""
        await self._lock.acquire()
        if self._thinking:
            self._thinking.cancel()

    def _answer(self, seat: str, request: Request, *, by_computer: bool) -> Answer:
        try:
            return self._running.submit(seat, request, by_computer=by_computer)
        except StoreError as error:
            _log.error("%s", error)
            code, text = "not-stored", "The server could not store that line, so it does not count."
        except Exception:
            _log.exception("A fault in Kriegsspiel. The game is as it was before the line.")
            code, text = "server-fault", "The server failed on that line, and nothing has changed."
        return Answer(False, f"{text} Tell the host.", request.id, request.window, code)

    async def _work(self, job: Callable[[], T]) -> T:
        """Do a job on the game, then send everyone whatever is new to him."""

        def run(guests: list[Guest]) -> tuple[T, list[bytes | None]]:
            return job(), [self._news(guest) for guest in guests]

        async with self._lock:
            guests = list(self._guests)
            outcome, frames = await asyncio.to_thread(run, guests)
            for guest, frame in zip(guests, frames, strict=True):
                if frame is None:
                    guest.drop()
                elif frame:
                    guest.post(frame)
        self.wake_computer()
        return outcome

    def _news(self, guest: Guest) -> bytes | None:
        """Empty if there is none, and None if it cannot be had."""
        try:
            update, guest.shown = showing.news(self._running.table, self._running.file, guest.shown)
        except StoreError as error:
            _log.error("%s", error)
            return None
        return pack(update, ServerFrame) if update else b""

    def _computers_to_write(self) -> list[str]:
        table = self._running.table
        return [seat for seat in table.still_writing() if seat in table.terms.computer]

    def wake_computer(self) -> None:
        if (self._thinking is None or self._thinking.done()) and self._computers_to_write():
            self._thought.clear()
            self._thinking = asyncio.create_task(self._computers_write())

    async def _computers_write(self) -> None:
        try:
            while seats := self._computers_to_write():
                if not await self._computer_writes(seats[0]):
                    self._thought.set()
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._thought.set()

    async def _computer_writes(self, seat: str) -> bool:
        """False if its lines could not be stored. If it fails or is slow, it writes nothing."""
        running = self._running
        briefing, view = await self._work(
            lambda: (showing.briefing(running.table, seat), running.view(seat))
        )
        lines: Sequence[str] = ()
        try:
            async with asyncio.timeout(THINKING_SECONDS):
                lines = await asyncio.to_thread(self._computer, briefing, view)
        except Exception:
            _log.exception("The computer could not write for %s in this window.", seat)

        def write() -> bool:
            answers = [
                self._answer(seat, request, by_computer=True)
                for request in computer_requests(view, lines)
            ]
            return answers[-1].ok or answers[-1].code in ("late", "over")

        return await self._work(write)


def computer_requests(view: View, lines: Sequence[str]) -> list[Request]:
    """Its lines and `ready`. If a restart cut it short, what it had written stands."""
    window = view.status.window
    numbered = [] if view.desk.written else list(enumerate(lines, start=1))
    return [
        Request(f"computer {window}.{n}", window, line) for n, line in (*numbered, (0, "ready"))
    ]
