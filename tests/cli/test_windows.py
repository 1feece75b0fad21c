"""What differs on Windows. On any other system it is simulated."""

import asyncio
import gc
import io
import logging
import ntpath
import os
import socket
import struct
import sys
from concurrent.futures import ThreadPoolExecutor

import click
import pytest
from colorama import ansitowin32, initialise

from kriegsspiel_cli import main
from kriegsspiel_cli.serving import server
from kriegsspiel_server.host import event_loop
from tests.support.processes import PATIENCE, objects, run
from tests.support.serving import Server
from tests.support.windows_loop import WINDOWS_SYS, Pretending, windows_events


@pytest.fixture
def serve(monkeypatch):
    """Runs a coroutine as the commands run a server. The tests' own loop is left alone."""
    if sys.platform != "win32":
        events = windows_events()
        for name in ("IocpProactor", "ProactorEventLoop"):
            monkeypatch.setattr(asyncio, name, getattr(events, name), raising=False)
        for module in (asyncio, asyncio.events):
            monkeypatch.setattr(module, "new_event_loop", events.ProactorEventLoop)
    for module in (event_loop, server):
        monkeypatch.setattr(module, "sys", WINDOWS_SYS)
    interval = sys.getswitchinterval()
    with ThreadPoolExecutor(1) as thread:
        yield lambda work: thread.submit(server.run_server, work).result()
    sys.setswitchinterval(interval)


def abort(connection):
    linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    connection.close()


async def health(port):
    reader, writer = await asyncio.open_connection(
        sock=socket.create_connection(("127.0.0.1", port))
    )
    writer.write(b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n")
    answer = await asyncio.wait_for(reader.readuntil(b"ok\n"), PATIENCE)
    writer.close()
    return answer.split()[1]


@pytest.mark.parametrize("accepted", [False, True])
def test_an_aborted_connection_troubles_neither_the_server_nor_its_log(
    serve, tmp_path, caplog, accepted
):
    async def play():
        async with Server(tmp_path) as server:
            for _ in range(3):
                client = socket.create_connection(("127.0.0.1", server.port))
                if accepted:
                    await health(server.port)
                abort(client)
            assert await health(server.port) == b"200"

    serve(play())
    gc.collect()
    assert caplog.text == ""


def test_other_errors_of_the_loop_are_still_logged(serve, caplog):
    async def fail():
        raise ConnectionResetError("swordfish")

    async def lose_a_task():
        await asyncio.wait([asyncio.create_task(fail())])

    serve(lose_a_task())
    gc.collect()
    assert [each.levelno for each in caplog.records] == [logging.ERROR]
    assert "swordfish" in caplog.text


def test_threads_take_turns_of_a_whole_millisecond(serve):
    serve(asyncio.sleep(0))
    assert sys.getswitchinterval() == pytest.approx(0.001)


@pytest.fixture
def command(monkeypatch):
    """Runs the command with its output redirected, and gives the bytes."""
    monkeypatch.setattr(main, "sys", WINDOWS_SYS)
    monkeypatch.setattr(click.core, "os", Pretending(os, name="nt"))
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["kriegsspiel", *map(str, words)])
        for name in ("stdout", "stderr"):
            monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252"))
        with pytest.raises(SystemExit, match="0"):
            main.main()
        sys.stdout.flush()
        return sys.stdout.buffer.getvalue()

    return command


@pytest.mark.parametrize("name", ["$SIDE", "%SIDE%", "*"])
def test_an_argument_arrives_as_it_was_typed(command, monkeypatch, tmp_path, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIDE", "blue")
    (tmp_path / "red").mkdir()
    monkeypatch.setattr(os, "path", Pretending(os.path, expandvars=ntpath.expandvars))
    assert f"no games in {name}.".encode() in command("games", "--data", name)


def test_a_path_may_begin_with_the_home_folder(command, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    command("new", "alde", "--data", "~/games")
    assert len(list(tmp_path.glob("games/*.sqlite"))) == 1


def test_redirected_output_is_utf8_whatever_the_code_page(command, tmp_path):
    (game,) = objects(run("new", "alde", "--data", tmp_path, "--json"))
    printed = command("codes", game["game"], "--qr", "--data", tmp_path).decode()
    assert "█" in printed and "?" not in printed


def test_escape_codes_are_turned_on_in_the_console(command, monkeypatch):
    turned_on = []
    monkeypatch.setattr(initialise, "sys", WINDOWS_SYS)
    monkeypatch.setattr(initialise, "fixed_windows_console", False)
    monkeypatch.setattr(ansitowin32, "os", Pretending(os, name="nt"))
    monkeypatch.setattr(ansitowin32, "enable_vt_processing", turned_on.append)
    command("--version")
    assert len(turned_on) == len(["stdout", "stderr"])
