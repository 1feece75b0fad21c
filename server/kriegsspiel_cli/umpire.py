import click

from kriegsspiel_cli.failure import json_option
from kriegsspiel_cli.seating import invitation_argument, plain_option, sit_at, whole_invitation


@click.command("umpire")
@invitation_argument
@plain_option
@json_option
def command(invite: tuple[str, ...], plain: bool, as_json: bool) -> None:
    """Open the umpire's console, which shows the truth. INVITE is the umpire's link."""
    sit_at(whole_invitation(invite), umpire=True, as_json=as_json)
