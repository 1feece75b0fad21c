"""One server to a data folder, and how it learns of games that are added while it runs."""

from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kriegsspiel_server.store.data_folder import Listing, listing
from kriegsspiel_server.store.file_names import SUFFIX
from kriegsspiel_server.store.formats import StoreError

_LOCK, _ADDRESS, _PORT, _SEEN = "server.lock", "server.url", "server.port", "server.seen"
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
            _write(folder / _ADDRESS, url)
            _write(folder / _PORT, str(port))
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
    return _number_in(folder / _PORT)


def _write(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text, "utf-8")


def _number_in(path: Path) -> int | None:
    with suppress(OSError, ValueError):
        return int(path.read_text("utf-8"))
    return None


class Watch:
    """Finds the games that have been added to a folder or changed, when it is asked to."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps = self._look()

    def last_served(self) -> float | None:
        """The last moment at which a server is known to have been up."""
        return _number_in(self._folder / _SEEN)

    def note_serving(self, now: float) -> None:
        with suppress(OSError):
            _write(self._folder / _SEEN, str(int(now)))

    def changed(self, passed_over: Container[Path] = ()) -> list[Listing]:
        """The games that have come, or been written to, since they were last looked at."""
        before, found = self._stamps, []
        kept = {path: stamp for path, stamp in before.items() if path in passed_over}
        self._stamps = self._look(passed_over) | kept
        for path, stamp in self._stamps.items():
            if stamp != before.get(path):
                with suppress(StoreError):
                    found.append(listing(path))
        return found

    def _look(self, passed_over: Container[Path] = ()) -> dict[Path, tuple[object, ...]]:
        return {
            path: (_stamp(path), _stamp(path.with_name(f"{path.name}-wal")))
            for path in self._folder.glob(f"*{SUFFIX}")
            if path not in passed_over
        }


def _stamp(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        if (status := path.stat()).st_size:
            return status.st_ino, status.st_size, status.st_mtime_ns
    return None
