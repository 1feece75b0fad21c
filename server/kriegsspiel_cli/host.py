from pathlib import Path

import click

from kriegsspiel_cli.failure import CommandError, json_option
from kriegsspiel_cli.hosting import Address, aligned, listening_options, run_server, until_stopped
from kriegsspiel_cli.reading import read_scenario
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_client.plain.json_form import print_json
from kriegsspiel_client.plain.pages import print_pages
from kriegsspiel_server.host.hall import Hall
from kriegsspiel_server.host.server import listening
from kriegsspiel_server.store.folder import Listing, create_game, new_terms
from kriegsspiel_server.world.game import Setup
from kriegsspiel_shared.invitations import DEFAULT_PORT, Invitation
from kriegsspiel_shared.text import listed
from kriegsspiel_shared.view import UMPIRE


@click.command("host")
@click.argument("scenario")
@click.option("--computer", multiple=True, metavar="SIDE", help="The computer commands this side.")
@click.option("--seed", help="For tests: the dice then depend on this text alone.")
@listening_options
@json_option
def command(
    scenario: str,
    computer: tuple[str, ...],
    seed: str | None,
    port: int | None,
    lan: bool,
    bind: str | None,
    rate: int,
    data: Path,
    as_json: bool,
) -> None:
    """Make a game of SCENARIO, serve it, and print an invitation for each seat."""
    read, address = read_scenario(scenario), Address.chosen(bind, lan)
    setup = read.game.setup
    terms = new_terms(seed, _commanders(setup, computer))

    async def host() -> None:
        hall = Hall(write_orders)
        wanted = DEFAULT_PORT if port is None else port
        async with listening(hall, address.bound, wanted, rate) as bound:
            game = create_game(data, read, terms, port=bound)
            hall.add([game])
            async with hall.room(game.path):
                if as_json:
                    click.echo(address.notice(bound), err=True)
                    print_json(_invitations_object(game, address.url(bound)))
                else:
                    _announce(game, setup, terms.computer, address, bound)
                await until_stopped()

    run_server(host())


def _commanders(setup: Setup, sides: tuple[str, ...]) -> tuple[str, ...]:
    known = {side.lower(): muster.commander for side, muster in setup.musters.items()}
    named = [side.strip().lower() for given in sides for side in given.split(",")]
    for side in named:
        if side not in known:
            raise CommandError(f"There is no side '{side}'. The sides are {listed(list(known))}.")
    return tuple(dict.fromkeys(known[side] for side in named))


def _invitations_object(game: Listing, url: str) -> dict[str, object]:
    links = {seat: str(Invitation(url, code)) for seat, code in game.codes.items()}
    return {"game": game.name, "url": url, "umpire": links.pop(UMPIRE), "seats": links}


def _announce(
    game: Listing, setup: Setup, computer: tuple[str, ...], address: Address, port: int
) -> None:
    def link(seat: str) -> str:
        return (
            "the computer"
            if seat in computer
            else str(Invitation(address.url(port), game.codes[seat]))
        )

    rows = [("", "Umpire", link(UMPIRE))]
    for seat, place in setup.seats.items():
        commands = setup.musters[place.side].commander == seat
        rows.append((place.side, place.name + " (commander)" * commands, link(seat)))
    paused = "\nThe game is paused, until the umpire says 'resume'." * (
        len(computer) == len(setup.musters)
    )
    print_pages(
        [setup.theatre.title, address.notice(port)],
        aligned(rows),
        [
            "Give each player his own link, for `kriegsspiel join LINK`. Only the commanders must",
            f"be played. The umpire's, for `kriegsspiel umpire LINK`, shows everything.{paused}",
        ],
        [f"The game is saved as {game.path}.", "Ctrl-C stops, and `kriegsspiel serve` goes on."],
    )
