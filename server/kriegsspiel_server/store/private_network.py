"""Keeping a thread from calling into the host's own machine or network."""

import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import ifaddr

_NAT64 = ip_network("64:ff9b::/96")
_CALLS = ("socket.connect", "socket.sendto", "socket.sendmsg")
_LOCAL_NAMES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")
_thread = threading.local()


def is_private(host: str) -> bool:
    """As far as can be told without looking a name up."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        name = host.lower().rstrip(".")
        return name == "localhost" or name.endswith(_LOCAL_NAMES)
    if isinstance(address, IPv6Address):
        inner = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or inner or address
    return not address.is_global or address.is_multicast or _is_next_door(address)


def _is_next_door(address: IPv4Address | IPv6Address) -> bool:
    """The machine and its neighbours may have public addresses, and still be behind a firewall."""
    return any(
        address in ip_network((own, ip.network_prefix), strict=False)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.network_prefix and (own := ip.ip if isinstance(ip.ip, str) else ip.ip[0])
    )


@contextmanager
def barred() -> Iterator[None]:
    """Each connection is checked as it is made, so no redirect or change of name gets round it."""
    _watch_sockets()
    _thread.barred = True
    try:
        yield
    finally:
        _thread.barred = False


@cache
def _watch_sockets() -> None:
    sys.addaudithook(_check)


def _check(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _CALLS or not getattr(_thread, "barred", False):
        return
    caller, target = arguments
    if target is None:
        return  # It was checked when it connected.
    if caller.family in (socket.AF_INET, socket.AF_INET6):
        # A name would be looked up after this check, so only a number will do.
        try:
            if not is_private(str(ip_address(target[0]))):
                return
        except ValueError:
            pass
    raise PermissionError("Only the host may send notices into his own network.")
