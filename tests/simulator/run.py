"""One seed's run. The scales take turns, and every fifth has a twin, which
differs only in what Blue cannot know."""

import asyncio
import logging
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from attrs import evolve

from kriegsspiel_server.debrief.dice_audit import audit
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import create_game, new_terms
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.timing.timetable import Timetable
from tests.simulator import checks, clock, players, scenarios
from tests.simulator.machine import Machine, loaded
from tests.simulator.network import Network

_scenario = cache(lambda scale, twin: load(scale(twin)))


class Run(logging.Handler):
    def __init__(self, seed, twin, folder):
        super().__init__()
        self.seed, self.twin, self.befell, self.faults = seed, twin, Counter(), []
        scale = scenarios.SCALES[seed % len(scenarios.SCALES)]
        self.scale, self.scenario = scale.__name__, _scenario(scale, twin)
        terms = new_terms(f"run {seed}", ("green",))
        self.terms = evolve(terms, timetable=Timetable(45), absent_after=None)
        self.game = create_game(folder / "0", self.scenario, self.terms, now=clock.EPOCH)
        self.network = Network(seed, self.befell)
        self.machine = Machine(self.game.path, self.network, self._rng("machine"))
        lines = {
            "blue": players.soldier(self.scale, ("b1", "b2", "ney"), "ney"),
            "ney": players.soldier(self.scale, ("n1", "me"), "blue"),
            "mack": players.soldier(self.scale, ("m1", "m2"), "red"),
            "red": players.recluse(twin),
            "umpire": players.umpire(lambda: self._table),
        }
        self.players = [
            players.Player(seat, self.game.codes[seat], self._rng(seat), each, self.machine)
            for seat, each in lines.items()
        ]

    def _rng(self, purpose):
        return Random(f"{self.seed} {purpose}")

    def emit(self, record):
        """The server logs a full disk without a traceback, and a fault of its own with one."""
        if record.exc_info:
            self.faults.append(record.exc_info[1])

    def play(self):
        take, log = RunningGame._take, logging.getLogger("kriegsspiel")

        def watched(running, table, records):
            take(running, table, records)
            if running.file.path == self.machine.path:
                self._table = table

        with (
            patch("kriegsspiel_client.connection.connect", self.network.connect),
            patch("kriegsspiel_server.store.game_file.write", self.machine.write),
            patch.object(RunningGame, "_take", watched),
            patch.multiple(log, handlers=[self], propagate=False),
            clock.running(self._rng("threads")) as runner,
        ):
            runner.get_loop().set_exception_handler(self._unhandled)
            runner.run(asyncio.wait_for(self._evening(), 3600))
        if self.faults:
            raise self.faults[0]
        return self

    def _unhandled(self, _, context):
        self.faults.append(context.get("exception") or AssertionError(context["message"]))

    async def _evening(self):
        self.machine.boot()
        lines = 5 if self.seed % 20 else 20
        async with asyncio.TaskGroup() as group:
            group.create_task(self.machine.suffer())
            counts = [2 * lines if each.seat == "umpire" else lines for each in self.players]
            await asyncio.gather(*map(players.Player.play, self.players, counts))
            self.network.stormy = False
        await asyncio.sleep(80)
        checks.the_deadline_is_near(loaded(self.machine.path), self.machine.wall())
        # Whatever has happened, the game must play on.
        umpire = self.players[-1].connection
        for number, line in enumerate(("review off", "publish", "resolve", "resolve", "pause")):
            if umpire.view.status.result:
                line = "rewind 1"
            await umpire.send(line, id=f"at last {number}")
        await umpire.send("pause", id="and surely")
        await asyncio.sleep(60)
        for player in self.players:
            await player.connection.__aexit__()
        await self.machine.stop()

    def sent_to(self, seat):
        return [end.heard for end in self.network.ends[seat]]


def simulate(seed):
    """Gives how often each kind of thing happened. Raises whatever went wrong."""
    with TemporaryDirectory() as folder:
        run = Run(seed, 0, Path(folder, "one")).play()
        with closing(GameFile.open(run.machine.path)) as file:
            stored = RunningGame(file, file.load())
            checks.nothing_is_lost_or_doubled(run, stored)
            checks.clients_have_what_the_server_has(run, stored)
            checks.the_inputs_give_the_stored_states(run, stored)
            past = StoredGame(file, stored.table)
            assert audit(past).faults == ()
        checks.no_secret_reaches_blue(run, stored)
        if seed % 5 == 0:
            checks.blue_cannot_tell_them_apart(run, Run(seed, 1, Path(folder, "other")).play())
    accepted = [line for each in run.players for line, answer, _ in each.answers if answer.ok]
    return run.befell + Counter(
        {
            "accepted lines": len(accepted),
            f"{run.scale} pulses": len(past.resolved) - 1,
            "overrides": stored.table.session.overrides,
            "rewinds": sum(line.startswith("rewind") for line in accepted),
            "new secrets": len(stored.table.session.secrets),
        }
    )
