"""Kills a server at random moments, under writing clients, and then looks for every line.

python -m benchmarks.kills [ROUNDS]
"""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import define, field, frozen

from benchmarks.serving import served
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_client.connection import Connection, ConnectionLostError, JoinError
from kriegsspiel_server.store.data_folder import Listing, create_game, new_terms, open_game
from kriegsspiel_shared.protocol.invitations import Invitation
from kriegsspiel_shared.view import UMPIRE

ROUNDS = 200
_ROUNDS_A_GAME = 5
_LINES = {"duval": "write Marchand: {}", "hohenberg": "write Weiß: {}", UMPIRE: "resolve"}
_LONGEST_LIFE = 0.5
_PULSE_EVERY = 0.15


@define
class Writer:
    """A line that had no answer is sent again to the next server, with the same id."""

    seat: str
    numbers: Iterator[int] = field(factory=count)
    pending: tuple[str, int] | None = None
    acknowledged: list[str] = field(factory=list)
    resent: int = 0

    async def write(self, invitation: Invitation, answered: asyncio.Event) -> None:
        with suppress(JoinError, ConnectionLostError):
            async with Connection(invitation, patience=0) as connection:
                self.resent += self.pending is not None
                while True:
                    if self.pending is None:
                        await asyncio.sleep(_PULSE_EVERY if self.seat == UMPIRE else 0)
                        mark = f"#{self.seat}-{next(self.numbers)}"
                        self.pending = mark, connection.view.status.window
                    mark, window = self.pending
                    line = _LINES[self.seat].format(mark)
                    answer = await connection.send(line, id=mark, window=window)
                    if answer.ok:
                        self.acknowledged.append(mark)
                    self.pending = None
                    answered.set()


@frozen
class Tally:
    acknowledged: int = 0
    resent: int = 0
    lost: int = 0
    doubled: int = 0


async def _one_life(game: Listing, writers: list[Writer], seconds: float) -> None:
    async with served(game.path.parent) as server:
        answered = asyncio.Event()
        writing = [
            asyncio.create_task(each.write(Invitation(server.url, game.codes[each.seat]), answered))
            for each in writers
        ]
        try:
            await asyncio.wait_for(answered.wait(), 60)
            await asyncio.sleep(seconds)
        finally:
            # They stop in the same instant, so that none tries a port that is no longer ours.
            server.process.kill()
            for task in writing:
                task.cancel()
            await asyncio.wait(writing)


def _audit(game: Listing, writers: list[Writer]) -> Counter[str]:
    """A line whose answer never came may have counted, but no more than once."""
    *players, umpire = writers
    with open_game(game.path) as running:
        sent = [each for each in running.file.letters(UMPIRE, 0, None) if "#" in each.text]
        views = [running.view(each.seat) for each in players]
        pulses = running.table.game.world.pulses
    posted = Counter((letter.text, letter.written) for letter in sent)
    on_desks = Counter(
        (line.text.partition(": ")[2], view.status.clock)
        for view in views
        for line in view.desk.written
    )
    # A letter that is heard at once is both posted and on its writer's desk.
    found = Counter(mark for mark, _ in (posted | on_desks).elements())
    extra = pulses - len(umpire.acknowledged)
    return Counter(
        acknowledged=sum(len(each.acknowledged) for each in writers),
        resent=sum(each.resent for each in writers),
        lost=sum(not found[mark] for p in players for mark in p.acknowledged) + max(0, -extra),
        doubled=sum(n - 1 for n in found.values()) + max(0, extra - bool(umpire.pending)),
    )


async def kill_servers(rounds: int, seed: str) -> Tally:
    dice, total = Random(seed), Counter[str]()
    for first in range(0, rounds, _ROUNDS_A_GAME):
        with TemporaryDirectory() as folder:
            game = create_game(Path(folder), read_scenario("alde"), new_terms(seed, ()))
            writers = [Writer(seat) for seat in _LINES]
            for _ in range(min(_ROUNDS_A_GAME, rounds - first)):
                await _one_life(game, writers, dice.uniform(0, _LONGEST_LIFE))
            total.update(_audit(game, writers))
    return Tally(**total)


def main() -> int:
    rounds = int(sys.argv[1]) if sys.argv[1:] else ROUNDS
    tally = asyncio.run(kill_servers(rounds, "kills"))
    print(
        f"{rounds} kills. {tally.acknowledged:,} lines acknowledged, {tally.resent:,} sent again."
    )
    print(f"Lost: {tally.lost}. Applied twice: {tally.doubled}. The target is none.")
    return int(bool(tally.lost or tally.doubled))


if __name__ == "__main__":
    sys.exit(main())
