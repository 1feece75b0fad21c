import click

from kriegsspiel_cli.seating import (
    Face,
    face_options,
    invitation_argument,
    sit_at,
    whole_invitation,
)


@click.command("join")
@invitation_argument
@face_options
def command(invite: tuple[str, ...], plain: bool, as_json: bool, theme: str | None) -> None:
    """Take your seat in a game. INVITE is the host's link, or an address and a code."""
    sit_at(whole_invitation(invite), Face(plain, as_json, theme), umpire=False)
