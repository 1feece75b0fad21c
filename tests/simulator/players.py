"""The people who play, and what they write."""

import asyncio
from contextlib import suppress
from functools import partial

from kriegsspiel_client.connection import Connection, JoinError
from kriegsspiel_shared.protocol.invitations import Invitation
from tests.simulator.scenarios import HIDDEN, SECRETS
from tests.support.random_lines import meddle


class Player:
    def __init__(self, seat, code, rng, lines, machine):
        self._machine = machine
        self.seat, self.rng, self._lines = seat, rng, lines
        self._invitation = Invitation(f"http://{seat}.invalid", code)
        self.connection = None
        self.answers = []
        """Each line with its answer, and how many restores came before that."""

    async def join(self):
        while True:
            with suppress(JoinError):
                self.connection = await Connection(self._invitation, history=True).__aenter__()
                return
            await asyncio.sleep(1)

    async def play(self, count):
        """Now and then he writes again before he is answered, or starts his client afresh."""
        await self.join()
        waiting = []
        for number in range(count):
            await asyncio.sleep(self.rng.uniform(0, 12))
            waiting.append(asyncio.create_task(self._say(f"{self.seat}-{number}")))
            if self.rng.random() < 0.7:
                await asyncio.gather(*waiting)
                if self.rng.random() < 0.05:
                    await self.connection.__aexit__()
                    await self.join()
        await asyncio.gather(*waiting)

    async def _say(self, id):
        line, window = self._lines(self.rng, id), self.connection.view.status.window
        send = partial(self.connection.send, line, id=id, window=window, words=f"#{id}#")
        while (answer := await send()).code == "not-stored":
            if self.rng.random() < 0.5:
                break
            await asyncio.sleep(3)
        restores = len(self._machine.replaced)
        self.answers.append((line, answer, restores))


_TASKS = {
    "battle": ("attack {spot}", "attack Mill", "march to {spot}"),
    "campaign": ("attack {spot}", "defend Mill", "march to {spot} by forced marches"),
    "skirmish": ("run to {spot}", "fire at E1", "throw a grenade at {spot}"),
}


def soldier(scale, units, reader):
    def line(rng, id):
        spot, unit = f"{rng.randint(3, 12)},{rng.randint(1, 8)}", rng.choice(units)
        orders = [f"{unit}: {task.format(spot=spot)}" for task in _TASKS[scale]]
        others = (f"bid {rng.randint(0, 9)}", "cancel 1", "comply", "wait", "ask umpire: Why?")
        other = rng.choice((*others, "hand over: Yours."))
        return rng.choice((*orders, other, *[f"write {reader}: #{id}#", "ready"] * 2))

    return line


def recluse(twin):
    return lambda rng, id: rng.choice((f"write lurker: {SECRETS[twin]} #{id}#", "ready"))


def umpire(table):
    """`table` gives the game as it last stood."""

    def line(rng, _):
        rewind = f"rewind {rng.randint(1, table().session.window)}"
        if table().over:
            return rewind
        if rng.random() < 0.4:
            return rng.choice(("resolve", "resolve", "publish", "publish", rewind, "end blue"))
        unit = rng.choice(("b1", "n1", "m1", "mack"))
        of_its_scale = (f"inflict a wound on {unit}", f"set {unit} food 0", "finish in 40s")
        hidden = (*HIDDEN, *(f"red{n}" for n in range(9)))
        return rng.choice(of_its_scale) if rng.random() < 0.15 else meddle(rng, table(), hidden)

    return line
