"""Making a backup, and playing on from one or from what is left of a damaged game."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve, frozen

from kriegsspiel_server.store import damage
from kriegsspiel_server.store.data_folder import Listing, list_games, listing, locked, reading
from kriegsspiel_server.store.database import Origin
from kriegsspiel_server.store.file_names import ARCHIVE, SUFFIX, parts, unused
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.store.saved_games import WHEN_CLOSED, file_errors, move_to_archive
from kriegsspiel_server.table.records import Address, Addressed, Coded, Record
from kriegsspiel_server.table.state import SessionState


@frozen
class Restored:
    path: Path
    replaced: Path | None
    """Where the game that it replaced has been archived."""
    window: int | None
    """The one that play goes on from. None for an archived game, which comes back as it was."""
    lost: list[str]
    """What a repair could not save."""


@frozen
class _Seats:
    """What a restored game keeps from its latest file."""

    session: SessionState
    codes: dict[str, str]
    addresses: list[Address]


@contextmanager
def scratch_copy(path: Path, within: Path | None = None) -> Iterator[GameFile]:
    """In today's format. The game itself is not changed, and its play can go on."""
    with file_errors(within or path), TemporaryDirectory(dir=within) as scratch:
        with reading(path) as file:
            file.copy_to(copy := Path(scratch, path.name))
        with closing(GameFile.open(copy)) as file:
            file.upgrade(keep_a_copy=False)
            yield file


def back_up(path: Path, target: Path) -> Path:
    """Into a folder, the copy is named for the game and the time. Nothing is overwritten. It is
    kept only if a trial of restoring it succeeds."""
    if target.is_dir():
        target = unused(target, f"{path.stem}.{datetime.now():%Y%m%d-%H%M%S}", ".backup")
    elif target.exists():
        raise StoreError(f"{target} is there already. Give a new name, or a folder.")
    with file_errors(target), TemporaryDirectory() as scratch:
        with reading(path) as file:
            file.copy_to(copy := Path(scratch, path.name))
        if fault := fault_in(copy):
            raise fault
        with reading(copy) as file:
            file.copy_to(target)
    return target


def fault_in(path: Path) -> StoreError | None:
    """What a trial of restoring it runs into."""
    with scratch_copy(path) as trial:
        try:
            _play_on(trial, None, None, time.time())
        except StoreError as error:
            return error
    return None


def restore(
    folder: Path, source: Path, *, replace: bool, repair: bool = False, now: float | None = None
) -> Restored:
    with file_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    ours = listing(source)
    present = next((each for each in list_games(folder)[0] if each.identity == ours.identity), None)
    path = present.path if present else _place_for(folder, ours)
    if path.exists() and not replace:
        raise StoreError(
            f"The game {path.stem} is there already. With --replace it is archived, and this "
            "takes its place."
        )
    latest = present or _furthest_archived(folder, ours)
    unarchiving = not (path.exists() or repair) and _is_the_archived_game(ours, latest)
    with locked(path, WHEN_CLOSED), scratch_copy(source, within=folder) as file:
        window, lost = None, list[str]()
        assert file.path
        if repair:
            window, lost = damage.remove(file.path, file.session().line_of_play())
        if unarchiving:
            file.load()
        else:
            window = _play_on(file, window, _seats_in(latest), now or time.time())
        file.set_origin(Origin(path.stem))
        file.settle()
        file.close()
        replaced = move_to_archive(path) if path.exists() else None
        shutil.move(file.path, path)
        for part in parts(source) if unarchiving else ():
            part.unlink()
    if replaced and present and not repair:
        # So that it is never taken for the game itself.
        with suppress(StoreError), closing(GameFile.open(replaced)) as file:
            file.set_origin(evolve(present.origin, backup=True))
    return Restored(path, replaced, window, lost)


def _place_for(folder: Path, game: Listing) -> Path:
    """A file there that cannot be read is taken to be the same game, damaged."""
    name = Path(game.origin.name).name or "game"
    with suppress(StoreError):
        listing(folder / f"{name}{SUFFIX}")
        return unused(folder, name, SUFFIX, "-")
    return folder / f"{name}{SUFFIX}"


def _furthest_archived(folder: Path, game: Listing) -> Listing | None:
    archived = list_games(folder / ARCHIVE, copies=True)[0]
    files = (each for each in archived if each.identity == game.identity)
    return max(files, key=lambda each: each.progress, default=None)


def _is_the_archived_game(source: Listing, latest: Listing | None) -> bool:
    played = source.progress[0] and not source.origin.backup
    return played and latest is not None and latest.path.samefile(source.path)


def _seats_in(latest: Listing | None) -> _Seats | None:
    """None if they cannot be read."""
    if latest:
        with suppress(StoreError), scratch_copy(latest.path) as file:
            return _Seats(file.session(), file.codes(), file.addresses())
    return None


def _play_on(file: GameFile, window: int | None, seats: _Seats | None, now: float) -> int:
    """Checks a copy, and rewinds it to `window`, by default its last. Gives that window."""
    assert file.path
    damage.check(file.path)
    own = file.addresses()
    # Forgetting an address also drops the notices that were waiting for it.
    records: list[Record] = [Addressed(each.holder, None) for each in own]
    records += [Addressed(a.holder, a.url, a.by_host) for a in (seats.addresses if seats else own)]
    if seats:
        records += [Coded(holder, None) for holder in file.codes()]
        records += [Coded(holder, code) for holder, code in seats.codes.items()]
    file.commit(records)
    try:
        game = RunningGame(file, file.load(window))
        window = window or game.table.session.window
        game.restore(window, seats.session if seats else None, now)
        game.view(next(iter(game.table.game.setup.seats)))
    except (LookupError, ValueError) as error:
        raise StoreError(f"{file.name} is damaged: its parts do not fit together.") from error
    return window
