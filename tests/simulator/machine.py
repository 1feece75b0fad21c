"""The server's machine. It crashes, its disk fills and its clock goes wrong, and its host makes
backups and restores them."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.host.game_registry import GameRegistry
from kriegsspiel_server.host.server import ConnectionHandler
from kriegsspiel_server.store import backups, saved_games
from kriegsspiel_server.store.data_folder import list_games
from kriegsspiel_server.store.folder_watch import FolderWatch
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.store.record_writer import write
from kriegsspiel_server.world.game import Snapshot
from kriegsspiel_shared.protocol import limits

_YEAR = 365 * 86_400
_FAULTS = (*("crash", "crash in a write", "full disk") * 2, "wrong clock", "restore", "restore")


def loaded(path):
    with backups.scratch_copy(path) as file:
        return file.load()


class Machine:
    def __init__(self, path, network, rng):
        self.path, self._network, self._rng = path, network, rng
        self._befell, self._tasks = network.befell, []
        self.registry, self._full, self._doomed = None, False, False
        self._lives, self._backups, self._clock_error = [], [], 0
        self.replaced = []
        """A copy of the game as it was before each restore."""
        self.seats_carried = {}
        """By the time of each restore, the sitting that it kept its seats from."""

    def wall(self):
        return asyncio.get_running_loop().wall() + self._clock_error

    def boot(self):
        folder = self.path.parent
        self.registry = GameRegistry(write_orders, FolderWatch(folder), self.wall)
        self.registry.add(list_games(folder)[0])
        self._lives.append((self.registry, asyncio.create_task(self.registry.keep_time())))
        self._network.handler = ConnectionHandler(
            self.registry, limits.REQUESTS_A_SECOND, proxied=False
        )

    def crash(self):
        """The next server has only the bytes that are on the disk at this instant."""
        self._befell["crashes"] += 1
        self._network.sever_all()
        old, self.registry, self._doomed = self.path.parent, None, False
        new = old.with_name(str(len(self._lives)))
        shutil.copytree(old, new, ignore=shutil.ignore_patterns("*-shm", "*.lock"))
        self.path = new / self.path.name
        self._lives[-1][1].cancel()

    def back_up(self):
        """While the game is being played, and into the worst place for it."""
        self._befell["backups"] += 1
        name = f"aaaa-0000{len(self._backups)}.sqlite"
        self._backups.append(backups.back_up(self.path, self.path.with_name(name)).name)

    def restore(self):
        """Now and then the game's own file is gone."""
        self.crash()
        self._befell["restores"] += 1
        folder, gone = self.path.parent, self._rng.random() < 0.25
        backup = folder / self._rng.choice(self._backups)
        self.replaced.append(copy := folder.with_name(f"replaced {len(self.replaced)}"))
        with closing(GameFile.open(self.path)) as file:
            file.copy_to(copy)
        before = loaded(copy)
        if gone:
            saved_games.delete(self.path)
            shutil.rmtree(folder / "archive", ignore_errors=True)
        self.seats_carried[self.wall()] = None if gone else before.session
        assert backups.restore(folder, backup, replace=True, now=self.wall()).path == self.path
        after = loaded(self.path)
        assert Snapshot.of(after.game) == Snapshot.of(loaded(backup).game)
        assert gone or after.session.window > before.session.window

    def write(self, db, record):
        """In place of the store's. Each fault comes in the middle of a transaction."""
        write(db, record)
        if self._full:
            self._befell["refused writes"] += 1
            raise sqlite3.OperationalError("database or disk is full")
        if self._doomed and self._rng.random() < 0.5:
            self.crash()

    async def suffer(self):
        rng = self._rng
        while self._network.stormy:
            await asyncio.sleep(rng.uniform(0, 15))
            if not self._backups or rng.random() < 0.3:
                self.back_up()
            await asyncio.sleep(rng.uniform(0, 20))
            fault = rng.choice(_FAULTS)
            self._full, self._doomed = fault == "full disk", fault == "crash in a write"
            if fault == "crash":
                self.crash()
            elif fault == "restore":
                self.restore()
            elif fault == "wrong clock":
                self._befell["wrong clocks"] += 1
                self._clock_error = rng.choice((_YEAR, -_YEAR))
            await asyncio.sleep(rng.uniform(1, 15))
            self._full, self._doomed, self._clock_error = False, False, 0
            if self.registry is None:
                await asyncio.sleep(rng.choice((0, 0, 0, 70)))
                self.boot()

    async def stop(self):
        for registry, timekeeper in self._lives:
            timekeeper.cancel()
            await registry.close()
