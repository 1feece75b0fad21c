"""Sending notices, in threads of their own, so that no slow service can delay a game or a stop."""

import asyncio
import threading
from contextlib import suppress

from kriegsspiel_server.store import notice_services
from kriegsspiel_server.store.notice_outbox import Notice

_AT_ONCE = 8
_PATIENCE_SECONDS = 60


class NoticeSender:
    def __init__(self) -> None:
        self._hands = asyncio.Semaphore(_AT_ONCE)

    async def deliver(self, notice: Notice) -> bool:
        loop, finished, delivered = asyncio.get_running_loop(), asyncio.Event(), False

        def send() -> None:
            nonlocal delivered
            delivered = notice_services.send(
                notice.url, notice.title, notice.body, by_host=notice.by_host
            )
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(finished.set)

        async with self._hands:
            threading.Thread(target=send, daemon=True).start()
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), _PATIENCE_SECONDS)
        return delivered
