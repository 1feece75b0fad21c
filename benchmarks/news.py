"""How much a commander has to read in a window.

    python -m benchmarks.news

`hard` plays every side of each scenario, on four seeds. It counts the characters of each
commander's log lines and letters.
"""

from itertools import count

from kriegsspiel_cli.simulation.runner import on_every_core
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.loading import open_scenario
from kriegsspiel_server.store.data_folder import new_terms
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.protocol.messages import Request
from kriegsspiel_shared.view import UMPIRE

SCENARIOS = ("alde", "hundred-days", "marengo", "street-crossing", "waterloo")
SEEDS = ("s1", "s2", "s3", "s4")


def read_in(trial: tuple[str, str]) -> tuple[int, int]:
    """The characters, and the windows, of all the commanders of one game."""
    game = RunningGame.in_memory(open_scenario(trial[0]), new_terms(trial[1], ()))
    seats = [muster.commander for muster in game.table.game.setup.musters.values()]
    briefings, ids = {seat: seat_views.briefing(game.table, seat) for seat in seats}, count()
    while not game.table.over:
        lines = [(s, x) for s in seats for x in write_orders(briefings[s], game.view(s), "hard")]
        for seat, line in (*lines, (UMPIRE, "resolve")):
            game.submit(seat, Request(str(next(ids)), game.table.session.window, line))
    letters = (each.text for seat in seats for each in game.file.letters(seat, 0, None))
    log = (each.text for seat in seats for each in game.file.log(seat, 0, None))
    return sum(map(len, (*letters, *log))), len(seats) * game.table.session.window


def main() -> None:
    for name in SCENARIOS:
        games = list(on_every_core(read_in, [(name, seed) for seed in SEEDS]))
        characters, windows = map(sum, zip(*games, strict=True))
        print(f"{name:16} {characters // windows:5} characters a window")


if __name__ == "__main__":
    main()
