from pathlib import Path

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.saved_games import file_or_game, report_restored, restore_options
from kriegsspiel_server.store import backups
from kriegsspiel_server.store.data_folder import list_games


@click.command("repair")
@click.argument("game", metavar="GAME|FILE")
@restore_options
def command(game: str, replace: bool, data: Path, as_json: bool) -> None:
    """Go on from the last whole state of a damaged GAME, or of the damaged backup FILE.

    The damaged game is archived as it is."""
    file = file_or_game(game, data)
    if not backups.fault_in(file):
        raise CommandError(f"{file.name} is not damaged, so nothing has been changed.")
    in_place = any(file.samefile(each.path) for each in list_games(data)[0])
    restored = backups.restore(data, file, replace=replace or in_place, repair=True)
    report_restored(as_json, restored, "repaired")
