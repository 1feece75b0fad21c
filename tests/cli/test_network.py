"""Where a server agrees to listen, and the address that its invitations carry."""

import socket
import subprocess
from codecs import BOM_UTF8

import ifaddr
import pytest
import trustme

from kriegsspiel_cli.commands import serve
from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.serving.server import ServerSettings
from tests.cli.test_terminals import two_machines
from tests.support.processes import COMMAND, ENVIRONMENT, PATIENCE, Process

PUBLIC, PUBLIC_6, HOME = "11.0.0.1", "2a00::1", "192.168.178.20"
NAMES = {
    "club.example": [PUBLIC],
    "own.example": ["127.0.1.1"],
    "laptop.example": [HOME, PUBLIC_6],
    "pi.example": [HOME],
}


def adapter(name, address, description=None):
    ip = (address, 0, 0) if ":" in address else address
    return ifaddr.Adapter(name, description or name, [ifaddr.IP(ip, 24, name)])


RENTED = [adapter("eth0", PUBLIC), adapter("eth1", "10.0.0.2"), adapter("docker0", "172.17.0.1")]
LAPTOP = [adapter("wlan0", HOME), adapter("wlan0", PUBLIC_6)]


@pytest.fixture
def door(monkeypatch, tmp_path):
    """What `serve` would do on a machine with such adapters. Nothing listens or is looked up."""
    numeric = socket.getaddrinfo

    def look_up(host, port, **options):
        addresses = NAMES.get(host, [host])
        return [numeric(each, port, flags=socket.AI_NUMERICHOST)[0] for each in addresses]

    def door(adapters, flags, *more):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        words = [*flags.split(), *map(str, more), "--data", str(tmp_path)]
        return ServerSettings(serve.command.make_context("serve", words).params)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return door


@pytest.mark.parametrize(
    ("adapters", "flags"),
    [
        (RENTED, "--lan"),
        (RENTED, "--bind 0.0.0.0"),
        (RENTED, f"--bind {PUBLIC}"),
        (RENTED, "--bind club.example"),
        (RENTED, "--lan --behind-proxy --url https://club.example"),
        ([adapter("ppp0", PUBLIC)], "--lan"),
        (LAPTOP, "--bind ::"),
        (LAPTOP, "--bind ::0"),
        (LAPTOP, "--bind laptop.example"),
        (LAPTOP, "--lan --url club.example"),
        (LAPTOP, f"--lan --url http://{PUBLIC}:8642"),
        (LAPTOP, f"--url http://[{PUBLIC_6}]"),
        (LAPTOP, "--url http://own.example"),
        (LAPTOP, "--url http://unknown.example"),
    ],
)
def test_plain_http_on_the_internet_needs_a_flag(door, adapters, flags):
    with pytest.raises(CommandError, match="--insecure"):
        door(adapters, flags)
    assert door(adapters, flags, "--insecure").url(8642).startswith("http")


@pytest.mark.parametrize(
    ("adapters", "flags", "host"),
    [
        (LAPTOP, "--lan", HOME),
        ([*LAPTOP, adapter("Hamachi", "25.0.0.1")], "--lan", HOME),
        ([adapter("wlan0", "100.72.0.9")], "--lan", "100.72.0.9"),
        ([*RENTED, adapter("tailscale0", "100.64.0.1")], "--bind 100.64.0.1", "100.64.0.1"),
        ([adapter("tailscale0", "fd7a:115c:a1e0::1")], "--bind ::", "[fd7a:115c:a1e0::1]"),
        ([], "--lan", "127.0.0.1"),
        (RENTED, "", "127.0.0.1"),
        (RENTED, "--bind 10.0.0.2", "10.0.0.2"),
        (LAPTOP, "--bind pi.example", "pi.example"),
        *(
            (LAPTOP, f"--lan --url {host}", host)
            for host in (HOME, "127.0.0.1", "pi", "pi.local", "pi.tail1.ts.net", "laptop.example")
        ),
    ],
)
def test_a_private_network_needs_none(door, adapters, flags, host):
    assert door(adapters, flags).url(8642) == f"http://{host}:8642"


