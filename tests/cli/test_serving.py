"""A server on the open network: TLS, a reverse proxy, its health and its log."""

import http.client
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib import import_module

import pytest
import segno
import trustme

from tests.support.browser import PHONE, Seat
from tests.support.processes import COMMAND, ENVIRONMENT, PATIENCE, Process, objects, run
from tests.test_manual import example, page, shell_lines

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def free_ports(count):
    with ExitStack() as held:
        spares = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [spare.getsockname()[1] for spare in spares]


@pytest.fixture
def pems(tmp_path):
    """The authority, and the server's certificate and key."""
    authority, paths = trustme.CA(), [tmp_path / f"{name}.pem" for name in ("ca", "cert", "key")]
    issued = authority.issue_cert("127.0.0.1")
    blobs = (authority.cert_pem, issued.cert_chain_pems[0], issued.private_key_pem)
    for blob, path in zip(blobs, paths, strict=True):
        blob.write_to_path(path)
    return paths


@pytest.mark.long
def test_tls_is_served_directly_and_a_strange_certificate_is_not_trusted(tmp_path, pems):
    authority, cert, key = pems
    flags = ("--port", 0, "--data", tmp_path / "games", "--cert", cert)
    with Process("host", "alde", *flags, "--key", key) as host:
        link = host.next()["seats"]["duval"]
        assert link.startswith("https://")
        assert run("send", link, "ready", SSL_CERT_FILE=str(authority)).returncode == 0
        assert "cannot be trusted" in run("send", link, "ready").stderr
    assert "must be PEM" in run("serve", *flags).stderr
    trustme.CA().private_key_pem.write_to_path(key)
    assert "do not belong together" in run("serve", *flags, "--key", key).stderr


@pytest.mark.long
def test_a_certificate_that_only_the_system_trusts_is_accepted(tmp_path, pems, monkeypatch):
    """As on macOS, whose authorities are in its keychain and not in Python's own list."""
    authority, cert, key = pems

    @contextmanager
    def keychain(context):
        context.load_verify_locations(authority)
        yield

    flags = ("--port", 0, "--data", tmp_path / "games", "--cert", cert, "--key", key)
    with Process("host", "alde", *flags) as host:
        link = host.next()["seats"]["duval"]
        monkeypatch.setattr(import_module("truststore._api"), "_configure_context", keychain)
        assert run("send", link, "ready").returncode == 0


def trusts(authority, port, host="127.0.0.1"):
    context = ssl.create_default_context(cafile=authority)
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
        context.wrap_socket(plain, server_hostname=host).close()
        return True
    return False


def test_a_renewed_certificate_is_used_as_soon_as_both_its_files_are_there(tmp_path, pems, capfd):
    old, cert, key = pems
    (authority := trustme.CA()).cert_pem.write_to_path(new := tmp_path / "new.pem")
    renewed = authority.issue_cert("127.0.0.1")
    flags = ("--port", 0, "--data", tmp_path / "games", "--cert", cert, "--key", key)
    with Process("serve", *flags) as server:
        port = int(server.next()["url"].rpartition(":")[2])
        renewed.cert_chain_pems[0].write_to_path(cert)
        assert (trusts(old, port), trusts(new, port)) == (True, False)
        key.unlink()
        assert trusts(old, port)
        renewed.private_key_pem.write_to_path(key)
        assert (trusts(old, port), trusts(new, port)) == (False, True)
    assert capfd.readouterr().err.count("do not belong together") == 1


@pytest.fixture
def caddy(tmp_path):
    """The by-post page's Caddyfile, on localhost with Caddy's own authority. Gives that, and the
    page's commands with the same changes."""
    if shutil.which("caddy") is None:
        pytest.skip("caddy is not installed")
    port, inner, http_port = free_ports(3)

    def local(text):
        return text.replace("8642", str(inner)).replace("club.example", f"localhost:{port}")

    (home := tmp_path / "caddy").mkdir()
    options = [
        "admin off",
        "local_certs",
        "skip_install_trust",
        "default_bind 127.0.0.1",
        f"http_port {http_port}",
        f'storage file_system "{home.as_posix()}"',
    ]
    site = local(example("by-post.md", "caddyfile"))
    (home / "Caddyfile").write_text("\n".join(["{", *options, "}", site]))
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home))
    authority, ends = home / "pki/authorities/local/root.crt", time.monotonic() + PATIENCE
    with subprocess.Popen(["caddy", "run"], cwd=home, env=os.environ | folders) as process:
        try:
            while not (any(home.rglob("localhost.crt")) and trusts(authority, port, "localhost")):
                assert process.poll() is None and time.monotonic() < ends
                time.sleep(0.05)
            yield authority, [list(map(local, line)) for line in shell_lines(page("by-post.md"))]
        finally:
            process.kill()


@pytest.fixture
def by_post(caddy, tmp_path):
    """A link to the page's campaign."""
    serve, new, *_ = caddy[1]
    with Process(*serve, "--data", tmp_path / "games") as server:
        server.next()
        (game,) = objects(run(*new, "--data", tmp_path / "games", "--json"))
        yield game["seats"]["blucher"]


