"""An umpire and three players of the Alde, each on a socket of his own."""

import re
from contextlib import AsyncExitStack, asynccontextmanager, closing

from kriegsspiel_client.connection import Connection
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_shared.protocol.invitations import Invitation
from kriegsspiel_shared.protocol.messages import Update
from tests.support.serving import Server

PLAYERS = ("duval", "marchand", "hohenberg")


class Listener(Connection):
    """It keeps every update, even one that tells it nothing new."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.updates = []

    def _take(self, frame):
        self.updates += [frame] * isinstance(frame, Update)
        super()._take(frame)

    @property
    def news(self):
        return "\n".join(each.text for each in (*self.view.log, *self.view.letters))

    def unit(self, name):
        return next((each for each in self.view.picture.units if each.id == name), None)

    def contacts_at(self, spot):
        return [each for each in self.view.picture.contacts if str(each.at) == spot]


class Club:
    def __init__(self, server, stack):
        self.server, self._stack, self.players = server, stack, {}

    async def join(self, code, **options):
        invitation = Invitation(self.server.invitation("umpire").url, code)
        return await self._stack.enter_async_context(Listener(invitation, **options))

    def __getattr__(self, seat):
        return self.players[seat]

    async def rule(self, *lines, by=None):
        """Lines that must be accepted. Gives the players who were sent anything at all."""
        before = await self._counts()
        for line in lines:
            self.answer = await (by or self.umpire).send(line)
            assert self.answer.ok, self.answer.text
        return {seat for seat, count in (await self._counts()).items() if count != before[seat]}

    async def write(self, seat, *lines):
        return await self.rule(*lines, by=self.players[seat])

    async def ask(self, line):
        assert await self.rule(line) == set()
        return self.answer.text

    async def issue(self, line):
        await self.rule(line)
        return re.search(r"\w{4}-\w{4}-\w{4}", self.answer.text)[0]

    async def _counts(self):
        """An answer to a question comes after all that was sent before it."""
        for connection in (self.umpire, *self.players.values()):
            await connection.complete("")
        return {seat: len(each.updates) for seat, each in self.players.items()}

    async def restart(self):
        await self.server.stop()
        await self.server.start()
        for connection in (self.umpire, *self.players.values()):
            await connection.send("help")

    @property
    def table(self):
        """As it is on disk."""
        with closing(GameFile.open(self.server.game.path)) as file:
            return file.load()

    @property
    def world(self):
        return self.table.truth.world


@asynccontextmanager
async def club_at(folder, **options):
    async with Server(folder, **options) as server, AsyncExitStack() as stack:
        club = Club(server, stack)
        club.umpire = await club.join(server.game.codes["umpire"], stays=True)
        for seat in PLAYERS:
            club.players[seat] = await club.join(server.game.codes[seat])
        yield club
