from pathlib import Path

import click

from kriegsspiel_cli.saved_games import report, saved_game_options
from kriegsspiel_server.store import backups, saved_games


@click.command("backup")
@click.argument("game")
@click.argument("to", type=click.Path(path_type=Path), default=".")
@saved_game_options
def command(game: str, to: Path, data: Path, as_json: bool) -> None:
    """Copy GAME to a new file, or into the folder TO, even while it is being played."""
    path = saved_games.find(data, game)
    copy = backups.back_up(path, to)
    text = f"{path.stem} is copied to {copy}, with its codes and secrets: keep it from the players."
    report(as_json, text, path, file=copy)