HYPER_V = "Hyper-V Virtual Ethernet Adapter"
REAL = [
    ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz"),
    ("Conexión de red", "Realtek PCIe GbE Family Controller"),
    ("Ethernet", "Microsoft Hyper-V Network Adapter"),
    ("vEthernet (External)", HYPER_V),
    *((name, name) for name in ("wlp3s0", "eth0", "en0", "br0", "br-lan")),
]
VPNS = [
    ("office", "WireGuard Tunnel"),
    ("Tailscale", "Tailscale Tunnel"),
    ("ZeroTier One [8056c2e21c000001]", "ZeroTier Virtual Port"),
    ("Ethernet 2", "TAP-Windows Adapter V9"),
    ("Ethernet 3", "PANGP Virtual Ethernet Adapter Secure"),
    ("Local Area Connection", "OpenVPN Data Channel Offload"),
    *((name, name) for name in ("wg0", "tailscale0", "ztabcdef12", "tun0", "tap0", "utun4")),
    *((name, name) for name in ("feth1234", "ppp0", "ipsec0")),
]
HOST_ONLY = [
    ("vEthernet (WSL (Hyper-V firewall))", HYPER_V),
    ("vEthernet (Default Switch)", HYPER_V),
    ("Ethernet 4", "VirtualBox Host-Only Ethernet Adapter"),
    ("VMware Network Adapter VMnet8", "VMware Virtual Ethernet Adapter for VMnet8"),
    *((name, name) for name in ("docker0", "br-0123456789ab", "virbr0", "lxdbr0", "podman0")),
    *((name, name) for name in ("vboxnet0", "vmnet8", "bridge100", "vnic0")),
]


@pytest.mark.parametrize(
    ("better", "worse"),
    [(REAL, VPNS), (REAL, HOST_ONLY), (VPNS, HOST_ONLY), ([("wlan0", None)], [("office", None)])],
)
def test_lan_advertises_the_address_that_others_are_likeliest_to_reach(door, better, worse):
    others = [adapter(name, f"10.0.0.{n}", kind) for n, (name, kind) in enumerate(worse, start=1)]
    for name, kind in better:
        assert door([*others, adapter(name, HOME, kind)], "--lan").own_host == HOME, name


@pytest.mark.parametrize(
    ("flags", "believed"),
    [
        ("", False),
        ("--url https://club.example", True),
        ("--lan --url https://club.example", False),
        ("--lan --url https://club.example --behind-proxy", True),
    ],
)
def test_a_proxy_is_believed_unasked_only_on_loopback(door, flags, believed):
    assert door(LAPTOP, flags).proxied == believed


@pytest.fixture
def certified(door, tmp_path):
    def certified(names, flags):
        issued = trustme.CA().issue_cert(*names.split())
        pem = BOM_UTF8 + issued.cert_chain_pems[0].bytes() + issued.private_key_pem.bytes()
        (path := tmp_path / "both.pem").write_bytes(pem)
        return door(RENTED, flags, "--cert", path)

    return certified


@pytest.mark.parametrize(
    ("names", "flags", "url"),
    [
        ("*.club.example club.example", "--lan", "https://club.example:8642"),
        (f"club.example {PUBLIC}", "--lan", f"https://{PUBLIC}:8642"),
        ("*.club.example", "--lan --url https://war.club.example", "https://war.club.example"),
        ("inner", "--lan --behind-proxy --url https://club.example", "https://club.example"),
    ],
)
def test_invitations_carry_a_name_that_the_certificate_covers(certified, names, flags, url):
    assert certified(names, flags).url(8642) == url


@pytest.mark.parametrize(
    ("flags", "refusal"),
    [
        ("--lan", "Give the address with --url"),
        ("--lan --url https://other.example", "not for other.example"),
        ("--lan --url war.club.example", "must begin with https://"),
    ],
)
def test_or_the_server_does_not_start(certified, flags, refusal):
    with pytest.raises(CommandError, match=refusal):
        certified("*.club.example", flags)


def run_on(machine, *words):
    words = [*machine, *map(str, words)]
    return subprocess.run(
        words, capture_output=True, encoding="utf-8", env=ENVIRONMENT, timeout=PATIENCE
    )


@pytest.mark.long
def test_on_a_real_public_interface_no_game_is_made(tmp_path):
    with two_machines() as (here, _):
        run_on(here, "ip", "addr", "add", f"{PUBLIC}/24", "dev", "cable").check_returncode()
        refused = run_on(here, *COMMAND, "host", "alde", "--lan", "--data", tmp_path)
    assert (refused.returncode, PUBLIC in refused.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.long
@pytest.mark.parametrize(
    ("player", "flags", "admitted"),
    [(PUBLIC, [], False), (PUBLIC, ["--insecure"], True), ("100.64.0.2", [], True)],
)
def test_behind_nat_a_player_from_the_internet_is_refused(tmp_path, capfd, player, flags, admitted):
    """The server has only a private address, and sees the player's own."""
    with two_machines() as (here, there):
        for machine, step in (
            (there, f"addr add {player}/32 dev cable"),
            (there, f"route add 10.77.0.1 dev cable src {player}"),
            (here, f"route add {player} dev cable"),
        ):
            run_on(machine, "ip", *step.split()).check_returncode()
        with Process("host", "alde", "--lan", "--data", tmp_path, *flags, within=here) as host:
            sent = run_on(there, *COMMAND, "send", host.next()["seats"]["duval"], "ready")
    warned = "--insecure" in capfd.readouterr().err
    assert (sent.returncode == 0, warned) == (admitted, not admitted)
    assert admitted or "has no TLS" in sent.stderr
