"""Ending a command with a plain message and the right exit status."""

from typing import IO, Any

import click

from kriegsspiel_shared.text import harmless

REFUSED = 1


class CommandError(click.ClickException):
    exit_code = REFUSED

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(harmless(self.message), err=True)


class OutcomeUnknownError(CommandError):
    exit_code = 3
