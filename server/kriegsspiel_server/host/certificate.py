"""The server's TLS certificate, which is read again whenever its files change."""

import logging
import ssl
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import Any

_log = logging.getLogger("kriegsspiel")


class CertificateError(Exception):
    pass


class Certificate:
    def __init__(self, chain: Path, key: Path | None) -> None:
        """Raises CertificateError."""
        self._chain, self._key = chain, key or chain
        self._stamps = self._file_stamps()
        self.context = self._latest = self._load()
        self.context.sni_callback = self._use_latest
        self._details = _first_certificate(chain)

    def covers(self, host: str) -> bool:
        return bool(self._details.is_valid_domain_ip(host))

    def hosts(self) -> list[str]:
        """The names and addresses that it is for, without any wildcard."""
        hosts = (*self._details.valid_domains, *self._details.valid_ips)
        return [host for host in hosts if "*" not in host]

    def _use_latest(self, connection: ssl.SSLSocket | ssl.SSLObject, *_: object) -> None:
        """Called in every handshake, whether or not the client names the server."""
        if (stamps := self._file_stamps()) != self._stamps:
            self._stamps = stamps
            try:
                self._latest = self._load()
            except CertificateError as error:
                _log.error("%s The last good certificate is still in use.", error)
        connection.context = self._latest

    def _file_stamps(self) -> list[tuple[int, ...]]:
        with suppress(OSError):
            found = (self._chain.stat(), self._key.stat())
            # The time of the last change counts a mended permission too.
            return [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in found]
        return []

    def _load(self) -> ssl.SSLContext:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            # An empty password, so that a locked key is refused and no prompt holds up a service.
            context.load_cert_chain(self._chain, self._key, password="")
        except OSError as error:
            files = f"the certificate in {self._chain} and the key in {self._key}"
            raise CertificateError(f"Cannot use {files}: {_cause(error)}.") from None
        return context


def _cause(error: OSError) -> str:
    if not isinstance(error, ssl.SSLError):
        return error.strerror or str(error)
    if error.reason == "KEY_VALUES_MISMATCH":
        return "they do not belong together"
    return "each must be PEM, with no password"


def _first_certificate(chain: Path) -> Any:
    # It is slow to import, and most servers have no certificate of their own.
    from asn1crypto import pem, x509

    blocks = pem.unarmor(chain.read_bytes().removeprefix(BOM_UTF8), multiple=True)
    return x509.Certificate.load(next(der for kind, _, der in blocks if "CERTIFICATE" in kind))
