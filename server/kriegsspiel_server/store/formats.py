"""What makes an SQLite file a game."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path, PurePath

from kriegsspiel_server.store.migrations import FORMAT, OLDEST
from kriegsspiel_shared.protocol.codec import DecodeError

_APPLICATION = 0x4B535031
"""'KSP1', by which a game is told from any other SQLite file."""


class StoreError(Exception):
    """The file cannot be read or written. Nothing in it has changed."""


class DamageError(StoreError):
    """Part of what the file holds cannot be decoded."""

    def __init__(self, name: str, cause: object) -> None:
        super().__init__(f"{name} is damaged: {cause}. `kriegsspiel repair` saves what it can.")


@contextmanager
def store_errors(doing: str, name: str | Path) -> Iterator[None]:
    try:
        yield
    except (DecodeError, zlib.error) as error:
        raise DamageError(str(name), error) from error
    except (sqlite3.Error, UnicodeError) as error:
        raise StoreError(f"Cannot {doing} {name}: {error}.") from error
    except OSError as error:
        raise StoreError(f"Cannot {doing} {name}: {error.strerror}.") from None


def uri_of(path: PurePath) -> str:
    """SQLite wants the server of a Windows share in the path, and not as the URI's host."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(path: Path | None) -> sqlite3.Connection:
    target = f"{uri_of(path.resolve())}?mode=rw" if path else ":memory:"
    return sqlite3.connect(target, uri=True, check_same_thread=False)


def stored_format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def check(db: sqlite3.Connection, name: str) -> None:
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise StoreError(f"{name} is not a Kriegsspiel game.")
    if (version := stored_format(db)) > FORMAT:
        raise StoreError(f"{name} is in format {version}, from a newer Kriegsspiel. Upgrade.")
    if version < OLDEST:
        raise StoreError(f"{name} is in format {version}, which no release has used.")


def begin(db: sqlite3.Connection) -> None:
    schema = files(__package__).joinpath("schema.sql").read_text("utf-8")
    db.execute("PRAGMA journal_mode = WAL")
    db.executescript(f"BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT;")
    db.execute(f"PRAGMA application_id = {_APPLICATION}")
