"""The server's event loop, which on Windows must be made to survive an aborted connection.

There, asyncio's proactor loop closes the listening socket after any error in accepting, such as
a client that resets its connection first. Its selector loop is limited to 512 sockets."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

_RETRY_SECONDS = 0.01
"""So that a lasting error, such as a lack of buffers, does not spin the loop."""

_Accepted = tuple[socket.socket, Any]


def new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":

        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> asyncio.Future[_Accepted]:
                return asyncio.create_task(_accept_with_retries(super().accept, listener))

        loop = asyncio.ProactorEventLoop(Proactor())
        loop.set_exception_handler(_report_unless_retried)
    else:
        loop = asyncio.new_event_loop()
    return loop


class _ClientSocket(socket.socket):
    def shutdown(self, how: int, /) -> None:
        """This fails after a reset. The loop would then count the connection as open for ever,
        and from Python 3.12 wait for it when the server stops."""
        with suppress(OSError):
            super().shutdown(how)


async def _accept_with_retries(
    accept: Callable[[socket.socket], Awaitable[_Accepted]], listener: socket.socket
) -> _Accepted:
    while True:
        try:
            plain, address = await accept(listener)
            client = _ClientSocket(plain.family, plain.type, plain.proto, plain.detach())
            client.setblocking(False)
            return client, address
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_RETRY_SECONDS)


def _report_unless_retried(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The proactor has a task of its own that waits on each accept, and fails with it."""
    task = context.get("future")
    name = getattr(task.get_coro(), "__name__", "") if isinstance(task, asyncio.Task) else ""
    if name != "accept_coro":
        loop.default_exception_handler(context)
