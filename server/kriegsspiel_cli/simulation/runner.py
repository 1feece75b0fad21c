"""Many games of the computer against itself, on every core."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from typing import TypeVar

from attrs import field, frozen

from kriegsspiel_cli.main import COLLECTING
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.formats.attachments import Attachments
from kriegsspiel_server.scenario.loading import Scenario, load
from kriegsspiel_server.store.data_folder import new_terms
from kriegsspiel_server.table.output import results
from kriegsspiel_server.table.scenario_schedule import scheduled_in
from kriegsspiel_server.table.simulation import rehearse
from kriegsspiel_server.table.state import Table
from kriegsspiel_shared.view import Briefing, Result, View

T = TypeVar("T")
U = TypeVar("U")
_Copies = tuple[tuple[str, bytes], ...]


@lru_cache(maxsize=1)
def _load(source: str, attachments: _Copies) -> Scenario:
    return load(source, Attachments(copies=attachments))


@frozen
class Trial:
    source: str
    """The text of a scenario."""
    seed: str | None
    opponents: Mapping[str, str] = field(factory=dict)
    attachments: _Copies = ()
    writer: Callable[[Briefing, View, str], list[str]] = write_orders


def windows_of(trial: Trial) -> Iterator[Table]:
    scenario = _load(trial.source, trial.attachments)
    game = scenario.game
    commanders = tuple(muster.commander for muster in game.setup.musters.values())
    terms = new_terms(trial.seed, commanders, {**scenario.opponents, **trial.opponents})
    return rehearse(game, terms, trial.writer, scheduled_in(scenario))


def play_out(trial: Trial) -> Result:
    result = results.result(deque(windows_of(trial), maxlen=1)[0].game)
    assert result
    return result


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def play_all(trials: Sequence[Trial], jobs: int | None = None) -> Iterator[Result]:
    return on_every_core(play_out, trials, jobs)


def on_every_core(
    work: Callable[[T], U], trials: Sequence[T], jobs: int | None = None
) -> Iterator[U]:
    """The results come in the order of the trials."""
    # Windows allows no more than 61 workers.
    jobs = min(jobs or cores(), len(trials), 61)
    if jobs <= 1:
        yield from map(work, trials)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_set_up_worker)
    try:
        yield from pool.map(work, trials)
    finally:
        pool.shutdown(cancel_futures=True)


def _set_up_worker() -> None:
    """Only the parent process handles Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*COLLECTING)
