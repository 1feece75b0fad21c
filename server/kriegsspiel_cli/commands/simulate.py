import sys

import click

from kriegsspiel_cli.options.opponents import chosen_opponents, opponent_option
from kriegsspiel_cli.output import json_option
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_cli.simulation.runner import Trial, play_all
from kriegsspiel_cli.simulation.summary import summary
from kriegsspiel_client.plain.json_output import print_json
from kriegsspiel_client.plain.pages import print_pages
from kriegsspiel_shared.protocol.codec import to_plain

_MOST_GAMES = 100_000
_MOST_LISTED = 10


@click.command("simulate")
@click.argument("scenario")
@click.option("--games", type=click.IntRange(1, _MOST_GAMES), default=1, help="How many to play.")
@click.option("--seed", help="The same text gives the same games.")
@opponent_option
@click.option("--jobs", type=click.IntRange(min=1), help="Games at once. [default: one a core]")
@json_option
def command(
    scenario: str,
    games: int,
    seed: str | None,
    opponent: tuple[str, ...],
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play SCENARIO with the computer on every side, and sum up the results."""
    read = read_scenario(scenario)
    opponents = chosen_opponents(read, opponent)
    seeds = (seed if seed is None or n == 1 else f"{seed}/{n}" for n in range(1, games + 1))
    copies = tuple(read.attachments.items())
    played = play_all([Trial(read.source, each, opponents, copies) for each in seeds], jobs)
    # The bar would be broken up by lines of JSON on the same screen.
    hidden = games == 1 or not sys.stderr.isatty() or (as_json and sys.stdout.isatty())
    results = []
    with click.progressbar(played, games, "Playing", hidden, show_pos=True, file=sys.stderr) as bar:
        for result in bar:
            results.append(result)
            if as_json:
                print_json(to_plain(result))
    if as_json:
        return
    for number, result in enumerate(results if games <= _MOST_LISTED else (), start=1):
        losses = ", ".join(f"{side} {men.losses:,}" for side, men in result.sides.items())
        print_pages([f"{number}. {result.text} {result.pulses} pulses; losses: {losses}."])
    if games > 1:
        print_pages(*summary(read, results, opponents))
