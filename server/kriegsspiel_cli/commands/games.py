from datetime import UTC, datetime
from pathlib import Path

import click

from kriegsspiel_cli.output import print_answer
from kriegsspiel_cli.saved_games import saved_game_options
from kriegsspiel_server.store.data_folder import Listing, list_games, reading
from kriegsspiel_server.store.file_names import ARCHIVE
from kriegsspiel_server.store.folder_lock import served_at
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_shared.text import aligned, harmless


@click.command("games")
@click.option("--archived", is_flag=True, help="List those that have been put away.")
@saved_game_options
def command(archived: bool, data: Path, as_json: bool) -> None:
    """List the saved games, oldest first. It shows nothing that a player may not know."""
    folder = data / ARCHIVE if archived else data
    games, troubles = list_games(folder, copies=archived)
    rows, objects = [("GAME", "TITLE", "BEGUN", "WINDOW", "STATE", "CLOSES")], []
    for game in games:
        try:
            state, turn = _standing(game)
        except StoreError as error:
            troubles.append(str(error))
            continue
        session = game.outline
        made = datetime.fromtimestamp(game.label.created, UTC)
        closes = datetime.fromtimestamp(ms / 1000, UTC) if (ms := session.closes_ms) else None
        began = f"{made.astimezone():%Y-%m-%d}"
        due = f"{closes.astimezone():%a %d %b %H:%M}" if closes else ""
        rows.append((game.name, game.label.title, began, str(session.window), state, due))
        created, deadline = (at and at.isoformat(timespec="seconds") for at in (made, closes))
        facts = {"game": game.name, "title": game.label.title, "created": created, "state": state}
        objects.append({**facts, "turn": turn, "window": session.window, "deadline": deadline})
    url = None if archived else served_at(data)
    where = [f"They are in {folder}" + (f", and served at {url}." if url else ".")]
    pages = [aligned(rows), where] if objects else [[f"There are no games in {folder}."]]
    print_answer(as_json, objects, *pages)
    for trouble in troubles:
        click.echo(harmless(f"Skipped: {trouble}"), err=True)


def _standing(game: Listing) -> tuple[str, int]:
    with reading(game.path) as file:
        turn, over = file.turn(game.outline.window)
    return "over" if over else "paused" if game.outline.paused else "playing", turn
