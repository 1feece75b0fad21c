"""A real server on loopback, in the test's own event loop."""

from contextlib import AsyncExitStack

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.host.hall import Hall
from kriegsspiel_server.host.server import listening
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.scenario.source import read_source
from kriegsspiel_server.store.folder import create_game, list_games, new_terms
from kriegsspiel_shared.invitations import Invitation


class Server:
    def __init__(self, folder, source=None, *, computer=(), player=write_orders, seed="test"):
        scenario = load(source or read_source("alde"))
        self.game = create_game(folder, scenario, new_terms(seed, computer))
        self.player, self.port = player, 0

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        self.hall, self._stack = Hall(self.player), AsyncExitStack()
        self.hall.add(
            game for game in list_games(self.game.path.parent)[0] if game.path == self.game.path
        )
        serving = listening(self.hall, "127.0.0.1", self.port)
        self.port = await self._stack.enter_async_context(serving)

    async def stop(self):
        await self._stack.aclose()

    def invitation(self, seat):
        return Invitation(f"http://127.0.0.1:{self.port}", self.game.codes[seat])

    def seat(self, seat, **options):
        return Connection(self.invitation(seat), **options)
