"""This machine's addresses, ranked by how likely the other players are to reach them."""

import re
from enum import IntEnum
from ipaddress import ip_address

import ifaddr


class Kind(IntEnum):
    PHYSICAL = 0
    UNKNOWN = 1
    VPN = 2
    HOST_ONLY = 3
    """Shared only with this machine's own containers and virtual machines."""


# The first that fits decides. Linux and macOS give a device's name. Windows gives the connection's
# name, such as "Ethernet 2", and the driver's description.
_NAMES = (
    (
        Kind.HOST_ONLY,
        r"^(docker|podman|cni|flannel|cali|(vir|lxc|lxd|incus|mpqemu)br|br-[0-9a-f]{12}$)"
        r"|^(veth(?!ernet)|vboxnet|vmnet|vmenet|vnic|bridge1\d\d)"
        r"|^vethernet \((wsl|default switch|docker|nat\))|virtualbox|^vmware|loopback",
    ),
    # Any other Hyper-V switch may be an external one, which takes over the real address.
    (Kind.UNKNOWN, r"^vethernet"),
    (
        Kind.VPN,
        r"^(u?tun|tap|wg|zt|feth|ppp|ipsec|ham\d|cscotun|gpd\d|nordlynx|proton)"
        r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect|virtual(?! function)",
    ),
    (Kind.PHYSICAL, r"^(en|eth|wl|wi-?fi)"),
)


def interface_addresses(version: int) -> dict[str, Kind]:
    """The likeliest first."""
    found = [
        (_kind(adapter.nice_name, ip.nice_name), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if (address := ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])).version == version
        and not (address.is_loopback or address.is_link_local)
    ]
    return {address: kind for kind, _, address in sorted(found)}


def _kind(*names: str) -> Kind:
    for kind, pattern in _NAMES:
        if any(re.search(pattern, name, re.IGNORECASE) for name in names):
            return kind
    return Kind.UNKNOWN
