"""One connection's outbox. A client that does not read is dropped, and holds nobody else up."""

import asyncio
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from kriegsspiel_server.table.showing import Shown
from kriegsspiel_shared import limits
from kriegsspiel_shared.messages import Hello

_MOST_FRAMES = 1_000
_SEND_SECONDS = 30


class Guest:
    def __init__(self, socket: ServerConnection, code: str, holder: str, hello: Hello) -> None:
        self.code, self.holder, self.stays = code, holder, hello.stays
        most = None if hello.history else limits.RECENT
        self.shown = Shown(holder, hello.after_letter, hello.after_log, most, edition=hello.edition)
        self._socket = socket
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue(_MOST_FRAMES)

    def post(self, frame: bytes) -> None:
        try:
            self._outbox.put_nowait(frame)
        except asyncio.QueueFull:
            self.drop()

    def turn_out(self, frame: bytes) -> None:
        """His last frame. Whatever else was waiting for him is not sent."""
        while not self._outbox.empty():
            self._outbox.get_nowait()
        self._outbox.put_nowait(frame)
        self._outbox.put_nowait(None)

    def drop(self) -> None:
        """A polite close would hang on a peer that is not reading. The client will rejoin."""
        self._socket.transport.abort()

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while (frame := await self._outbox.get()) is not None:
                try:
                    async with asyncio.timeout(_SEND_SECONDS):
                        await self._socket.send(frame)
                except TimeoutError:
                    self.drop()
                    return
            await self._socket.close()
