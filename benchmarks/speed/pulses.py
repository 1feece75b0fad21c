"""From the last `ready` to every player's new view, with real clients."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks.generated.multitude import multitude, village
from benchmarks.serving import served
from benchmarks.speed.figures import Figure
from benchmarks.speed.orders import bare_echo
from benchmarks.speed.writers import Writer, writer
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_client.connection import Connection
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import Listing, create_game, new_terms
from kriegsspiel_shared.opponent_levels import USUAL
from kriegsspiel_shared.protocol.invitations import Invitation
from kriegsspiel_shared.view import UMPIRE

_Span = tuple[float, float]
_LARGE_PULSES = 3
"""After these, fewer than a third of the units are still fighting."""
_NEIGHBOURS, _BETWEEN_ORDERS = 4, 0.08


@asynccontextmanager
async def seated(url: str, game: Listing) -> AsyncIterator[list[Connection]]:
    codes = (code for holder, code in game.codes.items() if holder != UMPIRE)
    async with AsyncExitStack() as stack:
        yield [
            await stack.enter_async_context(Connection(Invitation(url, code), patience=0))
            for code in codes
        ]


async def close_window(players: Sequence[Connection]) -> _Span:
    window = players[0].view.status.window
    for player in players[1:]:
        await player.send("ready")
    await asyncio.sleep(0.02)
    began = time.perf_counter()
    assert (await players[0].send("ready")).ok
    for player in players:
        await player.wait_until(lambda view: view.status.window > window)
    return began, time.perf_counter()


def _median(spans: Sequence[_Span]) -> float:
    return median(end - began for began, end in spans)


async def waterloo() -> AsyncIterator[Figure]:
    """A whole game. The computer's staff write for every seat, between the times taken."""
    with TemporaryDirectory() as folder:
        game = create_game(Path(folder), read_scenario("waterloo"), new_terms("speed", ()))
        async with served(Path(folder)) as server, seated(server.url, game) as players:
            spans = []
            while not players[0].view.status.result:
                for player in players:
                    for line in write_orders(player.briefing, player.view, USUAL):
                        await player.send(line)
                if not players[0].view.status.result:
                    spans.append(await close_window(players))
    floor = f"a bare round trip: {1000 / await bare_echo(1):.2f}"
    what = f"Waterloo, {len(players)} seats: median of {len(spans)} pulses"
    yield Figure(what, 1000 * _median(spans), "ms", floor, most=50)


async def _keep_writing(neighbour: Writer) -> None:
    while True:
        await neighbour.write()
        await asyncio.sleep(_BETWEEN_ORDERS)


async def _multitude(across: int, down: int) -> tuple[list[_Span], list[_Span], float]:
    """Its pulses, the orders meanwhile in other games, and the server's greatest memory in MiB."""
    with TemporaryDirectory() as name:
        folder, alde = Path(name), read_scenario("alde")
        game = create_game(folder, load(multitude(across, down)), new_terms("speed", ()))
        others = [create_game(folder, alde, new_terms(None, ())) for _ in range(_NEIGHBOURS)]
        async with AsyncExitStack() as stack:
            server = await stack.enter_async_context(served(folder))
            players = await stack.enter_async_context(seated(server.url, game))
            neighbours = [
                await stack.enter_async_context(writer(server.url, other.codes["duval"]))
                for other in others
            ]
            for number, player in enumerate(players):
                field = number % (across * down)
                order = f"{player.briefing.seat}u9: march to {village(field)}"
                assert (await player.send(order)).ok
            writing = [asyncio.create_task(_keep_writing(each)) for each in neighbours]
            await asyncio.sleep(3)
            spans, memory = [], 0
            for _ in range(_LARGE_PULSES):
                spans.append(await close_window(players))
                memory = max(memory, psutil.Process(server.process.pid).memory_info().rss)
            for task in writing:
                assert task.cancel(), task.exception()
    return spans, [wait for each in neighbours for wait in each.waits], memory / 2**20


def _worst_but_a_hundredth(waits: Sequence[_Span]) -> float:
    return 1000 * quantiles((end - began for began, end in waits), n=100, method="inclusive")[-1]


async def large() -> AsyncIterator[Figure]:
    small, _, least = await _multitude(1, 5)
    spans, waits, memory = await _multitude(5, 10)
    tenth = f"200 units: {_median(small):.2f} s"
    yield Figure("2,000 units, 100 seats: median pulse", _median(spans), "s", tenth, most=1)
    yield Figure("  the server's memory", memory, "MiB", f"200 units: {least:.0f}", most=500)
    yield Figure("  against 200 units", _median(spans) / _median(small), "times", tenth, most=15)
    during = [w for w in waits if any(w[1] > began and w[0] < end for began, end in spans)]
    calm = _worst_but_a_hundredth([w for w in waits if w not in during][_NEIGHBOURS:])
    what = f"  99% of {len(during)} orders in other games"
    yield Figure(
        what, _worst_but_a_hundredth(during), "ms", f"between pulses: {calm:.0f}", most=100
    )
