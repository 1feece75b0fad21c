from contextlib import closing
from pathlib import Path
from typing import Any

import click

from kriegsspiel_cli.options.data_folder import url_option
from kriegsspiel_cli.options.new_game import NewGame, new_game_options
from kriegsspiel_cli.output import print_answer
from kriegsspiel_cli.saved_games import folder_url, saved_game_options
from kriegsspiel_cli.serving.invitations import invitation_pages, invitations_object
from kriegsspiel_server.store.data_folder import create_game
from kriegsspiel_server.store.folder_lock import served_at
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.table.timing import deadlines


@click.command("new")
@new_game_options
@url_option
@saved_game_options
def command(url: str | None, data: Path, as_json: bool, **options: Any) -> None:
    """Add a game of SCENARIO to the data folder. A server that is running takes it up at once."""
    new_game, url = NewGame.chosen(options), url or folder_url(data)
    game = create_game(data, new_game.scenario, new_game.terms)
    with closing(GameFile.open(game.path)) as file:
        session = file.session()
    served = "It is being served now." if served_at(data) else "`kriegsspiel serve` serves it."
    print_answer(
        as_json,
        invitations_object(game, url),
        [game.label.title],
        *invitation_pages(game, new_game, url),
        [deadlines.in_words(session)] if session.timetable else [],
        [f"It is saved as {game.path}.", served],
    )
