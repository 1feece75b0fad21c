"""The connections that have not yet said hello."""

import asyncio
from typing import Any

from websockets.asyncio.server import ServerConnection

_MOST = 2_000
"""Without a limit, silent ones could use up the files that the process may open."""


class PendingConnections:
    def __init__(self) -> None:
        self._waiting: dict[ServerConnection, None] = {}

    def connection_class(self) -> type[ServerConnection]:
        pending = self

        class Watched(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                pending._note(self)

            def connection_lost(self, exc: Any) -> None:
                pending.forget(self)
                super().connection_lost(exc)

        return Watched

    def _note(self, connection: ServerConnection) -> None:
        self._waiting[connection] = None
        if len(self._waiting) > _MOST:
            self.forget(oldest := next(iter(self._waiting)))
            oldest.transport.abort()

    def forget(self, connection: ServerConnection) -> None:
        self._waiting.pop(connection, None)

    def send_away(self) -> None:
        """A server that is stopping would otherwise wait ten seconds for each to speak."""
        for connection in list(self._waiting):
            connection.transport.abort()
