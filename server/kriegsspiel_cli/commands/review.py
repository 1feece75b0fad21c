import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.options.output_files import FILE, ending, writing
from kriegsspiel_cli.output import print_answer
from kriegsspiel_cli.playing.clients import run_client, whole_invitation
from kriegsspiel_cli.saved_games import saved_game_options
from kriegsspiel_client.connection import Connection
from kriegsspiel_client.web.debrief_page import review_page
from kriegsspiel_server.debrief import exports
from kriegsspiel_server.debrief.builder import debrief
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.store import backups, saved_games
from kriegsspiel_shared.debrief import Debrief
from kriegsspiel_shared.protocol.codec import to_plain
from kriegsspiel_shared.protocol.invitations import Invitation

_HASH = re.compile("[0-9a-f]{64}")


def _hashes(_: object, __: object, typed: tuple[str, ...]) -> list[str]:
    hashes = [each.strip().lower() for each in typed]
    if not all(map(_HASH.fullmatch, hashes)):
        raise click.BadParameter("it is 64 letters and figures, as `dice_hash` in any view.")
    return hashes


_ROWS = ending(".csv", ".jsonl")


@click.command("review")
@click.argument("game", nargs=-1, required=True, metavar="GAME")
@click.option(
    "--out", type=FILE, callback=ending(".html", ".htm"), help="The page. [default: GAME.html]"
)
@click.option("--events", type=FILE, callback=_ROWS, help="Also every event: .csv or .jsonl.")
@click.option("--losses", type=FILE, callback=_ROWS, help="Also every loss: .csv or .jsonl.")
@click.option(
    "--hash", "kept", multiple=True, callback=_hashes, help="A dice hash, as a player noted it."
)
@saved_game_options
def command(
    game: tuple[str, ...],
    out: Path | None,
    events: Path | None,
    losses: Path | None,
    kept: list[str],
    data: Path,
    as_json: bool,
) -> None:
    """Write the debrief of GAME as one page that needs no network, and check its dice.

    GAME is a saved game's name, a game file or a backup; or an invitation, which serves an
    umpire at any time and a player once the game is over. It exits with 1 if the dice do not
    check."""
    # Reading a game makes millions of objects, and few cycles, so collect garbage rarely.
    gc.set_threshold(100_000, 100, 100)
    if len(game) > 1 or ("#" in game[0] and not Path(game[0]).is_file()):
        if events or losses or kept:
            raise click.UsageError("--events, --losses and --hash need the game's file.")
        found = run_client(_fetch(whole_invitation(game)))
        name = re.sub(r"\W+", "-", found.briefing.title.lower()).strip("-")[:60] or "review"
    else:
        with _opened(game[0], data) as past:
            found, name = debrief(past, kept), past.file.name.partition(".")[0]
            _export(events, exports.event_rows(past), exports.EVENT_COLUMNS)
            _export(losses, exports.loss_rows(past), exports.LOSS_COLUMNS)
    with writing(page := out or Path(f"{name}.html")) as stream:
        stream.write(review_page(found))
    _report(found, {"page": page, "events": events, "losses": losses}, as_json)
    if found.audit.faults:
        raise CommandError("\n".join([found.audit.verdict, *found.audit.faults]))


async def _fetch(invitation: Invitation) -> Debrief:
    async with Connection(invitation, take_seat=False) as connection:
        if found := await connection.debrief():
            return found
        if connection.view.status.result or connection.view.console:
            raise CommandError("The server did not give the debrief. Try again, or tell the host.")
        raise CommandError("The game is not over, and until it is only an umpire may review it.")


@contextmanager
def _opened(game: str, data: Path) -> Iterator[StoredGame]:
    """A copy is read, so that play can go on, and an old file is not upgraded."""
    is_file = Path(game).suffix and Path(game).is_file()
    with backups.scratch_copy(Path(game) if is_file else saved_games.find(data, game)) as file:
        yield StoredGame(file, file.load())


def _export(path: Path | None, rows: Iterable[exports.Row], columns: tuple[str, ...]) -> None:
    if path is None:
        return
    with writing(path) as stream:
        if path.suffix.lower() == ".csv":
            exports.write_csv(rows, columns, stream)
        else:
            exports.write_json_lines(rows, stream)


def _report(found: Debrief, written: dict[str, Path | None], as_json: bool) -> None:
    paths = {key: path and str(path) for key, path in written.items()}
    lines = [f"Wrote {path}." for path in written.values() if path]
    if not found.audit.faults:
        lines.append(found.audit.verdict)
    if not (over := found.result is not None):
        lines.append("The game is not over: this shows all, so keep it from the players.")
    print_answer(as_json, paths | {"over": over, "dice": to_plain(found.audit)}, lines)
