from collections import Counter
from contextlib import closing

import click

from kriegsspiel_cli.failure import json_option
from kriegsspiel_cli.reading import read_scenario
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_client.plain.json_form import print_json
from kriegsspiel_client.plain.pages import print_pages
from kriegsspiel_server.host.room import computer_requests
from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_server.store.folder import new_terms
from kriegsspiel_server.store.running import RunningGame
from kriegsspiel_server.table import showing, verdicts
from kriegsspiel_shared.codec import to_plain
from kriegsspiel_shared.messages import Request
from kriegsspiel_shared.view import UMPIRE, Result


@click.command("simulate")
@click.argument("scenario")
@click.option("--games", type=click.IntRange(min=1), default=1, help="How many to play.")
@click.option("--seed", help="The same text gives the same games.")
@json_option
def command(scenario: str, games: int, seed: str | None, as_json: bool) -> None:
    """Play SCENARIO with the computer on every side, and print each result."""
    read = read_scenario(scenario)
    wins: Counter[str] = Counter()
    for number in range(1, games + 1):
        result = play_out(read, seed if seed is None or number == 1 else f"{seed}/{number}")
        wins.update(result.winners or ["drawn"])
        if as_json:
            print_json(to_plain(result))
            continue
        losses = ", ".join(f"{side} {men.losses:,}" for side, men in result.sides.items())
        print_pages([f"{number}. {result.text} {result.pulses} pulses; losses: {losses}."])
    if games > 1 and not as_json:
        tally = ", ".join(f"{name} {wins[name]}" for name in (*read.game.setup.musters, "drawn"))
        print_pages([f"Of {games} games: {tally}."])


def computers_only(scenario: Scenario, seed: str | None) -> RunningGame:
    commanders = tuple(muster.commander for muster in scenario.game.setup.musters.values())
    return RunningGame.in_memory(scenario, new_terms(seed, commanders))


def computers_write(game: RunningGame) -> None:
    for seat in game.table.still_writing():
        view = game.view(seat)
        for request in computer_requests(
            view, write_orders(showing.briefing(game.table, seat), view)
        ):
            game.submit(seat, request, by_computer=True)


def play_out(scenario: Scenario, seed: str | None) -> Result:
    game = computers_only(scenario, seed)
    with closing(game.file):
        game.submit(UMPIRE, Request("resume", 1, "resume"))
        while (result := verdicts.result(game.table.game)) is None:
            computers_write(game)
    return result
