"""The data folder, and the address that its games' invitations carry."""

import os
from pathlib import Path

import click
import platformdirs

from kriegsspiel_shared.protocol.invitations import BadInvitationError, read_address


def usual_folder() -> Path:
    chosen = os.environ.get("KRIEGSSPIEL_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("kriegsspiel", appauthor=False)


def _address(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    try:
        return None if typed is None else read_address(typed.strip())
    except BadInvitationError as error:
        raise click.BadParameter(str(error)) from None


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=usual_folder,
    help="The folder that holds the games. [default: your data folder]",
)
url_option = click.option(
    "--url", callback=_address, help="The address that invitations carry, if not the server's own."
)
