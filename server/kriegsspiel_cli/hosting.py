"""What the commands that run a server share."""

import asyncio
import logging
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs
from attrs import frozen

from kriegsspiel_cli.failure import CommandError
from kriegsspiel_server.host.addresses import EVERY_INTERFACE, LOOPBACK, is_loopback, reachable_at
from kriegsspiel_server.host.server import ListenError
from kriegsspiel_server.store.game_file import StoreError
from kriegsspiel_shared import limits
from kriegsspiel_shared.invitations import DEFAULT_PORT, server_url
from kriegsspiel_shared.text import listed

F = TypeVar("F", bound=Callable[..., Any])

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("kriegsspiel", appauthor=False),
    help="The folder that holds the games. [default: your data folder]",
)


def listening_options(command: F) -> F:
    options = [
        click.option(
            "--port", type=click.IntRange(0, 65535), help=f"0 picks a free one. [{DEFAULT_PORT}]"
        ),
        click.option("--lan", is_flag=True, help="Let other machines on the network join."),
        click.option("--bind", metavar="ADDRESS", help="Listen on this address."),
        click.option(
            "--rate",
            type=click.IntRange(min=1),
            default=limits.REQUESTS_A_SECOND,
            show_default=True,
            help="Requests a second on one connection. A burst may be four times as many.",
        ),
        data_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


@frozen
class Address:
    bound: str

    @classmethod
    def chosen(cls, bind: str | None, lan: bool) -> "Address":
        return cls(bind or (EVERY_INTERFACE if lan else LOOPBACK))

    def url(self, port: int) -> str:
        return server_url(reachable_at(self.bound)[0], port)

    def notice(self, port: int) -> str:
        if is_loopback(self.bound):
            return (
                f"Listening at {self.url(port)}, on loopback.\n"
                "Only this machine can join. Add --lan to let others in."
            )
        first, *others = reachable_at(self.bound)
        if is_loopback(first):
            return f"Listening at {self.url(port)}. This machine seems to be on no network."
        also = f"\nIf that is the wrong one, try {listed(others, 'or')}." if others else ""
        return f"Listening at {self.url(port)}, open to the network.{also}"


async def until_stopped() -> None:
    """Ctrl-C cancels this everywhere. SIGTERM ends it where the loop can catch signals."""
    stopped = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    await stopped.wait()


def run_server(server: Coroutine[Any, Any, None]) -> None:
    logging.basicConfig(format="%(message)s")
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(server)
    except (ListenError, StoreError) as error:
        raise CommandError(str(error)) from None
