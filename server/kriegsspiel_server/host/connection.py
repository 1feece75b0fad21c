"""One connection's outbox. A client that does not read is dropped, and holds nobody else up."""

import asyncio
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from kriegsspiel_server.table.output.updates import Shown
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.messages import Hello

_MOST_FRAMES = 1_000
_MOST_BYTES = 16 << 20
_SEND_SECONDS = 30
_SLOWEST = 20_000
"""In bytes a second. A large frame gets extra time to be sent at this speed."""


class Connection:
    def __init__(self, socket: ServerConnection, code: str, holder: str, hello: Hello) -> None:
        self.code, self.holder, self.stays = code, holder, hello.stays
        most = None if hello.history else limits.RECENT
        self.shown = Shown(
            holder,
            hello.after_letter,
            hello.after_log,
            most,
            edition=hello.edition,
            takes_changes=hello.changes,
        )
        self._waiting_bytes = 0
        self._socket = socket
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue(_MOST_FRAMES)

    def post(self, frame: bytes) -> None:
        if self._outbox.full() or self._waiting_bytes > _MOST_BYTES:
            self.drop()
        else:
            self._waiting_bytes += len(frame)
            self._outbox.put_nowait(frame)

    def close_with(self, frame: bytes) -> None:
        """Sends one last frame and closes. Frames that were still waiting are dropped."""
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
                self._waiting_bytes -= len(frame)
                try:
                    async with asyncio.timeout(_SEND_SECONDS + len(frame) / _SLOWEST):
                        await self._socket.send(frame)
                except TimeoutError:
                    self.drop()
                    return
            await self._socket.close()