@pytest.mark.long
def test_the_recipe_for_playing_by_post_gives_an_encrypted_game(caddy, by_post):
    sent = run("send", by_post, "ready", "--json", SSL_CERT_FILE=str(caddy[0]))
    assert (by_post.startswith("https://"), objects(sent)[0]["ok"]) == (True, True)


@pytest.mark.long
async def test_a_browser_plays_through_caddy(by_post, browser):
    blucher = await Seat.at(browser, by_post, ignore_https_errors=True, **PHONE)
    await blucher.say("me: hold")


@pytest.mark.long
@pytest.mark.skipif(os.name != "posix", reason="the service is for Linux")
def test_the_services_commands_add_a_game_that_the_service_serves(tmp_path):
    def local(text):
        text = text.replace("/opt/kriegsspiel/.venv/bin/kriegsspiel", shlex.join(COMMAND))
        return text.replace("/var/lib/kriegsspiel", shlex.quote(str(tmp_path)))

    unit = dict(re.findall(r"(\w+)=(.*)", example("server.md", "ini")))
    serve = shlex.split(local(unit["ExecStart"]).replace("8642", "0"))[len(COMMAND) :]
    script = local(example("server.md", "bash")).replace(f"sudo -u {unit['User']} ", "")
    assert "sudo" not in script
    with Process(*serve) as service:
        url = service.next()["url"]
        new = ["sh", "-c", script, "kriegsspiel", "new", "alde"]
        printed = subprocess.check_output(new, encoding="utf-8", env=ENVIRONMENT)
    assert "It is being served now." in printed and f"{url}/#" in printed


def test_the_manuals_nginx_block_serves_a_game_under_a_sub_path(proxied, pems):
    sent = run("send", proxied, "Marchand: hold", "--json", SSL_CERT_FILE=str(pems[0]))
    assert ("/kriegsspiel/#" in proxied, objects(sent)[0]["ok"]) == (True, True)


@pytest.mark.long
async def test_a_browser_plays_through_it_and_no_code_is_in_its_log(proxied, browser, tmp_path):
    duval = await Seat.at(browser, proxied, ignore_https_errors=True, **PHONE)
    await duval.say("Marchand: hold")
    log = (tmp_path / "access.log").read_text()
    assert "/kriegsspiel/web/game/start.js" in log and proxied.partition("#")[2][:9] not in log


def test_each_seat_has_a_qr_code_of_its_link(tmp_path):
    (game,) = objects(run("new", "alde", "--data", tmp_path, "--json"))
    printed = run("codes", game["game"], "--data", tmp_path, "--qr").stdout
    for seat, link in game["seats"].items():
        lines = printed.partition(f"{seat}: {link.partition('#')[2]}\n")[2].splitlines()
        wanted = [list(map(bool, row)) for row in segno.make_qr(link).matrix_iter(border=4)]
        halves = [[c in dark for c in line] for line in lines for dark in ("▀█", "▄█")]
        assert halves[: len(wanted)] == wanted


@pytest.fixture
def proxied(tmp_path, pems):
    """Duval's link, by way of nginx."""
    if NGINX is None:
        pytest.skip("nginx is not installed")
    _, cert, key = pems
    port, inner = free_ports(2)
    url = f"https://127.0.0.1:{port}/kriegsspiel"
    block = example("server.md", "nginx").replace("8642", str(inner))
    scratch = "".join(
        f"{use}_temp_path {tmp_path};"
        for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log {tmp_path}/access.log; {scratch}"
        f"server {{ listen 127.0.0.1:{port} ssl;"
        f"ssl_certificate {cert}; ssl_certificate_key {key}; {block} }} }}"
    )
    flags = ("--port", inner, "--data", tmp_path / "games", "--url", f"{url}/")
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            with Process("host", "alde", *flags) as host:
                link = host.next()["seats"]["duval"]
                while nginx.poll() is None and not (tmp_path / "pid").exists():
                    time.sleep(0.05)
                yield link
        finally:
            nginx.kill()


@pytest.mark.skipif(os.name != "posix", reason="there is no SIGTERM to catch")
def test_it_answers_for_its_health_logs_no_secret_and_stops_cleanly(tmp_path):
    (game,) = objects(run("new", "alde", "--data", tmp_path, "--json"))
    words = [*COMMAND, "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            place = re.search(r"127.0.0.1:\d+", server.stdout.readline())[0]
            with closing(http.client.HTTPConnection(place)) as asking:
                asking.request("GET", "/health")
                assert asking.getresponse().read() == b"ok\n"
            code = game["seats"]["duval"].partition("#")[2]
            assert run("send", place, code, "write Marchand: swordfish").returncode == 0
        finally:
            server.terminate()
        log = server.stdout.read()
    assert (server.returncode, code in log, "swordfish" in log) == (0, False, False)
    assert not list(tmp_path.glob("*-wal"))
