"""Files that a command is told to write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from kriegsspiel_cli.errors import CommandError

FILE = click.Path(dir_okay=False, path_type=Path)


def ending(*endings: str) -> Callable[[object, object, Path | None], Path | None]:
    """Checks the file's ending, so that a typing mistake cannot overwrite a game or a scenario."""

    def check(_: object, __: object, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in endings:
            raise click.BadParameter(f"its name must end with {' or '.join(endings)}.")
        if path and not path.parent.is_dir():
            raise click.BadParameter(f"there is no folder {path.parent}.")
        return path

    return check


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    try:
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
