from pathlib import Path

import click

from kriegsspiel_cli.data import data_option
from kriegsspiel_cli.failure import json_option
from kriegsspiel_cli.keeping import refusing, report
from kriegsspiel_server.store import backups, keeping


@click.command("backup")
@click.argument("game")
@click.argument("to", type=click.Path(path_type=Path), default=".")
@data_option
@json_option
def command(game: str, to: Path, data: Path, as_json: bool) -> None:
    """Copy GAME to a new file, or into the folder TO, even while it is being played."""
    with refusing():
        path = keeping.find(data, game)
        copy = backups.back_up(path, to)
    text = f"{path.stem} is copied to {copy}, with its codes and secrets: keep it from the players."
    report(as_json, text, path, file=copy)
