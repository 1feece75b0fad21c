from pathlib import Path

import click

from kriegsspiel_cli.options.data_folder import data_option
from kriegsspiel_cli.output import json_option
from kriegsspiel_cli.saved_games import (
    file_or_game,
    plain_store_errors,
    replace_option,
    report_restored,
)
from kriegsspiel_server.store import backups
from kriegsspiel_server.store.file_names import ARCHIVE


@click.command("restore")
@click.argument("backup", metavar="FILE|GAME")
@replace_option
@data_option
@json_option
def command(backup: str, replace: bool, data: Path, as_json: bool) -> None:
    """Bring back a game from the backup FILE, or the archived GAME."""
    with plain_store_errors():
        restored = backups.restore(data, file_or_game(backup, data / ARCHIVE), replace=replace)
    report_restored(as_json, restored, "restored")
