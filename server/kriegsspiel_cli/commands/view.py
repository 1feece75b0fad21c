import click

from kriegsspiel_cli.output import json_option
from kriegsspiel_cli.playing.clients import invitation_argument, run_client, whole_invitation
from kriegsspiel_client.connection import Connection
from kriegsspiel_client.plain.json_output import print_json, view_object
from kriegsspiel_client.plain.pages import print_pages
from kriegsspiel_client.plain.session import pages_for
from kriegsspiel_shared.protocol.invitations import Invitation


@click.command("view")
@invitation_argument
@click.option("--all", "everything", is_flag=True, help="Every letter and log line, not 200.")
@json_option
def command(invite: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """Print what a seat can see now, with the map. It does not take the seat."""
    run_client(_view(whole_invitation(invite), everything, as_json))


async def _view(invitation: Invitation, everything: bool, as_json: bool) -> None:
    async with Connection(invitation, take_seat=False, history=everything) as connection:
        view = connection.view
    if as_json:
        print_json(view_object(view))
        return
    pages = pages_for(connection)
    heading, drawn, *rest = pages.window(view.letters, view.log)
    print_pages(pages.brief(), heading, drawn + pages.key(), *rest)
