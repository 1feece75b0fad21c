"""Whether a campaign slows down, or swells, as its windows go by."""

import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.serving import served
from benchmarks.speed.figures import Figure
from benchmarks.speed.pulses import close_window, seated
from kriegsspiel_client.connection import Connection
from kriegsspiel_server.generator.scenario_files import DraftOptions, draft
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import Listing, create_game, new_terms
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.invitations import Invitation

EARLY, LATE = 10, 1000
_SAMPLE = 12
"""Windows from each on: whole days, since a night's is quicker than a morning's."""


async def _write(player: Connection, homes: dict[str, str]) -> None:
    """Each marches to and fro, and writes to another."""
    seat, window = player.briefing.seat, player.view.status.window
    me = next(unit for unit in player.view.picture.units if unit.id == seat)
    home = homes.setdefault(seat, str(me.at))
    other = next(each for each in player.briefing.seats if each != seat)
    order = f"me: march to {home}" if window % 2 else "me: march 4 km north"
    for line in (order, f"write {other}: All is quiet in window {window}."):
        assert (await player.send(line)).ok, line


async def _opening(game: Listing) -> float:
    """From a player's knock at a server that has not read the game, to his view."""
    code = list(game.codes.values())[-1]
    async with served(game.path.parent) as server:
        began = time.perf_counter()
        async with Connection(Invitation(server.url, code), patience=0):
            return time.perf_counter() - began


async def _play_to(game: Listing, first: int, homes: dict[str, str]) -> tuple[float, float]:
    """The mean milliseconds and bytes of a window, in the sample from `first` on."""
    times: list[float] = []
    sent: list[int] = []
    async with served(game.path.parent) as server, seated(server.url, game) as players:
        while (window := players[0].view.status.window) < first + _SAMPLE:
            for player in players:
                if window == first:
                    player.on_news = lambda news: sent.append(len(pack(news)))
                await _write(player, homes)
            began, end = await close_window(players)
            times.append(1000 * (end - began))
    return fmean(times[-_SAMPLE:]), sum(sent) / _SAMPLE


async def measure() -> AsyncIterator[Figure]:
    source = draft(DraftOptions("long", "campaign", (44, 26), "speed"))[0]
    scenario = load(source.replace("ends = 1809-05-07", "ends = 1811-05-07"))
    homes: dict[str, str] = {}
    with TemporaryDirectory() as folder:
        game = create_game(Path(folder), scenario, new_terms("speed", ()))
        (soon, few), young = await _play_to(game, EARLY, homes), await _opening(game)
        (late, many), old = await _play_to(game, LATE, homes), await _opening(game)
    tenth = f"the {EARLY}th:"
    yield Figure(
        f"A campaign's {LATE:,}th window", late, "ms", f"{tenth} {soon:.0f}", most=1.5 * soon
    )
    yield Figure("  news, all seats", many, "bytes", f"{tenth} {few:,.0f}", most=1.5 * few)
    yield Figure("  opening it", old, "s", f"{tenth} {young:.2f}", most=1)
