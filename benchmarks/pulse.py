"""How long a pulse of Alde takes, over whole games of the computer against itself.

python benchmarks/pulse.py
"""

import statistics
import sys
import time
from typing import Any
from unittest.mock import patch

from kriegsspiel_cli.reading import read_scenario
from kriegsspiel_cli.simulate import computers_only, computers_write
from kriegsspiel_server.referee.resolve import Ruling, resolve
from kriegsspiel_shared.messages import Request
from kriegsspiel_shared.view import UMPIRE

GAMES = 20
TARGET_MS = 20


def main() -> int:
    referee: list[float] = []
    whole: list[float] = []

    def timed(*arguments: Any) -> Ruling:
        began = time.perf_counter()
        ruling = resolve(*arguments)
        referee.append(1000 * (time.perf_counter() - began))
        return ruling

    with patch("kriegsspiel_server.table.windows.resolve", timed):
        for number in range(GAMES):
            # Read afresh, so that each game starts with nothing cached about its map. It stays
            # paused, so that a window closes only on the line that is timed.
            game = computers_only(read_scenario("alde"), f"benchmark {number}")
            while not game.table.over:
                computers_write(game)
                window, began = game.table.sitting.window, time.perf_counter()
                game.submit(UMPIRE, Request(str(window), window, "resolve"))
                whole.append(1000 * (time.perf_counter() - began))
    for name, times in (("the referee", referee), ("with prose and records", whole)):
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"{name:24} median {statistics.median(times):5.1f} ms, 95% within {slow:5.1f} ms")
    print(f"{len(referee)} pulses in {GAMES} games. The target is a median under {TARGET_MS} ms.")
    return int(statistics.median(referee) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
