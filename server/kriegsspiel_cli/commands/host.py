from contextlib import suppress
from datetime import datetime
from typing import Any

import click

from kriegsspiel_cli.options.new_game import NewGame, new_game_options
from kriegsspiel_cli.output import json_option
from kriegsspiel_cli.serving import invitations, server
from kriegsspiel_client.plain.json_output import print_json
from kriegsspiel_client.plain.pages import print_pages
from kriegsspiel_server.store.data_folder import create_game
from kriegsspiel_server.table.code_holders import name_of
from kriegsspiel_server.world.game import Setup
from kriegsspiel_shared.protocol.invitations import DEFAULT_PORT, Invitation
from kriegsspiel_shared.text import harmless, listed
from kriegsspiel_shared.view import UMPIRE

_HOW_TO_STOP = "Ctrl-C stops, and `kriegsspiel serve` with the same network flags goes on."


@click.command("host")
@new_game_options
@server.listening_options
@invitations.qr_option
@json_option
def command(as_json: bool, qr: bool, **options: Any) -> None:
    """Make a game of SCENARIO, serve it, and print an invitation for each seat."""
    new_game, settings = NewGame.chosen(options), server.ServerSettings(options)
    setup, computer = new_game.scenario.game.setup, new_game.terms.computer

    async def host() -> None:
        async with settings.open(DEFAULT_PORT) as port:
            game = create_game(settings.data, new_game.scenario, new_game.terms, port=port)
            settings.registry.add([game])
            async with settings.registry.opened(game.path):
                url, log = settings.url(port), _PresenceLog(setup, computer, as_json)
                if qr:
                    names = {UMPIRE: "The umpire"}
                    names |= {s: f"{name} ({setup.seats[s].side})" for s, name in log.names.items()}
                    links = [(name, Invitation(url, game.codes[s])) for s, name in names.items()]
                    invitations.print_qr_codes(links, err=as_json)
                if as_json:
                    click.echo(settings.notice(port), err=True)
                    print_json(invitations.invitations_object(game, url))
                else:
                    print_pages(
                        [setup.theatre.title, settings.notice(port)],
                        *invitations.invitation_pages(game, new_game, url),
                        [f"It is saved as {game.path}.", _HOW_TO_STOP, ""],
                    )
                settings.registry.on_presence[game.path] = log.note
                await server.until_stopped()

    server.run_server(host())


class _PresenceLog:
    """Says who comes and goes, and who is still missing."""

    def __init__(self, setup: Setup, computer: tuple[str, ...], as_json: bool) -> None:
        self.names = {seat: each.name for seat, each in setup.seats.items() if seat not in computer}
        self._needed = [m.commander for m in setup.musters.values() if m.commander not in computer]
        self._here: set[str] = set()
        self._as_json = as_json

    def note(self, seat: str, present: bool) -> None:
        self._here = self._here | {seat} if present else self._here - {seat}
        name = self.names.get(seat, "The umpire" if seat == UMPIRE else name_of(seat))
        here = [self.names[each] for each in self.names if each in self._here]
        missing = [self.names[each] for each in self._needed if each not in self._here]
        line = f"{datetime.now():%H:%M}  {name} has {'joined' if present else 'gone'}."
        line += f" Here: {listed(here) or 'no player'}."
        line += f" Still needed: {listed(missing)}." if missing else " Every commander is here."
        # Nobody may be reading any more, and that must not trouble the game.
        with suppress(OSError):
            click.echo(harmless(line), err=self._as_json)
