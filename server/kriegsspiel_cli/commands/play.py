import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.options.data_folder import data_option
from kriegsspiel_cli.options.opponents import chosen_opponents, opponent_option
from kriegsspiel_cli.options.seats import seat_called
from kriegsspiel_cli.playing import menu
from kriegsspiel_cli.playing.clients import ClientChoice, client_options, on_a_terminal
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_cli.serving.server import run_server
from kriegsspiel_client.connection import Connection
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_client.plain.keyboard import Keyboard
from kriegsspiel_server.host.game_registry import GameRegistry
from kriegsspiel_server.host.network_addresses import LOOPBACK
from kriegsspiel_server.host.server import listening
from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_server.store.data_folder import Listing, create_game, list_games, new_terms
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_shared.protocol.invitations import Invitation, server_url
from kriegsspiel_shared.text import harmless

_FIRST_BATTLE = "alde"


@click.command("play")
@click.argument("scenario", required=False)
@click.option("--seat", metavar="ID", help="The leader to play. [default: the first commander]")
@click.option("--resume/--new", default=None, help="Go on with your last game, or not, unasked.")
@click.option("--seed", help="For tests: the dice then depend on this text alone.")
@opponent_option
@data_option
@client_options
def command(
    scenario: str | None,
    seat: str | None,
    resume: bool | None,
    seed: str | None,
    opponent: tuple[str, ...],
    data: Path,
    **options: Any,
) -> None:
    """Fight SCENARIO against the computer, which takes every other commander. With no SCENARIO,
    a terminal gets a menu.

    The game is saved as you go. Leave with Ctrl+Q or `quit`, and you are offered it next time."""
    client, picked = ClientChoice(**options), None
    if scenario is None and not (seat or resume or client.as_json) and on_a_terminal():
        choice = menu.choose(data, offer_saved=resume is None)
        scenario, picked = (choice, None) if isinstance(choice, str) else (None, choice)
        resume = picked is not None
    read = read_scenario(scenario or _FIRST_BATTLE)
    chosen = seat_called(read.game, seat) if seat else None
    opponents = chosen_opponents(read, opponent)

    async def play() -> None:
        keyboard = Keyboard()
        saved = (picked, "") if picked else None
        if resume is not False and not picked:
            saved = _unfinished(data, read, chosen)
        if saved is None and resume:
            raise CommandError(f"There is no unfinished game of that scenario in {data}.")
        if saved and (resume or await _wants_to_resume(keyboard, saved[1], client)):
            game = saved[0]
        else:
            game = _new_game(data, read, chosen, seed, opponents)
        registry = GameRegistry(write_orders)
        registry.add([game])
        async with listening(registry, LOOPBACK, 0) as port, registry.opened(game.path):
            if (code := game.codes.get(game.label.solo_seat or "")) is None:
                raise CommandError("The umpire has revoked your code for that game.")
            async with Connection(Invitation(server_url(LOOPBACK, port), code)) as connection:
                await client.play(connection, keyboard)
        if client.full_screen and not connection.view.status.result:
            click.echo("The game is saved, and `kriegsspiel play` will offer it again.")

    run_server(play())


def _new_game(
    data: Path, scenario: Scenario, seat: str | None, seed: str | None, opponents: dict[str, str]
) -> Listing:
    commanders = [muster.commander for muster in scenario.game.setup.musters.values()]
    seat = seat or commanders[0]
    terms = new_terms(seed, tuple(other for other in commanders if other != seat), opponents)
    return create_game(data, scenario, terms, solo_seat=seat)


def _unfinished(data: Path, scenario: Scenario, seat: str | None) -> tuple[Listing, str] | None:
    """The newest solo game of this scenario, if it is not over, and how it stands."""
    title = scenario.game.setup.theatre.title
    for game in reversed(list_games(data)[0]):
        played = game.label.solo_seat
        if played and game.label.title == title and seat in (None, played):
            with suppress(StoreError):
                return (game, standing) if (standing := menu.standing(game)) else None
    return None


async def _wants_to_resume(keyboard: Keyboard, standing: str, client: ClientChoice) -> bool:
    """If a script's first line is an order and not yes or no, it gets a new game."""
    question = harmless(f"You have an unfinished game, {standing}. Resume it?")
    if client.full_screen:
        # The keyboard's thread, once started, would take keys from the full-screen client.
        return click.confirm(question, default=True)
    question += " [Y/n] "
    while True:
        out = sys.stderr if client.as_json else sys.stdout
        print(question, end="" if keyboard.is_terminal else "\n", file=out, flush=True)
        line = await keyboard.line()
        reply = None if line is None else line.strip().lower()
        if reply in ("", "y", "yes", "n", "no"):
            return reply not in ("n", "no")
        if line is None or not keyboard.is_terminal:
            keyboard.put_back(line)
            return line is None
