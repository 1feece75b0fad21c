"""How a server learns of games that are added to its data folder, or changed, while it runs."""

from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from kriegsspiel_server.store.data_folder import Listing, listing
from kriegsspiel_server.store.file_names import SUFFIX
from kriegsspiel_server.store.folder_lock import number_in, write_privately
from kriegsspiel_server.store.formats import StoreError

_SEEN = "server.seen"


class FolderWatch:
    """Finds the games that have been added to a folder or changed, when it is asked to."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps = self._look()

    def last_served(self) -> float | None:
        """The last moment at which a server is known to have been up."""
        return number_in(self._folder / _SEEN)

    def note_serving(self, now: float) -> None:
        with suppress(OSError):
            write_privately(self._folder / _SEEN, str(int(now)))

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
