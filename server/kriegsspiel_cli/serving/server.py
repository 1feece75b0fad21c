"""The network options of `host` and `serve`, and running the server."""

import asyncio
import logging
import signal
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import click

from kriegsspiel_cli.errors import CommandError, refusing
from kriegsspiel_cli.options.combining import combined
from kriegsspiel_cli.options.data_folder import data_option, url_option
from kriegsspiel_cli.serving import tls
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_client.web.files import web_files
from kriegsspiel_server.host.event_loop import new_event_loop
from kriegsspiel_server.host.game_registry import GameRegistry
from kriegsspiel_server.host.http_pages import Site
from kriegsspiel_server.host.network_addresses import (
    EVERY_INTERFACE,
    LOOPBACK,
    is_loopback,
    reachable_at,
)
from kriegsspiel_server.host.server import ListenError, listening
from kriegsspiel_server.store import folder_lock
from kriegsspiel_server.store.folder_watch import FolderWatch
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.invitations import DEFAULT_PORT, server_url
from kriegsspiel_shared.text import harmless, listed

_FILES = 10_240
_PEM = click.Path(exists=True, dir_okay=False, path_type=Path)


listening_options = combined(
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
    click.option("--cert", type=_PEM, help="Serve TLS with this certificate chain."),
    click.option("--key", type=_PEM, help="Its private key, if that is in another file."),
    click.option("--insecure", is_flag=True, help="Serve the internet without TLS."),
    url_option,
    click.option(
        "--behind-proxy",
        is_flag=True,
        help="Believe the X-Forwarded-For header. [default: on loopback with --url]",
    ),
    data_option,
)


class ServerSettings:
    """How a server is reached, and what it serves."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.data: Path = options["data"]
        self.port: int | None = options["port"]
        self.public_url: str | None = options["url"]
        self.rate, self.insecure = options["rate"], options["insecure"]
        data, url = self.data, self.public_url
        self.bound = bound = options["bind"] or (EVERY_INTERFACE if options["lan"] else LOOPBACK)
        self.certificate = certificate = tls.load_certificate(options["cert"], options["key"])
        if served_at := folder_lock.served_at(data):
            raise CommandError(str(folder_lock.taken(data, served_at)))
        # Players can reach loopback at another address only by way of a proxy.
        self.proxied = options["behind_proxy"] or (is_loopback(bound) and url is not None)
        self.own_host = reachable_at(bound)[0]
        """The name or address in its invitations, unless there is a `public_url`."""
        if certificate and url is None:
            self.own_host = tls.certificate_host(certificate, reachable_at(bound))
        elif certificate and url and not self.proxied:
            tls.check_url(certificate, url)
        if not self.insecure:
            tls.refuse_public_http(bound, url, encrypted=certificate is not None)
        self.registry = GameRegistry(write_orders, FolderWatch(data))

    @asynccontextmanager
    async def open(self, usual_port: int) -> AsyncIterator[int]:
        port = usual_port if self.port is None else self.port
        private = not (self.certificate or self.insecure)
        serving = listening(
            self.registry,
            self.bound,
            port,
            self.rate,
            tls=self.certificate.context if self.certificate else None,
            proxied=self.proxied,
            site=Site(web_files(), self.public_url, private),
        )
        # The folder's lock is released only after its games are closed.
        with ExitStack() as folder:
            async with serving as port:
                folder.enter_context(folder_lock.serving(self.data, self.url(port), port))
                yield port

    def url(self, port: int) -> str:
        return self.public_url or self._own_url(port)

    def _own_url(self, port: int) -> str:
        url = server_url(self.own_host, port)
        return url.replace("http", "https", 1) if self.certificate else url

    def notice(self, port: int) -> str:
        here = f"Listening at {self._own_url(port)}"
        if self.public_url:
            reach = "on loopback" if is_loopback(self.bound) else "open to the network"
            return f"{here}, {reach}. Players come by {self.public_url}."
        if is_loopback(self.bound):
            return f"{here}, on loopback.\nOnly this machine can join. Add --lan to let others in."
        first, *others = reachable_at(self.bound)
        if is_loopback(first):
            return f"{here}. This machine seems to be on no network."
        hint = f"\nIf that is the wrong one, try {listed(others, 'or')}."
        return f"{here}, open to the network." + (hint if others and not self.certificate else "")


async def until_stopped() -> None:
    """Ctrl-C cancels this everywhere. SIGTERM ends it where the loop can catch signals."""
    stopped = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    await stopped.wait()


def allow_many_files() -> None:
    """Raises the limit on open files. A game needs 4 and a player 1, and macOS allows 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES if hard == resource.RLIM_INFINITY else min(_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class _Harmless(logging.Formatter):
    """Removes control codes, since an error may quote what a player wrote."""

    def format(self, record: logging.LogRecord) -> str:
        return harmless(super().format(record))


@refusing(ListenError, StoreError)
def run_server(server: Coroutine[Any, Any, None]) -> None:
    (log := logging.StreamHandler()).setFormatter(_Harmless())
    logging.basicConfig(handlers=[log])
    allow_many_files()
    # A request waits for its turn at the interpreter many times while another game's pulse runs.
    # Windows counts the wait in whole milliseconds, and would round a shorter one to none.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(server)
