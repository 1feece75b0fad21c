"""Clients that do as little as they can, so that it is the server that is timed."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from typing import Any

import msgpack
from websockets.asyncio.client import ClientConnection, connect

from kriegsspiel_shared.protocol.messages import PROTOCOL

_A_DESK = 10


class Writer:
    def __init__(self, socket: ClientConnection, lines: Iterator[str]) -> None:
        self._socket, self._lines, self._ids = socket, lines, count()
        self.waits: list[tuple[float, float]] = []
        """When each order was sent, and when it was acknowledged."""

    async def write(self) -> None:
        """After every ten orders the desk is cleared, which takes time and is not counted."""
        began = time.perf_counter()
        await self._send(next(self._lines))
        self.waits.append((began, time.perf_counter()))
        if len(self.waits) % _A_DESK == 0:
            await self._send("cancel all")

    async def _send(self, line: str) -> None:
        request = {"type": "request", "id": str(next(self._ids)), "window": 1, "line": line}
        await self._socket.send(msgpack.packb(request))
        answer = await _next(self._socket, "answer")
        assert answer["ok"], (line, answer)


async def _next(socket: ClientConnection, kind: str) -> Any:
    while (frame := msgpack.unpackb(await socket.recv(decode=False)))["type"] != kind:
        pass
    return frame


def _marches(briefing: Any, picture: Any) -> Iterator[str]:
    """For any unit that he may order, to a named place or to any open hex."""
    dice, ground = Random(briefing["seat"]), briefing["ground"]
    own = [u["address"] for u in picture["units"] if u["address"] and "garrison" not in u["notes"]]
    places = [place["name"] for place in ground["places"]]
    rows = enumerate(ground["terrain"], start=1)
    hexes = [f"{c},{r}" for r, row in rows for c, each in enumerate(row, start=1) if each == "."]
    while True:
        yield f"{dice.choice(own)}: march to {dice.choice(dice.choice((places, hexes)))}"


@asynccontextmanager
async def writer(url: str, code: str | None) -> AsyncIterator[Writer]:
    """With no code, for the bare echo."""
    address = url.replace("http", "ws", 1)
    async with connect(address, proxy=None, compression=None, max_size=None) as socket:
        if code is None:
            yield Writer(socket, (f"Marchand: march to {n % 30},10" for n in count()))
            return
        hello = {"type": "hello", "protocol": PROTOCOL, "code": code, "take_seat": True}
        await socket.send(msgpack.packb(hello))
        welcome, update = await _next(socket, "welcome"), await _next(socket, "update")
        yield Writer(socket, _marches(welcome["briefing"], update["picture"]))
