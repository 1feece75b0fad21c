import asyncio
import gzip

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_client.web.files import web_files
from kriegsspiel_server.host.game_registry import GameRegistry
from kriegsspiel_server.host.http_pages import Site
from kriegsspiel_server.host.server import listening


async def get(server, path, *headers, method="GET"):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write("\r\n".join([f"{method} {path} HTTP/1.1", "Host: x", *headers, "", ""]).encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    status, *lines = head.decode().split("\r\n")
    return int(status.split()[1]), dict(line.split(": ", 1) for line in lines), body


@pytest.mark.parametrize("path", ["/", "/?x=1", "/club/games/"])
async def test_the_page_has_a_strict_policy_under_any_sub_path(server, path):
    status, headers, body = await get(server, path)
    policy = headers["Content-Security-Policy"]
    assert status == 200 and b"web/game/start.js" in body
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "*" not in policy


async def test_a_file_is_packed_and_is_not_sent_again_unchanged(server):
    _, headers, body = await get(server, "/club/web/map/hexes.js", "Accept-Encoding: gzip, br")
    assert gzip.decompress(body) == web_files()["map/hexes.js"].read_bytes()
    again = await get(server, "/web/map/hexes.js", f"If-None-Match: {headers['ETag']}")
    assert (again[0], again[2]) == (304, b"")


PAGES = [("/health", 200), ("/", 200), ("/web/map/hexes.js", 200), ("/missing", 404)]


@pytest.mark.parametrize(("path", "status"), PAGES)
async def test_an_offer_of_http2_is_ignored(server, path, status):
    offer = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")
    answered, _, body = await get(server, path, *offer)
    assert (answered, body) == (status, (await get(server, path))[2])


@pytest.mark.parametrize(("path", "status"), PAGES)
async def test_head_gives_the_length_and_no_body(server, path, status):
    answered, headers, body = await get(server, path, method="HEAD")
    length = len((await get(server, path))[2])
    assert (answered, headers["Content-Length"], body) == (status, str(length), b"")


@pytest.mark.parametrize(
    "path",
    [
        "/web/../connection.py",
        "/web/%2e%2e/connection.py",
        "/web/..\\terminal\\styles.tcss",
        "/web/map/../../../../README.md",
        "/web/files.py",
        "/web/map",
    ],
)
async def test_no_path_leads_to_anything_but_the_clients_files(server, path):
    assert (await get(server, path))[0] == 404


@pytest.mark.parametrize(
    ("origin", "admitted"),
    [
        (None, True),
        ("http://127.0.0.1:{port}", True),
        ("https://club.example", True),
        ("https://club.example:8443", False),
        ("http://club.example", False),
        ("http://127.0.0.1:1", False),
        ("https://elsewhere.example", False),
        ("null", False),
        ("http://[", False),
    ],
)
async def test_a_socket_is_only_for_the_servers_own_pages_and_for_programs(origin, admitted):
    site = Site(public_url="https://club.example/kriegsspiel")
    async with listening(GameRegistry(write_orders), "127.0.0.1", 0, site=site) as port:
        try:
            origin = origin and origin.format(port=port)
            async with connect(f"ws://127.0.0.1:{port}/", origin=origin, proxy=None):
                status = 101
        except InvalidStatus as refusal:
            status = refusal.response.status_code
    assert status == (101 if admitted else 403)
