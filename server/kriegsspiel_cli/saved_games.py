"""Finding a saved game, and reporting what a command did to it."""

from pathlib import Path

import click

from kriegsspiel_cli.errors import CommandError, refusing
from kriegsspiel_cli.options.combining import combined
from kriegsspiel_cli.options.data_folder import data_option
from kriegsspiel_cli.output import json_option, print_answer
from kriegsspiel_server.host.network_addresses import LOOPBACK
from kriegsspiel_server.store.backups import Restored
from kriegsspiel_server.store.data_folder import list_games, usual_port
from kriegsspiel_server.store.folder_lock import last_served_at
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.saved_games import find
from kriegsspiel_shared.protocol.invitations import server_url
from kriegsspiel_shared.text import listed

saved_game_options = combined(data_option, json_option, refusing(StoreError))
"""Adds `--data` and `--json` to a command, and makes a StoreError end it with a plain message."""


def folder_url(data: Path) -> str:
    """The address at which the folder was last served, or else the one that `serve` would use."""
    return last_served_at(data) or server_url(LOOPBACK, usual_port(list_games(data)[0]))


def report(as_json: bool, text: str, game: Path, **facts: object) -> None:
    plain = {key: str(each) if isinstance(each, Path) else each for key, each in facts.items()}
    print_answer(as_json, {"game": game.stem} | plain, [text])


def file_or_game(typed: str, folder: Path) -> Path:
    """Raises StoreError."""
    file = Path(typed)
    if file.is_file():
        return file
    if file.name != typed or file.suffix == ".backup":
        raise CommandError(f"There is no file {typed}.")
    return find(folder, typed)


def report_restored(as_json: bool, restored: Restored, done: str) -> None:
    path, replaced = restored.path, restored.replaced
    said = [f"{path.stem} is {done}."]
    if restored.lost:
        said.append(f"It has lost {listed(restored.lost)}.")
    if restored.window:
        said.append(f"It goes on from window {restored.window}, and the players are told.")
    if replaced:
        said.append(f"The game as it was is archived as {replaced.stem}.")
    facts = {"replaced": replaced, "window": restored.window, "lost": restored.lost}
    report(as_json, " ".join(said), path, file=path, **facts)


restore_options = combined(
    click.option(
        "--replace", is_flag=True, help="If the game is there, archive it and take its place."
    ),
    saved_game_options,
)
