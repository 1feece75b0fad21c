"""Checking and using an address for notices, through apprise. It is an optional extra, and slow
to import."""

import logging
import os
import re
import sys
from contextlib import nullcontext
from typing import Any
from urllib.parse import parse_qsl

from kriegsspiel_server.store import private_network

_MOST_CHARACTERS = 1000
_READS_A_FILE = re.compile(r"template|(?<!pro)file|pgp|path|subfile|tlsca|cert", re.I)
"""Some services take options that name a file, which would let an umpire post the server's."""
_LOCAL_SERVICES = (
    *("blink1", "dbus", "gio", "glib", "gnome", "kde", "macosx", "qt", "syslog", "windows"),
    *("mqtt", "mqtts", "xmpp", "xmpps"),
)
"""They act on the server's own machine, or connect from a thread that is not watched."""
_ONLY_THE_HOST = (
    "That address is on the server's own machine or network. Only its host may allow that, with "
    "`kriegsspiel notify`."
)
_MISSING = "This server cannot send notices. Its host must install Kriegsspiel's 'notices' extra."


def _service(url: str) -> Any:
    """None if it is no address. Raises ImportError."""
    import apprise
    import certifi

    if sys.platform == "darwin":
        # Mail goes by Python's own list of authorities, which python.org's build leaves empty.
        os.environ.setdefault("SSL_CERT_FILE", certifi.where())
    # Its log would show addresses, with their passwords.
    logging.getLogger("apprise").disabled = True
    return apprise.Apprise.instantiate(url, suppress_exceptions=True)


def fault_in(url: str, *, by_host: bool = False) -> str | None:
    if len(url) > _MOST_CHARACTERS:
        return f"An address may have at most {_MOST_CHARACTERS:,} characters."
    options = parse_qsl(url.partition("?")[2].replace(";", "&"), keep_blank_values=True)
    if any(_READS_A_FILE.search(name) for name, _ in options):
        return "An address may not name a file on the server."
    if not by_host and _is_local(url):
        return _ONLY_THE_HOST
    try:
        service = _service(url) if re.fullmatch(r"[A-Za-z0-9]+://\S+", url) else None
    except ImportError:
        return _MISSING
    if service is None:
        return "That is no address that apprise knows, such as ntfys://TOPIC."
    if not by_host and private_network.is_private(service.host or ""):
        return _ONLY_THE_HOST
    return None


def _is_local(url: str) -> bool:
    return url.partition(":")[0].lower() in _LOCAL_SERVICES


def send(url: str, title: str, body: str, *, by_host: bool) -> bool:
    """Returns whether it got through. A failure may take some seconds."""
    if not by_host and _is_local(url):
        return False
    try:
        with nullcontext() if by_host else private_network.barred():
            if (service := _service(url)) is None:
                return False
            # By default apprise sends it whole, and a service refuses what is past its limit.
            overflow = "split" if service.overflow_mode == "split" else "truncate"
            return bool(
                service.notify(body=body, title=title, body_format="text", overflow=overflow)
            )
    except Exception:
        # Whatever a service's code raises may hold the address, so it is not logged.
        return False
