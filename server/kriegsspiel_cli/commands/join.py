from datetime import datetime
from typing import Any

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.output import print_answer
from kriegsspiel_cli.playing import clients, joined_games
from kriegsspiel_client.connection import Connection
from kriegsspiel_shared.text import aligned


@click.command("join")
@click.argument("invite", nargs=-1, metavar="[INVITE | NUMBER]")
@click.option("--forget", is_flag=True, help="Take the game off your list, and do not join it.")
@clients.client_options
def command(invite: tuple[str, ...], forget: bool, **options: Any) -> None:
    """Take your seat in a game. INVITE is the host's link, or an address and a code.

    Alone, it lists the games that you have joined, each with its NUMBER."""
    games, client = joined_games.remembered(), clients.ClientChoice(**options)
    if not invite:
        _list(games, client.as_json)
        return
    if len(invite) == 1 and invite[0].isascii() and invite[0].isdigit():
        links = {str(number): game.link for number, game in enumerate(games, start=1)}
        if invite[0] not in links:
            raise CommandError(f"You have no game {invite[0]}. `kriegsspiel join` lists them.")
        invite = (links[invite[0]],)
    invitation = clients.whole_invitation(invite)
    if forget:
        joined_games.forget(str(invitation))
        _list(joined_games.remembered(), client.as_json)
        return

    def remember(connection: Connection) -> None:
        joined_games.remember(str(invitation), connection.briefing.title, connection.view.seat)

    clients.join_game(invitation, client, umpire=False, on_joining=remember)


def _list(games: list[joined_games.Joined], as_json: bool) -> None:
    """Without the codes, which someone may be reading over his shoulder."""
    rows, objects = [("", "GAME", "SEAT", "AT", "LAST JOINED")], []
    for number, game in enumerate(games, start=1):
        url, day = game.link.partition("/#")[0], f"{datetime.fromtimestamp(game.last):%Y-%m-%d}"
        rows.append((str(number), game.title, game.seat, url, day))
        objects.append({"number": number, "title": game.title, "seat": game.seat, "url": url})
    listing = [aligned(rows), ["`kriegsspiel join NUMBER` takes your seat again."]]
    none = [["You have joined no games. Ask your host for a link: `kriegsspiel join LINK`."]]
    print_answer(as_json, objects, *(listing if games else none))
