"""The wire protocol, spoken raw."""

import asyncio
from contextlib import asynccontextmanager

import msgpack
from websockets.asyncio.client import connect


async def receive(socket):
    return msgpack.unpackb(await asyncio.wait_for(socket.recv(), 10))


def hello(server, seat="duval", **more):
    return msgpack.packb({"type": "hello", "protocol": 1, "code": server.game.codes[seat], **more})


def request(id, line, window=1):
    return msgpack.packb({"type": "request", "id": id, "window": window, "line": line})


@asynccontextmanager
async def raw(server, greet=True):
    async with connect(server.invitation("duval").socket_url, proxy=None) as socket:
        if greet:
            await socket.send(hello(server))
            assert [(await receive(socket))["type"] for _ in range(2)] == ["welcome", "update"]
        yield socket
