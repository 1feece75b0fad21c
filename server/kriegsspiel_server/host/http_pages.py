"""What the game's port gives to a browser: the client's files, and a socket only for its own
pages."""

import gzip
import logging
from collections.abc import Mapping
from email.utils import formatdate
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from attrs import field, frozen
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from kriegsspiel_server.host.network_addresses import is_public

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_GUARDS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
    "Connection": "close",
}
_FOREIGN = "Only this server's own pages may connect. Behind a proxy, start it with --url.\n"
_NO_PAGE = "This Kriegsspiel server has no such page.\n"
_UNENCRYPTED = (
    "This Kriegsspiel server has no TLS, so it serves only private networks. "
    "Its host can set up TLS, or start it with --insecure.\n"
)
_USUAL_PORTS = {"http": 80, "https": 443}


@frozen
class Site:
    files: Mapping[str, Path] = field(factory=dict)
    """A request is only ever looked up in this, and never made into a path."""
    public_url: str | None = None
    private: bool = False
    """Refuses public addresses. Behind NAT, a server cannot tell beforehand that any will come."""

    def answer(self, socket: ServerConnection, request: Request) -> Response | None:
        """None lets a socket open. A proxy may or may not have taken its sub-path off."""
        response = self._response(socket, request)
        if response is not None and request.method == "HEAD":
            response.body = b""
        return response

    def _response(self, socket: ServerConnection, request: Request) -> Response | None:
        if self.private and is_public(socket.remote_address[0]):
            _warn_once()
            return socket.respond(HTTPStatus.FORBIDDEN, _UNENCRYPTED)
        # An offer of any other upgrade, such as curl's to HTTP/2, is ignored.
        if "websocket" in ",".join(request.headers.get_all("Upgrade")).lower():
            ours = self._is_ours(request)
            return None if ours else socket.respond(HTTPStatus.FORBIDDEN, _FOREIGN)
        path = request.path.partition("?")[0]
        if path.rstrip("/").endswith("/health"):
            return socket.respond(HTTPStatus.OK, "ok\n")
        file = self.files.get("index.html" if path.endswith("/") else path.rpartition("/web/")[2])
        if file is None:
            return socket.respond(HTTPStatus.NOT_FOUND, _NO_PAGE)
        return _served(file, request.headers)

    def _is_ours(self, request: Request) -> bool:
        """A browser always says which page asks. Other programs need not."""
        hosts = request.headers.get_all("Host")
        for origin in request.headers.get_all("Origin"):
            scheme = origin.partition(":")[0]
            ours = [self.public_url or "", *(f"{scheme}://{host}" for host in hosts)]
            if (place := _place(origin)) is None or place not in map(_place, ours):
                return False
        return True


@cache
def _warn_once() -> None:
    logging.getLogger("kriegsspiel").warning(
        "A connection from the internet was refused, because it would not be encrypted. "
        "To let such players in, set up TLS (docs/server.md) or add --insecure."
    )


def _place(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname or "", parts.port or _USUAL_PORTS[parts.scheme]
    except (ValueError, KeyError):
        return None


@cache
def _read(file: Path) -> tuple[bytes, bytes, str]:
    whole = file.read_bytes()
    return whole, gzip.compress(whole), f'W/"{sha256(whole).hexdigest()[:20]}"'


def _served(file: Path, asked: Headers) -> Response:
    body, packed, tag = _read(file)
    headers = Headers(_GUARDS, ETag=tag, Date=formatdate(usegmt=True))
    headers["Content-Type"] = f"{_TYPES.get(file.suffix, 'text/plain')}; charset=utf-8"
    if tag in asked.get_all("If-None-Match"):
        return Response(HTTPStatus.NOT_MODIFIED, "Not Modified", headers)
    if "gzip" in "".join(asked.get_all("Accept-Encoding")):
        body, headers["Content-Encoding"] = packed, "gzip"
    headers["Content-Length"] = str(len(body))
    return Response(HTTPStatus.OK, "OK", headers, body)
