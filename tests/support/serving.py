"""A real server on loopback, in the test's own event loop."""

import time
from contextlib import AsyncExitStack, closing
from datetime import datetime

from attrs import evolve

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_client.web.files import web_files
from kriegsspiel_server.host.game_registry import GameRegistry
from kriegsspiel_server.host.http_pages import Site
from kriegsspiel_server.host.server import listening
from kriegsspiel_server.scenario.formats.attachments import Attachments
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import create_game, list_games, new_terms
from kriegsspiel_server.store.folder_watch import FolderWatch
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_shared.protocol.invitations import Invitation


def moment(text):
    return datetime.fromisoformat(text).timestamp()


class FakeClock:
    def __init__(self, start):
        self.now = moment(start)

    def __call__(self):
        return self.now


class Server:
    def __init__(
        self,
        folder,
        source=None,
        *,
        computer=(),
        player=write_orders,
        seed="test",
        clock=time.time,
        files=(),
        **terms,
    ):
        scenario, terms = (
            load(source or read_source("alde"), Attachments(copies=files)),
            evolve(new_terms(seed, computer), **terms),
        )
        self.game = create_game(folder, scenario, terms, now=clock())
        self.player, self.port, self.clock = player, 0, clock

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        self.registry, self._stack = (
            GameRegistry(self.player, FolderWatch(self.game.path.parent), self.clock),
            AsyncExitStack(),
        )
        self.registry.add(
            game for game in list_games(self.game.path.parent)[0] if game.path == self.game.path
        )
        serving = listening(self.registry, "127.0.0.1", self.port, site=Site(web_files()))
        self.port = await self._stack.enter_async_context(serving)

    async def stop(self):
        await self._stack.aclose()

    async def run_until(self, end):
        """On a fake clock: each alarm on the way rings at its time, and is answered."""
        while True:
            await self.registry.settled()
            alarm = self.registry.next_alarm
            due = alarm is not None and alarm <= end
            self.clock.now = max(self.clock.now, alarm) if due else end
            await self.registry.check_alarms()
            if not due:
                return await self.registry.settled()

    def store(self, *records):
        with closing(GameFile.open(self.game.path)) as file:
            file.commit(records)

    def invitation(self, seat):
        return Invitation(f"http://127.0.0.1:{self.port}", self.game.codes[seat])

    def seat(self, seat, **options):
        return Connection(self.invitation(seat), **options)
