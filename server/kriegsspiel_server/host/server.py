"""The socket server: one conversation for each connection."""

import asyncio
import errno
import logging
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from kriegsspiel_server.host.connection import Connection
from kriegsspiel_server.host.game_registry import GameRegistry
from kriegsspiel_server.host.hosted_game import HostedGame
from kriegsspiel_server.host.http_pages import Site
from kriegsspiel_server.host.pending_connections import PendingConnections
from kriegsspiel_server.host.rate_limits import RequestAllowance, WrongCodes
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.codec import DecodeError, from_plain, pack, unpack_plain
from kriegsspiel_shared.protocol.invitations import tidy_code
from kriegsspiel_shared.protocol.messages import (
    PROTOCOL,
    Answer,
    ClientFrame,
    Fault,
    Hello,
    Question,
    ServerFrame,
)

_HELLO_SECONDS = 10
_MOST_ID = 2**62
_MOST_KEYS = 64
_BACKLOG = 1024
_log = logging.getLogger("kriegsspiel")
_socket_log = logging.getLogger("kriegsspiel.sockets")
# A port scanner, or a browser that hangs up, is no news to the host.
_socket_log.addFilter(lambda record: "opening handshake failed" not in record.getMessage())


class ListenError(Exception):
    pass


class _RejectedError(Exception):
    def __init__(self, code: str, text: str) -> None:
        self.fault = Fault(code, text)


@asynccontextmanager
async def listening(
    registry: GameRegistry,
    address: str,
    port: int,
    rate: int = limits.REQUESTS_A_SECOND,
    *,
    tls: ssl.SSLContext | None = None,
    proxied: bool = False,
    site: Site | None = None,
) -> AsyncIterator[int]:
    """Serve a registry's games while inside. Gives the port. Raises ListenError."""
    handler = ConnectionHandler(registry, rate, proxied)
    try:
        server = await serve(
            handler.handle,
            address,
            port,
            max_size=limits.FRAME_BYTES,
            ssl=tls,
            compression=None,
            process_request=(site or Site()).answer,
            server_header=None,
            ping_interval=limits.PING_SECONDS,
            ping_timeout=limits.PONG_SECONDS,
            close_timeout=1,
            backlog=_BACKLOG,
            create_connection=handler.pending.connection_class(),
            logger=_socket_log,
        )
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ListenError(
                f"Port {port} is in use, perhaps by another Kriegsspiel. "
                "Choose another with --port, or let --port 0 pick a free one."
            ) from None
        cause = getattr(error, "strerror", None) or error
        raise ListenError(f"Cannot listen on {address}, port {port}: {cause}.") from None
    timekeeper = asyncio.create_task(registry.keep_time())
    try:
        async with server:
            try:
                yield next(iter(server.sockets)).getsockname()[1]
            finally:
                handler.pending.send_away()
    finally:
        timekeeper.cancel()
        await registry.close()


