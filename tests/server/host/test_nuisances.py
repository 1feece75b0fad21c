"""A client that misbehaves is cut off, and the others play on."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from kriegsspiel_server.host import connection, pending_connections
from kriegsspiel_server.host.server import client_frame
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.record_writer import write
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.codec import DecodeError
from tests.support.wire import raw, request


async def test_one_that_never_reads_is_dropped(server, monkeypatch):
    monkeypatch.setattr(connection, "_MOST_BYTES", 100_000)
    async with raw(server) as deaf, server.seat("umpire") as umpire:
        deaf.transport.pause_reading()
        async with server.registry.opened(server.game.path) as hosted:
            for number in range(limits.DESK_LINES):
                if len(hosted._connections) == 1:
                    break
                await deaf.send(request(str(number), "write Marchand: " + "x" * 8000))
                assert (await umpire.send("pause")).ok
            assert [each.holder for each in hosted._connections] == ["umpire"]
        deaf.transport.abort()


async def test_the_oldest_of_too_many_silent_connections_is_dropped(server, monkeypatch):
    monkeypatch.setattr(pending_connections, "_MOST", 2)
    async with server.seat("hohenberg") as player, raw(server, greet=False) as oldest:
        async with raw(server, greet=False), raw(server, greet=False):
            with pytest.raises(ConnectionClosed):
                await oldest.recv()
        assert (await player.send("bid 1")).ok


async def test_so_is_the_oldest_of_too_many_with_one_code(server, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    async with raw(server) as oldest, raw(server) as next_oldest, raw(server):
        with pytest.raises(ConnectionClosed):
            await oldest.recv()
        await next_oldest.send(request("a", "help"))
        assert b"accepted" in await next_oldest.recv()


async def test_a_silent_connection_does_not_keep_the_server_from_stopping(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    async with raw(server):
        pass
    await asyncio.wait_for(server.stop(), 8)
    assert await reader.read() == b""
    writer.close()


def test_a_frame_may_not_claim_long_lists():
    with pytest.raises(DecodeError, match="not msgpack"):
        client_frame(b"\xdc\x00\x41" + b"\x00" * 65)


async def test_of_lines_that_come_together_one_that_fails_takes_no_other_with_it(
    server, monkeypatch
):
    def failing(db, record):
        write(db, record)
        if "poison" in repr(record):
            raise StoreError("The disk is full.")

    monkeypatch.setattr("kriegsspiel_server.store.game_file.write", failing)
    async with server.seat("duval") as duval, server.seat("hohenberg") as hohenberg:
        async with server.registry.opened(server.game.path) as hosted, hosted._lock:
            sent = asyncio.gather(duval.send("me: hold"), hohenberg.send("write Weiß: poison"))
            while len(hosted._lines) < 2:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert [answer.code for answer in await sent] == ["accepted", "not-stored"]
        assert (len(duval.view.desk.written), hohenberg.view.desk.written) == (1, ())
