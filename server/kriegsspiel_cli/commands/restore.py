from pathlib import Path

import click

from kriegsspiel_cli.saved_games import file_or_game, report_restored, restore_options
from kriegsspiel_server.store import backups
from kriegsspiel_server.store.file_names import ARCHIVE


@click.command("restore")
@click.argument("backup", metavar="FILE|GAME")
@restore_options
def command(backup: str, replace: bool, data: Path, as_json: bool) -> None:
    """Bring back a game from the backup FILE, or the archived GAME."""
    restored = backups.restore(data, file_or_game(backup, data / ARCHIVE), replace=replace)
    report_restored(as_json, restored, "restored")
