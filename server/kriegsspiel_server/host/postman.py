"""Sending notices, in threads of their own, so that no slow service can delay a game or a stop."""

import asyncio
import threading
from contextlib import suppress

from kriegsspiel_server.store import addresses
from kriegsspiel_server.store.outbox import Parcel

_AT_ONCE = 8
_PATIENCE_SECONDS = 60


class Postman:
    def __init__(self) -> None:
        self._hands = asyncio.Semaphore(_AT_ONCE)

    async def deliver(self, parcel: Parcel) -> bool:
        loop, finished, delivered = asyncio.get_running_loop(), asyncio.Event(), False

        def send() -> None:
            nonlocal delivered
            delivered = addresses.send(
                parcel.url, parcel.title, parcel.body, by_host=parcel.by_host
            )
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(finished.set)

        async with self._hands:
            threading.Thread(target=send, daemon=True).start()
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), _PATIENCE_SECONDS)
        return delivered
