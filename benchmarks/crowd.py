"""One server with 1,000 games of Alde and 2,000 players, all connected and thinking.

python -m benchmarks.crowd [GAMES]

It needs the `benchmarks` extra, and leave to open about five files for each game.
"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from attrs import evolve

from benchmarks.serving import served
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_cli.serving.server import allow_many_files
from kriegsspiel_client.connection import Connection
from kriegsspiel_server.store.data_folder import Listing, create_game, new_terms
from kriegsspiel_server.table.timing.timetable import Timetable
from kriegsspiel_shared.protocol.invitations import Invitation

GAMES = 1000
MOST_MIB, MOST_PERCENT, MOST_SECONDS = 500, 5, 2
_THINKING_SECONDS = 60
"""Long enough for every socket to ping and be pinged, and for a look at the folder."""


async def measure(folder: Path, games: list[Listing]) -> tuple[float, float, float]:
    """Seconds until it listens, its memory in MiB, and its share of a core in percent."""
    began = time.perf_counter()
    async with served(folder) as server, AsyncExitStack() as players:
        starting, process = time.perf_counter() - began, psutil.Process(server.process.pid)
        for game in games:
            for seat in ("duval", "hohenberg"):
                player = Connection(Invitation(server.url, game.codes[seat]), patience=0)
                await players.enter_async_context(player)
                assert (await player.send("bid 1")).ok
        process.cpu_percent()
        await asyncio.sleep(_THINKING_SECONDS)
        return starting, process.memory_info().rss / 2**20, process.cpu_percent()


def main() -> int:
    allow_many_files()
    number, alde = int(sys.argv[1]) if sys.argv[1:] else GAMES, read_scenario("alde")
    with TemporaryDirectory() as folder:
        terms = (evolve(new_terms(None, ()), timetable=Timetable(86_400)) for _ in range(number))
        games = [create_game(Path(folder), alde, each) for each in terms]
        seconds, memory, percent = asyncio.run(measure(Path(folder), games))
    print(f"{number:,} games and {2 * number:,} players")
    print(f"  listening after {seconds:6.1f} s    target {MOST_SECONDS}")
    print(f"  memory          {memory:6.0f} MiB  target {MOST_MIB}")
    print(f"  processor       {percent:6.1f} %    target {MOST_PERCENT}")
    return int(seconds > MOST_SECONDS or memory > MOST_MIB or percent > MOST_PERCENT)


if __name__ == "__main__":
    sys.exit(main())
