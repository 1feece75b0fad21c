from pathlib import Path

import click

from kriegsspiel_cli.failure import json_option
from kriegsspiel_cli.hosting import Address, listening_options, run_server, until_stopped
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_client.plain.json_form import print_json
from kriegsspiel_client.plain.pages import print_pages
from kriegsspiel_server.host.hall import Hall
from kriegsspiel_server.host.server import listening
from kriegsspiel_server.store.folder import Listing, list_games
from kriegsspiel_shared.invitations import DEFAULT_PORT
from kriegsspiel_shared.text import aligned, counted, harmless


@click.command("serve")
@listening_options
@json_option
def command(
    port: int | None, lan: bool, bind: str | None, rate: int, data: Path, as_json: bool
) -> None:
    """Serve every game in the data folder, with the same invitation codes as before.

    Without --port it uses the port on which the newest game was hosted."""
    games, troubles = list_games(data)
    for trouble in troubles:
        click.echo(harmless(f"Skipped: {trouble}"), err=True)
    if port is None:
        port = next((game.label.port for game in reversed(games) if game.label.port), DEFAULT_PORT)
    address = Address.chosen(bind, lan)

    async def serve(wanted: int) -> None:
        hall = Hall(write_orders)
        hall.add(games)
        async with listening(hall, address.bound, wanted, rate) as bound:
            if as_json:
                click.echo(address.notice(bound), err=True)
                print_json({"url": address.url(bound)})
            else:
                print_pages([address.notice(bound)], _served(games, data))
            await until_stopped()

    run_server(serve(port))


def _served(games: list[Listing], data: Path) -> list[str]:
    if not games:
        return [f"There are no games in {data}. `kriegsspiel host` makes one."]
    rows = [(game.name, game.label.title) for game in games]
    return [f"Serving {counted(len(games), 'game')} from {data}:", *aligned(rows)]
