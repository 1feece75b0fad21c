"""How long a player waits for answers while another, with a seat in his game, is a nuisance.

python -m benchmarks.nuisance
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgpack
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.serving import served
from benchmarks.speed.writers import writer
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_cli.serving.server import allow_many_files
from kriegsspiel_server.store.data_folder import create_game, new_terms
from kriegsspiel_shared.protocol.invitations import Invitation

MOST_SECONDS, MOST_MIB = 1, 500
_SILENT, _ORDERS = 1000, 60
_Nuisance = Callable[[Invitation], Awaitable[None]]


async def _greeted(seat: Invitation, *, reads: bool = True) -> ClientConnection:
    socket = await connect(seat.socket_url, proxy=None, max_queue=None if reads else 1)
    await socket.send(msgpack.packb({"type": "hello", "protocol": 1, "code": seat.code}))
    return socket


async def nobody(_: Invitation) -> None:
    pass


async def _write_on(seat: Invitation, line: str, *, reads: bool) -> None:
    """Whenever it is dropped it comes back."""
    ids = count()
    while True:
        socket = await _greeted(seat, reads=reads)
        with suppress(ConnectionClosed):
            while True:
                request = {"type": "request", "id": f"{next(ids)}", "window": 1, "line": line}
                await socket.send(msgpack.packb(request))
                await asyncio.sleep(0)


async def never_reads(seat: Invitation) -> None:
    await _write_on(seat, "write Weiß: " + "x" * 8000, reads=False)


async def floods(seat: Invitation) -> None:
    await _write_on(seat, "Weiß: attack Aldenau, then defend Stone Bridge", reads=True)


async def says_nothing(seat: Invitation) -> None:
    held = [await connect(seat.socket_url, proxy=None) for _ in range(_SILENT)]
    await held[-1].wait_closed()


async def says_only_hello(seat: Invitation) -> None:
    held = [await _greeted(seat, reads=False) for _ in range(_SILENT)]
    await held[-1].wait_closed()


async def beside(nuisance: _Nuisance) -> bool:
    with TemporaryDirectory() as folder:
        game = create_game(Path(folder), read_scenario("alde"), new_terms(None, ()))
        async with served(Path(folder)) as server:
            async with writer(server.url, game.codes["duval"]) as player:
                await player.write()
                seat = Invitation(server.url, game.codes["hohenberg"])
                bothering = asyncio.ensure_future(nuisance(seat))
                for _ in range(_ORDERS):
                    await asyncio.sleep(0.1)
                    await player.write()
            async with asyncio.timeout(MOST_SECONDS), writer(server.url, game.codes["marchand"]):
                memory = psutil.Process(server.process.pid).memory_info().rss >> 20
            if not bothering.cancel():
                bothering.result()
    waits = [1000 * (end - began) for began, end in player.waits[1:]]
    name = nuisance.__name__.replace("_", " ")
    print(f"{name:16} median {median(waits):4.0f} ms, worst {max(waits):4.0f} ms, {memory} MiB")
    return max(waits) < 1000 * MOST_SECONDS and memory < MOST_MIB


if __name__ == "__main__":
    allow_many_files()
    nuisances = (nobody, never_reads, floods, says_nothing, says_only_hello)
    sys.exit(not all([asyncio.run(beside(each)) for each in nuisances]))  # noqa: C419
