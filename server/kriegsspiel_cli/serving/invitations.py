"""A game's invitations, as a table, as QR codes or as JSON."""

from collections.abc import Iterable

import click

from kriegsspiel_cli.options.new_game import NewGame
from kriegsspiel_server.store.data_folder import Listing
from kriegsspiel_shared.protocol.invitations import DEFAULT_PORT, Invitation
from kriegsspiel_shared.text import aligned, harmless
from kriegsspiel_shared.view import UMPIRE

qr_option = click.option(
    "--qr", is_flag=True, help="Print each link as a QR code too, for a phone."
)
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def print_qr_codes(links: Iterable[tuple[str, Invitation]], *, err: bool) -> None:
    """Black on white, whatever the terminal's own colours."""
    import segno

    for whose, link in links:
        rows = [list(row) for row in segno.make_qr(str(link)).matrix_iter(border=4)]
        click.echo(harmless(f"\n{whose}: {link.code}"), err=err)
        for upper, lower in zip(rows[::2], [*rows[1::2], rows[-1]], strict=True):
            line = "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
            click.secho(line, fg=16, bg=231, err=err)


def invitations_object(game: Listing, url: str) -> dict[str, object]:
    links = {seat: str(Invitation(url, code)) for seat, code in game.codes.items()}
    return {"game": game.name, "url": url, "umpire": links.pop(UMPIRE), "seats": links}


def invitation_pages(game: Listing, new_game: NewGame, url: str) -> list[list[str]]:
    setup, computer = new_game.scenario.game.setup, new_game.terms.computer
    place = url.removeprefix("http://")
    place = place.removesuffix(f":{DEFAULT_PORT}") if ":" in place and "/" not in place else url

    def row(side: str, name: str, seat: str) -> tuple[str, ...]:
        code = game.codes[seat]
        if seat in computer:
            return side, name, "the computer", ""
        return side, name, code, str(Invitation(url, code))

    rows: list[tuple[str, ...]] = [("SIDE", "SEAT", "CODE", "OR THE LINK")]
    for seat, each in setup.seats.items():
        star = "*" if setup.musters[each.side].commander == seat else ""
        rows.append(row(each.side, each.name + star, seat))
    rows.append(row("", "the umpire", UMPIRE))
    notes = [
        "* A commander must be played. The referee runs any other empty seat.",
        "The umpire's code shows everything, and a game can do without him.",
    ]
    if len(computer) == len(setup.musters):
        notes.append("The game is paused until he says 'resume'.")
    how = [
        "Each player opens his link in a browser, or types this with his own code:",
        "",
        f"    kriegsspiel join {place} CODE",
    ]
    return [how, aligned(rows), notes]
