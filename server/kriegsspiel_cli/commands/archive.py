from pathlib import Path

import click

from kriegsspiel_cli.saved_games import report, saved_game_options
from kriegsspiel_server.store import saved_games


@click.command("archive")
@click.argument("game")
@saved_game_options
def command(game: str, data: Path, as_json: bool) -> None:
    """Put GAME away, so that it is no longer served. `restore GAME` brings it back."""
    put = saved_games.archive(saved_games.find(data, game))
    text = f"It is put away as {put}. `kriegsspiel restore {put.stem}` brings it back."
    report(as_json, text, put, file=put)
