"""Ending a command with a plain message and the right exit status."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import click

from kriegsspiel_shared.text import harmless


class CommandError(click.ClickException):
    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(harmless(self.message), err=True)


class OutcomeUnknownError(CommandError):
    exit_code = 3


@contextmanager
def refusing(*errors: type[Exception]) -> Iterator[None]:
    """For errors whose own text says what is wrong."""
    try:
        yield
    except errors as error:
        raise CommandError(str(error)) from None
