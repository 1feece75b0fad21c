"""How long `kriegsspiel review` takes over a whole Waterloo, and how large the page is.

python -m benchmarks.review
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.host.computer_seats import computer_requests
from kriegsspiel_server.store.data_folder import create_game, new_terms, open_game
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.protocol.messages import Request
from kriegsspiel_shared.view import UMPIRE

TARGET_SECONDS, TARGET_BYTES = 5, 5_000_000


def played_out(folder: Path) -> Path:
    scenario = read_scenario("waterloo")
    commanders = tuple(muster.commander for muster in scenario.game.setup.musters.values())
    path = create_game(folder, scenario, new_terms("a", commanders)).path
    with open_game(path) as game:
        game.submit(UMPIRE, Request("go", 1, "resume"))
        while not game.table.over:
            computers_write(game)
        print(f"Waterloo lasted {game.table.game.world.pulses} pulses.")
    return path


def computers_write(game: RunningGame) -> None:
    for seat in game.table.still_writing():
        view = game.view(seat)
        lines = write_orders(seat_views.briefing(game.table, seat), view, game.table.opponent(seat))
        for request in computer_requests(view, lines):
            game.submit(seat, request, by_computer=True)


def main() -> int:
    with TemporaryDirectory() as folder:
        game, page, times = played_out(Path(folder)), Path(folder, "review.html"), []
        for _ in range(5):
            began = time.perf_counter()
            command = [sys.executable, "-m", "kriegsspiel_cli", "review", game, "--out", page]
            subprocess.run(list(map(str, command)), check=True, capture_output=True)
            times.append(time.perf_counter() - began)
        seconds, size = statistics.median(times), page.stat().st_size
    print(
        f"Its review took {seconds:.1f} s (at worst {max(times):.1f}), and is {size / 1e6:.1f} MB."
    )
    return int(seconds > TARGET_SECONDS or size > TARGET_BYTES)


if __name__ == "__main__":
    sys.exit(main())
