from pathlib import Path

import click

from kriegsspiel_cli.options.data_folder import data_option
from kriegsspiel_cli.output import json_option
from kriegsspiel_cli.saved_games import plain_store_errors, report
from kriegsspiel_server.store import backups, saved_games


@click.command("backup")
@click.argument("game")
@click.argument("to", type=click.Path(path_type=Path), default=".")
@data_option
@json_option
def command(game: str, to: Path, data: Path, as_json: bool) -> None:
    """Copy GAME to a new file, or into the folder TO, even while it is being played."""
    with plain_store_errors():
        path = saved_games.find(data, game)
        copy = backups.back_up(path, to)
    text = f"{path.stem} is copied to {copy}, with its codes and secrets: keep it from the players."
    report(as_json, text, path, file=copy)
