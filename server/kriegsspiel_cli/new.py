from contextlib import closing
from pathlib import Path
from typing import Any

import click

from kriegsspiel_cli.data import data_option, url_option
from kriegsspiel_cli.failure import json_option
from kriegsspiel_cli.founding import Founding, founding_options
from kriegsspiel_cli.inviting import invitation_pages, invitations_object
from kriegsspiel_cli.keeping import folder_url, refusing
from kriegsspiel_client.plain.json_form import print_json
from kriegsspiel_client.plain.pages import print_pages
from kriegsspiel_server.store.folder import create_game
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.store.tenancy import served_at
from kriegsspiel_server.table import deadlines


@click.command("new")
@founding_options
@url_option
@data_option
@json_option
def command(url: str | None, data: Path, as_json: bool, **options: Any) -> None:
    """Add a game of SCENARIO to the data folder. A server that is running takes it up at once."""
    founding, url = Founding.chosen(options), url or folder_url(data)
    with refusing():
        game = create_game(data, founding.scenario, founding.terms)
    if as_json:
        print_json(invitations_object(game, url))
        return
    with refusing(), closing(GameFile.open(game.path)) as file:
        sitting = file.sitting()
    served = "It is being served now." if served_at(data) else "`kriegsspiel serve` serves it."
    print_pages(
        [game.label.title],
        *invitation_pages(game, founding, url),
        [deadlines.in_words(sitting)] * bool(sitting.timetable),
        [f"It is saved as {game.path}.", served],
    )
