"""The names of a game's files."""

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
