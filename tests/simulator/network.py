"""Sockets that are slow, break, and say things twice. Like TCP, they keep their order."""

import asyncio
from collections import defaultdict
from random import Random

from websockets.exceptions import ConnectionClosedError


class End:
    request, remote_address = None, ("192.0.2.1", 1)

    def __init__(self, network, rng, is_client):
        self._network, self._rng, self._is_client = network, rng, is_client
        self._inbox, self._last_due = asyncio.Queue(), 0.0
        self.transport, self.other, self.cut, self.closed = self, None, False, False
        self.heard = []

    async def send(self, frame):
        if self.closed:
            raise ConnectionClosedError(None, None)
        rng, stormy = self._rng, self._network.stormy
        if stormy and rng.random() < 0.015:
            self._network.befell["drops"] += 1
            self.sever()
        self._carry(frame)
        if stormy and self._is_client and b"request" in frame[:16] and rng.random() < 0.1:
            self._network.befell["duplicates"] += 1
            asyncio.get_running_loop().call_later(rng.choice((0, 1, 30)), self._carry, frame)

    def _carry(self, frame):
        loop, rng = asyncio.get_running_loop(), self._rng
        delay = rng.random() * rng.choice((0.01,) * 12 + (1, 8 * self._network.stormy))
        self._last_due = max(self._last_due + 1e-6, loop.time() + delay)
        loop.call_at(self._last_due, self._arrive, frame)

    def _arrive(self, frame):
        if not self.cut:
            self.other._inbox.put_nowait(frame)

    def sever(self):
        """What is on its way is lost, and each end finds out in its own time."""
        for end in (self, self.other):
            if not end.cut:
                end.cut = True
                later = end._rng.choice((0, 0.1, 20))
                asyncio.get_running_loop().call_later(later, end._inbox.put_nowait, None)

    def abort(self):
        self._inbox.put_nowait(None)
        self.sever()

    async def close(self):
        self._carry(None)
        self._inbox.put_nowait(None)

    async def recv(self):
        if self.closed or (frame := await self._inbox.get()) is None:
            self.closed = True
            raise ConnectionClosedError(None, None)
        self.heard.append(frame)
        return frame

    def __aiter__(self):
        return self

    __anext__ = recv


class Network:
    def __init__(self, seed, befell):
        self._seed, self.befell = seed, befell
        self.stormy, self.handler = True, None
        self.ends = defaultdict(list)
        """Each client's, by the name of the host that it calls."""
        self._conversations = set()

    async def connect(self, url, **_):
        if self.handler is None:
            raise ConnectionRefusedError
        ends = self.ends[name := url.split("/")[2].partition(".")[0]]
        ours, theirs = (
            End(self, Random(f"{self._seed} {name} {len(ends)} {is_client}"), is_client)
            for is_client in (True, False)
        )
        ours.other, theirs.other = theirs, ours
        ends.append(ours)
        self._conversations.add(asyncio.create_task(self._converse(self.handler, theirs)))
        return ours

    async def _converse(self, handler, end):
        try:
            await handler.handle(end)
        except Exception as error:
            asyncio.get_running_loop().call_exception_handler({"exception": error})
        await end.close()

    def sever_all(self):
        self.handler = None
        for ends in self.ends.values():
            for end in ends:
                end.sever()
