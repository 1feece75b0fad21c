"""The address to put in an invitation."""

from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "virbr", "vbox", "vmnet", "vethernet", "utun")


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def reachable_at(bound: str) -> list[str]:
    """The addresses at which a listener can be reached, the likeliest first. They are read from
    the machine's interfaces: nothing is sent anywhere to find out."""
    if bound not in (EVERY_INTERFACE, "::"):
        return [bound]
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if (address := ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])).version
        == ip_address(bound).version
        and not (address.is_loopback or address.is_link_local)
    ]
    alone = LOOPBACK if bound == EVERY_INTERFACE else "::1"
    return [address for _, _, address in sorted(found)] or [alone]