class ConnectionHandler:
    def __init__(self, registry: GameRegistry, rate: int, proxied: bool) -> None:
        self._registry, self._rate, self._wrong_codes = registry, rate, WrongCodes()
        self._proxied, self.pending = proxied, PendingConnections()
        self._doors: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """Those who have one code come in one at a time, and so never crowd out the rest."""

    def _address(self, socket: ServerConnection) -> str:
        """A proxy adds the address that it saw to the end of whatever the client claimed."""
        told = socket.request.headers.get_all("X-Forwarded-For") if socket.request else []
        if self._proxied and told:
            return told[-1].rpartition(",")[2].strip()[:64]
        return str(socket.remote_address[0])

    async def handle(self, socket: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            try:
                hello = await _hello(socket)
                code, address = tidy_code(hello.code[:100]), self._address(socket)
                path = await self._game(code, address)
                async with AsyncExitStack() as visit:
                    async with self._doors.setdefault(code, asyncio.Lock()):
                        hosted = await visit.enter_async_context(self._registry.opened(path))
                        if (holder := hosted.holder_of(code)) is None:
                            raise self._wrong_code(address)
                        self.pending.forget(socket)
                        if hello.stays:
                            visit.enter_context(self._registry.seated(path, holder))
                        connection = Connection(socket, code, holder, hello)
                        visit.callback(asyncio.create_task(connection.deliver()).cancel)
                        visit.callback(hosted.disconnect, connection)
                        await hosted.admit(connection, take_seat=hello.take_seat)
                    await self._attend(socket, hosted, connection)
            except _RejectedError as refusal:
                await socket.send(pack(refusal.fault, ServerFrame))
            except StoreError as error:
                _log.error("%s", error)
                fault = Fault("unavailable", "The server cannot open that game. Tell the host.")
                await socket.send(pack(fault, ServerFrame))

    async def _game(self, code: str, address: str) -> Path:
        wait = self._wrong_codes.wait(address, time.monotonic())
        if wait is None:
            raise _RejectedError(
                "too-many-tries",
                f"After {limits.WRONG_CODES_A_MINUTE} wrong codes in a minute, tries from your "
                "address are taken one a second. Wait a little.",
            )
        await asyncio.sleep(wait)
        if (found := await self._registry.game_for(code)) is None:
            raise self._wrong_code(address)
        return found

    def _wrong_code(self, address: str) -> _RejectedError:
        self._wrong_codes.note(address, time.monotonic())
        text = "That code opens no seat on this server. Check it with your host."
        return _RejectedError("wrong-code", text)

    async def _attend(
        self, socket: ServerConnection, hosted: HostedGame, connection: Connection
    ) -> None:
        allowance = RequestAllowance(self._rate, time.monotonic())
        async for data in socket:
            reply = await _reply(hosted, connection, data, allowance)
            connection.post(reply if isinstance(reply, bytes) else pack(reply, ServerFrame))
            # Frames that are already here are read without yielding to anyone else.
            await asyncio.sleep(0)


async def _hello(socket: ServerConnection) -> Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            plain = unpack_plain(await socket.recv(), _MOST_KEYS)
        version = plain.get("protocol") if isinstance(plain, dict) else None
        if type(version) is int and version != PROTOCOL:
            raise _RejectedError(
                "protocol",
                f"The client speaks protocol {version}, and this server speaks {PROTOCOL}. "
                "Upgrade the older of the two.",
            )
        hello: ClientFrame = from_plain(plain, ClientFrame)
    except TimeoutError:
        raise _RejectedError("no-hello", f"No hello came in {_HELLO_SECONDS} seconds.") from None
    except DecodeError as error:
        raise _RejectedError("bad-frame", f"Cannot read that frame: {error}.") from None
    if not isinstance(hello, Hello):
        raise _RejectedError("no-hello", "The first frame must be a hello.")
    if not all(0 <= cursor < _MOST_ID for cursor in (hello.after_letter, hello.after_log)):
        raise _RejectedError("bad-frame", "after_letter and after_log must be ids, or 0.")
    return hello


def client_frame(data: bytes | str) -> ClientFrame:
    frame: ClientFrame = from_plain(unpack_plain(data, _MOST_KEYS), ClientFrame)
    return frame


async def _reply(
    hosted: HostedGame, connection: Connection, data: bytes | str, allowance: RequestAllowance
) -> ServerFrame | bytes:
    allowed = allowance.take(time.monotonic())
    try:
        request = client_frame(data)
    except DecodeError as error:
        return Fault("bad-frame", f"Cannot read that frame: {error}.")
    if isinstance(request, Hello):
        return Fault("bad-frame", "A connection says hello only once.")
    if isinstance(request, Question):
        # A question is not refused for its speed, but waits its turn.
        await asyncio.sleep(0 if allowed else 1 / allowance.per_second)
        return await hosted.consult(connection, request)
    if not allowed:
        text = (
            f"Too fast: a connection may send bursts of {allowance.burst} requests, and then "
            f"{allowance.per_second} a second. Send it again in a moment."
        )
        return Answer(False, text, request.id, request.window, Code.TOO_FAST)
    return await hosted.submit(connection, request)
