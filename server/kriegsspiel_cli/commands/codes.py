from pathlib import Path

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.options.data_folder import url_option
from kriegsspiel_cli.output import print_answer
from kriegsspiel_cli.saved_games import folder_url, saved_game_options
from kriegsspiel_cli.serving.invitations import invitations_object, print_qr_codes, qr_option
from kriegsspiel_server.store import saved_games
from kriegsspiel_server.store.data_folder import listing
from kriegsspiel_shared.protocol.invitations import Invitation
from kriegsspiel_shared.text import aligned, listed


@click.command("codes")
@click.argument("game")
@click.option("--replace", metavar="SEAT", help="Give a seat, or the umpire, a new code.")
@qr_option
@url_option
@saved_game_options
def command(
    game: str, replace: str | None, qr: bool, url: str | None, data: Path, as_json: bool
) -> None:
    """Print the invitations to GAME. A code that is replaced stops working at once."""
    found = listing(saved_games.find(data, game))
    holders = sorted(found.codes)
    if replace is not None:
        named = [each for each in holders if each.casefold() == replace.strip().casefold()]
        if not named:
            raise CommandError(f"'{replace}' has no code. Those who have are {listed(holders)}.")
        saved_games.replace_code(found.path, named[0])
        found, holders = listing(found.path), named[:1]
    url = url or folder_url(data)
    links = [(holder, Invitation(url, found.codes[holder])) for holder in holders]
    if qr:
        print_qr_codes(links, err=as_json)
    rows = [(holder, str(link)) for holder, link in links]
    replaced = [] if replace is None else ["The old code opens nothing now."]
    print_answer(as_json, invitations_object(found, url), aligned(rows), replaced)
