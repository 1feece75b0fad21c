from pathlib import Path

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.output import print_answer
from kriegsspiel_cli.saved_games import saved_game_options
from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.store import notice_services, saved_games
from kriegsspiel_server.store.data_folder import Listing, listing
from kriegsspiel_server.table.timing import notices
from kriegsspiel_shared.text import aligned, listed


@click.command("notify")
@click.argument("game")
@click.argument("seat", required=False)
@click.argument("address", required=False)
@saved_game_options
def command(game: str, seat: str | None, address: str | None, data: Path, as_json: bool) -> None:
    """Send the notices of a SEAT in GAME to an apprise ADDRESS too, such as ntfys://TOPIC.

    SEAT may be `umpire`, or `all` for a channel that everyone reads. ADDRESS may be `off`.
    With neither, it lists who gets notices."""
    if seat is not None and address is None:
        raise click.UsageError("Give an ADDRESS too, or `off`.")
    found = listing(saved_games.find(data, game))
    if seat is not None and address is not None:
        _address(found, _holder(found, seat), address.strip())
    rows = [
        (each.holder.removesuffix(":"), notices.service_of(each.url), each.failures)
        for each in saved_games.addresses(found.path)
    ]
    objects = [
        {"seat": holder, "service": service.partition(":")[0], "failures": failures}
        for holder, service, failures in rows
    ]
    lines = aligned((who, service, "failing" if fails else "") for who, service, fails in rows)
    sent = address is not None and address.strip().lower() != "off"
    first = ["A first notice has got through."] if sent else []
    print_answer(as_json, objects, first, lines or ["Nobody gets notices."])


def _holder(game: Listing, seat: str) -> str:
    holders = {each: each for each in sorted(game.codes) if ":" not in each}
    holders["all"] = notices.EVERYONE
    for name, holder in holders.items():
        if key_of(name) == key_of(seat):
            return holder
    raise CommandError(f"There is no seat '{seat}'. Choose from {listed(list(holders), 'or')}.")


def _address(game: Listing, holder: str, url: str) -> None:
    """Stores the address, but only if a first notice gets through to it."""
    if url.lower() == "off":
        saved_games.address(game.path, holder, None)
        return
    fault = notice_services.fault_in(url, by_host=True)
    if fault := fault or notices.too_many(saved_games.addresses(game.path), holder, url):
        raise CommandError(fault)
    title = notices.disarmed(game.label.title)
    if not notice_services.send(url, title, notices.GREETING, by_host=True):
        raise CommandError("A first notice did not get through, so the address is not kept.")
    saved_games.address(game.path, holder, url)
