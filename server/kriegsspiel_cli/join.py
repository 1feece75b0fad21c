import click

from kriegsspiel_cli.failure import json_option
from kriegsspiel_cli.seating import invitation_argument, plain_option, sit_at, whole_invitation


@click.command("join")
@invitation_argument
@plain_option
@json_option
def command(invite: tuple[str, ...], plain: bool, as_json: bool) -> None:
    """Take your seat in a game. INVITE is the host's link, or an address and a code."""
    sit_at(whole_invitation(invite), umpire=False, as_json=as_json)
