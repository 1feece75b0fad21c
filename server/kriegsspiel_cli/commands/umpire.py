import click

from kriegsspiel_cli.playing.clients import (
    ClientChoice,
    client_options,
    invitation_argument,
    join_game,
    whole_invitation,
)


@click.command("umpire")
@invitation_argument
@client_options
def command(invite: tuple[str, ...], plain: bool, as_json: bool, theme: str | None) -> None:
    """Open the umpire's console, which shows the truth. INVITE is the umpire's link."""
    join_game(whole_invitation(invite), ClientChoice(plain, as_json, theme), umpire=True)
