"""The names of a game's files."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

SUFFIX = ".sqlite"
ARCHIVE = "archive"
"""The folder, inside the data folder, whose games are not served."""


def parts(path: Path) -> list[Path]:
    """A game's file, and those that SQLite keeps beside it."""
    named = (path.with_name(path.name + ending) for ending in ("", "-wal", "-shm"))
    return [each for each in named if each.exists()]


def unused(folder: Path, stem: str, suffix: str, joint: str = ".") -> Path:
    names = (f"{stem}{joint}{number}" if number > 1 else stem for number in count(1))
    return next(path for name in names if not (path := folder / (name + suffix)).exists())


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """An empty file to fill. It takes the target's name only when it is whole."""
    draft = unused(target.parent, target.name, ".draft")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        yield draft
        draft.replace(target)
    finally:
        for part in parts(draft):
            part.unlink(missing_ok=True)
