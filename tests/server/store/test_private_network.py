"""An umpire's notices stay out of the host's own network. Every address here is a mock's."""

import socket
import sys
from types import SimpleNamespace

import pytest

from kriegsspiel_server.store import notice_services, private_network, saved_games
from kriegsspiel_server.table.records import Addressed
from tests.support.battle import alde
from tests.support.inbox import open_inbox
from tests.support.serving import FakeClock, Server


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"])
def test_the_umpire_is_told_that_only_the_host_may_allow_it(inbox, host):
    game = alde()
    answer = game.say("umpire", f"notify duval: {inbox.address('a').replace('127.0.0.1', host)}")
    assert (answer.code, game.running.file.addresses()) == ("bad-value", [])
    assert "Only its host" in answer.text


def test_a_service_on_the_servers_own_machine_is_refused():
    assert "Only its host" in alde().say("umpire", "notify me: syslog://user").text


def test_a_name_that_turns_out_to_be_private_is_not_called(inbox, monkeypatch):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: look_up("127.0.0.1", *rest))
    monkeypatch.setenv("no_proxy", "*")
    url = inbox.address("a").replace("127.0.0.1", "notices.example")
    assert notice_services.fault_in(url) is None
    assert (notice_services.send(url, "Title", "Words", by_host=False), inbox.tries) == (False, 0)
    assert (notice_services.send(url, "Title", "Words", by_host=True), inbox.tries) == (True, 1)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address.")
def test_a_redirect_into_the_network_is_not_followed(public_inbox, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with open_inbox("127.0.0.2") as inner:
        public_inbox.moved_to = inner.address("b", "http")
        url = public_inbox.address("a")
        assert not notice_services.send(url, "Title", "Words", by_host=False)
        assert (public_inbox.tries, inner.tries) == (1, 0)
        assert notice_services.send(url, "Title", "Words", by_host=True) and inner.tries == 1


async def test_a_server_sends_to_the_hosts_address_and_not_to_the_umpires(tmp_path, inbox):
    server = Server(tmp_path, clock=FakeClock("2027-01-04T07:00Z"))
    saved_games.address(server.game.path, "duval", inbox.address("by-the-host"))
    server.store(Addressed("hohenberg", inbox.address("by-the-umpire")))
    async with server, server.seat("umpire") as umpire:
        await umpire.send("resolve")
        await server.run_until(server.clock.now + 1)
    assert [path for path, _ in inbox.got] == ["/by-the-host"]


@pytest.mark.parametrize(
    ("host", "private"),
    [
        *((each, True) for each in ("10.1.2.3", "100.64.0.9", "fd00::1", "fe80::1", "0.0.0.0")),
        *((each, True) for each in ("64:ff9b::a01:203", "2002:a01:203::", "printer.local")),
        ("2a00:1::99", True),
        ("2a00:2::99", False),
        ("ntfy.example", False),
    ],
)
def test_which_addresses_are_the_hosts_own(monkeypatch, host, private):
    """Nothing is sent. The machine is taken to be on the public network 2a00:1::/64."""
    own = SimpleNamespace(ip=("2a00:1::5", 0, 0), network_prefix=64)
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=[own])])
    assert private_network.is_private(host) == private
