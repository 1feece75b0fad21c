"""One connection's outbox. A client that does not read is dropped, and holds nobody else up."""

import asyncio
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from kriegsspiel_server.table.showing import Shown

_MOST_FRAMES = 1_000
_SEND_SECONDS = 30


class Guest:
    def __init__(self, socket: ServerConnection, shown: Shown) -> None:
        self.shown = shown
        self._socket = socket
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue(_MOST_FRAMES)

    @property
    def seat(self) -> str:
        return self.shown.seat

    def post(self, frame: bytes) -> None:
        try:
            self._outbox.put_nowait(frame)
        except asyncio.QueueFull:
            self.drop()

    def drop(self) -> None:
        """A polite close would hang on a peer that is not reading. The client will rejoin."""
        self._socket.transport.abort()

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                frame = await self._outbox.get()
                try:
                    async with asyncio.timeout(_SEND_SECONDS):
                        await self._socket.send(frame)
                except TimeoutError:
                    self.drop()
                    return
