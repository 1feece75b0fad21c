"""Checks on the TLS options: links must work, and must not cross the internet unencrypted."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from kriegsspiel_cli.errors import CommandError, refusing
from kriegsspiel_server.host.certificate import Certificate, CertificateError
from kriegsspiel_server.host.network_addresses import is_public_host, public_addresses

_RISK = "Without TLS, anyone on the way can read the codes and take a seat."
_REMEDY = "Set up TLS (docs/server.md), or add --insecure."


@refusing(CertificateError)
def load_certificate(chain: Path | None, key: Path | None) -> Certificate | None:
    if key and not chain:
        raise click.UsageError("--key needs --cert.")
    return Certificate(chain, key) if chain else None


def certificate_host(certificate: Certificate, own_addresses: list[str]) -> str:
    """A host for the invitations, at which clients will accept the certificate."""
    hosts = [*filter(certificate.covers, own_addresses), *certificate.hosts()]
    if not hosts:
        raise CommandError("The certificate names no single host. Give the address with --url.")
    return hosts[0]


def check_url(certificate: Certificate, url: str) -> None:
    parts = urlsplit(url)
    if parts.scheme != "https":
        raise CommandError("With --cert, --url must begin with https://.")
    if not certificate.covers(parts.hostname or ""):
        raise CommandError(f"The certificate is not for {parts.hostname}, which --url names.")


def refuse_public_http(bound: str, url: str | None, *, encrypted: bool) -> None:
    if not encrypted and (public := public_addresses(bound)):
        raise CommandError(
            f"This would listen on {public[0]}, a public address. {_RISK}\n{_REMEDY} "
            "For a private network alone, give this machine's address on it to --bind."
        )
    parts = urlsplit(url or "")
    if parts.scheme == "http" and is_public_host(parts.hostname or ""):
        raise CommandError(f"{url} is not on a private network. {_RISK}\n{_REMEDY}")
