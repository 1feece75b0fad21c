"""Runs one game's work at a time. Under the GIL, running them together is a third slower."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

_TURN_SECONDS = 0.02

T = TypeVar("T")


class Scheduler:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], T]) -> T:
        """Runs it in a thread. If it takes longer than a turn, the next job starts beside it."""
        async with self._turn:
            working = asyncio.get_running_loop().run_in_executor(None, job)
            await asyncio.wait([working], timeout=_TURN_SECONDS)
        return await working
