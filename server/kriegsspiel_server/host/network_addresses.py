"""The address to put in an invitation, and whether an address is on the internet."""

import socket
from contextlib import suppress
from ipaddress import ip_address

from kriegsspiel_server.host.interfaces import Kind, interface_addresses

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".ts.net")


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def is_public(address: str) -> bool:
    """Carrier-grade addresses, which Tailscale also uses, are not public."""
    return ip_address(address).is_global


def is_public_host(host: str) -> bool:
    """A name is public unless it is local by its form, or has an address on a private network."""
    with suppress(ValueError):
        return is_public(host)
    if "." not in host or host.rstrip(".").endswith(_LOCAL_DOMAINS):
        return False
    # Many a server's hosts file gives loopback for its own public name.
    return all(is_public(each) or is_loopback(each) for each in _resolve(host))


def reachable_at(bound: str) -> list[str]:
    """The addresses at which a listener can be reached, the likeliest first. They are read from
    the machine's interfaces: nothing is sent anywhere to find out."""
    if bound not in (EVERY_INTERFACE, "::"):
        return [bound]
    alone = LOOPBACK if bound == EVERY_INTERFACE else "::1"
    return list(interface_addresses(ip_address(bound).version)) or [alone]


def public_addresses(bound: str) -> list[str]:
    """Those on which a listener would be open to the internet."""
    found: list[str] = []
    for address in map(ip_address, _resolve(bound)):
        if address.is_unspecified:
            kinds = interface_addresses(address.version)
            # Some VPNs for games borrow public numbers. They count only if they come first.
            found += list(kinds)[:1] + [each for each in kinds if kinds[each] is not Kind.VPN]
        else:
            found.append(str(address))
    return list(filter(is_public, dict.fromkeys(found)))


def _resolve(host: str) -> list[str]:
    try:
        return [str(each[4][0]) for each in socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []
