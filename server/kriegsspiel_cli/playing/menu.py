"""What `play` offers when it is given no scenario."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import click

from kriegsspiel_cli.scenario.description import extent, indented
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.scenario.formats.source import shipped_names
from kriegsspiel_server.store.data_folder import Listing, list_games, open_game
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_shared.text import harmless

_MOST_SAVED = 3


def standing(game: Listing) -> str | None:
    """Such as 'as Duval, at 09:20, turn 3', or None if the game is over. Raises StoreError."""
    with open_game(game.path) as running:
        setup, world = running.table.game.setup, running.table.game.world
    name = setup.seats[game.label.solo_seat or ""].name
    when = f"{setup.theatre.hour(world.clock)}, turn {world.turn}"
    return None if world.verdict else f"as {name}, at {when}"


def choose(data: Path, *, offer_saved: bool) -> str | Listing:
    """The name of a scenario to begin, or a game to go on with."""
    scenarios = {name: read_scenario(name) for name in shipped_names()}
    names = sorted(scenarios, key=lambda name: scenarios[name].scale.menu_heading)
    saved = list(islice(_unfinished(data), _MOST_SAVED)) if offer_saved else []
    lines, heading = ["KRIEGSSPIEL: choose a battle", ""], ""
    for number, name in enumerate(names, start=1):
        scenario = scenarios[name]
        if scenario.scale.menu_heading != heading:
            lines += ["", heading := scenario.scale.menu_heading, ""]
        title = click.style(scenario.game.setup.theatre.title, bold=True)
        lines += [f"{number:3}  {title} ({extent(scenario)})", *indented(scenario.summary, 5)]
    if saved:
        lines += ["", "Or go on with an unfinished one", ""]
    for number, (game, stands) in enumerate(saved, start=len(names) + 1):
        title = click.style(harmless(game.label.title), bold=True)
        lines.append(f"{number:3}  {title}, {harmless(stands)}")
    click.echo("\n".join([*lines, ""]))
    choices: list[str | Listing] = [*names, *(game for game, _ in saved)]
    answers = {str(number): each for number, each in enumerate(choices, start=1)}
    answers |= {name: name for name in names}
    while True:
        typed = click.prompt("A number, or q to leave", default="1").strip().lower().rstrip(".")
        if typed in answers:
            return answers[typed]
        if typed in ("q", "quit", "exit"):
            raise click.exceptions.Exit
        click.echo(f"The numbers are 1 to {len(choices)}.")


def _unfinished(data: Path) -> Iterator[tuple[Listing, str]]:
    """The newest solo game of each title and seat, where it is not over."""
    solo = (game for game in list_games(data)[0] if game.label.solo_seat)
    newest = {(game.label.title, game.label.solo_seat): game for game in solo}
    for game in sorted(newest.values(), key=lambda game: -game.label.created):
        with suppress(StoreError):
            if found := standing(game):
                yield game, found
