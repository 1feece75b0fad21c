import asyncio
from functools import cache
from pathlib import Path
from typing import Any

import click

from kriegsspiel_cli.output import json_option
from kriegsspiel_cli.serving import server
from kriegsspiel_client.plain.json_output import print_json
from kriegsspiel_client.plain.pages import print_pages
from kriegsspiel_server.store.data_folder import Listing, list_games, usual_port
from kriegsspiel_server.store.folder_lock import last_port
from kriegsspiel_shared.text import aligned, counted, harmless


@click.command("serve")
@server.listening_options
@json_option
def command(as_json: bool, **options: Any) -> None:
    """Serve every game in the data folder, with the same invitation codes as before.

    Without --port it uses the port on which the folder was last served."""
    settings = server.ServerSettings(options)

    @cache
    def games() -> list[Listing]:
        found, troubles = list_games(settings.data)
        for trouble in troubles:
            click.echo(harmless(f"Skipped: {trouble}"), err=True)
        return found

    # Given a port, it listens before it has read the folder.
    usual = last_port(settings.data) or usual_port(games() if settings.port is None else [])

    async def serve() -> None:
        async with settings.open(usual) as port:
            if as_json:
                click.echo(settings.notice(port), err=True)
                print_json({"url": settings.url(port)})
            await settings.registry.add_when_read(asyncio.to_thread(games))
            if not as_json:
                print_pages([settings.notice(port)], _served(games(), settings.data))
            await server.until_stopped()

    server.run_server(serve())


def _served(games: list[Listing], data: Path) -> list[str]:
    if not games:
        return [f"There are no games in {data}. `kriegsspiel new` adds one."]
    rows = [(game.name, game.label.title) for game in games]
    return [f"Serving {counted(len(games), 'game')} from {data}:", *aligned(rows)]
