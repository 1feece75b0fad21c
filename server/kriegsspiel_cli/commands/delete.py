import sys
from pathlib import Path

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.saved_games import report, saved_game_options
from kriegsspiel_server.store import saved_games
from kriegsspiel_server.store.file_names import ARCHIVE
from kriegsspiel_shared.text import harmless, listed


@click.command("delete")
@click.argument("game")
@click.option("--archived", is_flag=True, help="It is one that has been put away.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@saved_game_options
def command(game: str, archived: bool, yes: bool, data: Path, as_json: bool) -> None:
    """Delete GAME for good."""
    path = saved_games.find(data / ARCHIVE if archived else data, game)
    if not yes:
        if not sys.stdin.isatty():
            raise CommandError("Deleting cannot be undone. Add --yes, or use `archive`.")
        click.confirm(harmless(f"Delete {path.stem} for good?"), abort=True, err=True)
    kept = list(map(str, saved_games.delete(path)))
    text = f"{path.stem} is deleted."
    if kept:
        text += f" The backups that upgrades made of it are kept: {listed(kept)}."
    report(as_json, text, path, kept=kept)
