"""Looking after saved games: finding, archiving and deleting them, lost codes, and addresses."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kriegsspiel_server.scenario.validation.fields import nearest_of
from kriegsspiel_server.store.data_folder import listing, locked
from kriegsspiel_server.store.file_names import ARCHIVE, SUFFIX, parts, unused
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.table.records import Address, Addressed, Coded
from kriegsspiel_shared.protocol.invitations import new_code

WHEN_CLOSED = " Stop the server, or wait until the game has been empty for two minutes."


def find(folder: Path, name: str) -> Path:
    """By its name, whether or not it can be read."""
    paths = {path.stem: path for path in folder.glob(f"*{SUFFIX}")}
    name = name.strip().removesuffix(SUFFIX)
    if path := paths.get(name) or paths.get(name.lower()):
        return path
    raise StoreError(f"There is no game '{name}' in {folder}.{nearest_of(name, paths)}")


def archive(path: Path) -> Path:
    with _putting_away(path):
        return move_to_archive(path)


def delete(path: Path) -> list[Path]:
    """Gives the backups that upgrades made of it, which are kept."""
    with _putting_away(path):
        for part in parts(path):
            part.unlink()
        beside = sorted(path.parent.iterdir())
        return [each for each in beside if each.name.startswith(f"{path.stem}.format-")]


def replace_code(path: Path, holder: str) -> None:
    """It may be done while a server has the game open."""
    with closing(GameFile.open(path)) as file:
        file.commit([Coded(holder, new_code())])


def addresses(path: Path) -> list[Address]:
    with _upgraded(path) as file:
        return file.addresses()


def address(path: Path, holder: str, url: str | None) -> None:
    """It may be done while a server has the game open."""
    with _upgraded(path) as file:
        file.commit([Addressed(holder, url, by_host=True)])


@contextmanager
def _upgraded(path: Path) -> Iterator[GameFile]:
    """An older server that has the game open would go on writing it in the old format."""
    with closing(GameFile.open(path)) as file:
        if not file.is_up_to_date():
            with locked(path, " That one is older: restart the server first."):
                file.upgrade()
        yield file


def move_to_archive(path: Path) -> Path:
    """Moved and not copied, so that a damaged file can be put away too."""
    shelf = path.parent / ARCHIVE
    shelf.mkdir(mode=0o700, exist_ok=True)
    target = unused(shelf, path.stem, SUFFIX)
    # Opening it folds in the log that a crash may have left beside it.
    with suppress(StoreError):
        listing(path)
    for part in parts(path):
        part.replace(target.with_name(target.name + part.name.removeprefix(path.name)))
    return target


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot change {error.filename or path}: {error.strerror}.") from None


@contextmanager
def _putting_away(path: Path) -> Iterator[None]:
    with file_errors(path):
        with locked(path, WHEN_CLOSED):
            yield
        path.with_suffix(".lock").unlink(missing_ok=True)
