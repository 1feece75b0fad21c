"""How many march orders a second are parsed, routed, stored and acknowledged."""

import asyncio
import shutil
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.serving import listening, served
from benchmarks.speed.figures import Figure
from benchmarks.speed.writers import Writer, writer
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.store.data_folder import create_game, new_terms

GAMES, SEATS = 20, 10
_WARMING, _SECONDS = 5, 5
_PEER = Path(__file__).parent / "peer"


async def a_second(url: str, codes: Sequence[str | None]) -> float:
    async def keep_writing(each: Writer) -> None:
        while time.perf_counter() < began + _SECONDS:
            await each.write()

    async with AsyncExitStack() as stack:
        writers = [await stack.enter_async_context(writer(url, code)) for code in codes]
        began = time.perf_counter() + _WARMING
        await asyncio.gather(*map(keep_writing, writers))
    answered = (end for each in writers for _, end in each.waits)
    return sum(began < end <= began + _SECONDS for end in answered) / _SECONDS


async def bare_echo(clients: int) -> float:
    async with listening(sys.executable, "-m", "benchmarks.speed.echo") as echo:
        return await a_second(echo.url, [None] * clients)


async def _ours(games: int, seats: int) -> float:
    scenario = read_scenario("waterloo", all_seats=True)
    present = [s for s in scenario.game.setup.seats if scenario.game.world.units[s].present]
    with TemporaryDirectory() as folder:
        made = [create_game(Path(folder), scenario, new_terms(None, ())) for _ in range(games)]
        codes = [game.codes[present[seat]] for game in made for seat in range(seats)]
        async with served(Path(folder), "--rate", "100000") as server:
            return await a_second(server.url, codes)


def _peer() -> float:
    if not ((npm := shutil.which("npm")) and (node := shutil.which("node"))):
        sys.exit("The baseline for one client is boardgame.io, which needs Node.js and npm.")
    if not (_PEER / "node_modules").exists():
        subprocess.run([npm, "install", "--silent", "--no-package-lock"], cwd=_PEER, check=True)
    return float(subprocess.check_output([node, "moves.js"], cwd=_PEER, timeout=60))


async def measure() -> AsyncIterator[Figure]:
    floor, ours = await bare_echo(GAMES * SEATS), await _ours(GAMES, SEATS)
    what = f"Orders, {GAMES * SEATS} clients in {GAMES} games"
    yield Figure(what, ours, "/s", f"a bare echo: {floor:,.0f}", least=floor / 20)
    peer, ours = _peer(), await _ours(1, 1)
    yield Figure("Orders, one client", ours, "/s", f"boardgame.io: {peer:,.0f}", least=peer)
