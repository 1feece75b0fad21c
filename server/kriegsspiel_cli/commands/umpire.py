from typing import Any

import click

from kriegsspiel_cli.playing import clients


@click.command("umpire")
@clients.invitation_argument
@clients.client_options
def command(invite: tuple[str, ...], **options: Any) -> None:
    """Open the umpire's console, which shows the truth. INVITE is the umpire's link."""
    clients.join_game(
        clients.whole_invitation(invite), clients.ClientChoice(**options), umpire=True
    )
