"""The lock that allows only one server to a data folder, and the address that it last had."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kriegsspiel_server.store.formats import StoreError

_LOCK, _ADDRESS, _PORT = "server.lock", "server.url", "server.port"
_PATIENCE_SECONDS = 1
"""Another command takes the lock for a moment, to see whether a server has it."""


def served_at(folder: Path) -> str | None:
    """The address of the server that has the folder now, if one has."""
    with suppress(OSError):
        url = (folder / _ADDRESS).read_text("utf-8")
        try:
            with FileLock(folder / _LOCK, timeout=0, mode=0o600):
                return None
        except Timeout:
            return url
    return None


def taken(folder: Path, url: str | None) -> StoreError:
    return StoreError(
        f"Another Kriegsspiel is serving {folder}{f' at {url}' if url else ''}. Add a game to it "
        "with `kriegsspiel new`, or give this one another folder with --data."
    )


@contextmanager
def serving(folder: Path, url: str, port: int) -> Iterator[None]:
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / _LOCK, timeout=_PATIENCE_SECONDS, mode=0o600))
            write_privately(folder / _ADDRESS, url)
            write_privately(folder / _PORT, str(port))
        except Timeout:
            raise taken(folder, served_at(folder)) from None
        except OSError as error:
            raise StoreError(f"Cannot use {folder}: {error.strerror}.") from None
        yield


def last_served_at(folder: Path) -> str | None:
    with suppress(OSError):
        return (folder / _ADDRESS).read_text("utf-8") or None
    return None


def last_port(folder: Path) -> int | None:
    return number_in(folder / _PORT)


def write_privately(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text, "utf-8")


def number_in(path: Path) -> int | None:
    with suppress(OSError, ValueError):
        return int(path.read_text("utf-8"))
    return None
