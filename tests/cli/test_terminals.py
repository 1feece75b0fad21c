"""The commands on a real terminal, and across a real network."""

import os
import re
import select
import shutil
import subprocess
import time
import uuid
from contextlib import contextmanager

import pytest

from tests.support.processes import COMMAND, ENVIRONMENT, PATIENCE, Process, run

FULL_SCREEN = b"\x1b[?1049h"


class OnATerminal:
    def __init__(self, *arguments, within=()):
        pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
        self.ours, theirs = pty.openpty()
        environment = ENVIRONMENT | {"TERM": "xterm-256color", "COLUMNS": "100", "LINES": "30"}
        self.popen = subprocess.Popen(
            [*within, *COMMAND, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment,
        )
        os.close(theirs)
        self.shown = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.popen.kill()
        self.popen.wait()
        os.close(self.ours)

    def sees(self, words):
        ends = time.monotonic() + PATIENCE
        while words.encode() not in self.shown:
            assert select.select([self.ours], [], [], ends - time.monotonic())[0], self.shown[-999:]
            self.shown += os.read(self.ours, 1 << 16)

    def type(self, keys):
        os.write(self.ours, keys.encode())


@pytest.mark.long
def test_play_opens_the_full_screen_on_a_terminal_and_plain_lines_when_asked_or_piped(tmp_path):
    with OnATerminal("play", "alde", "--data", tmp_path) as player:
        player.sees("Look at the map first")
        player.type("\x11")
        player.sees("\x1b[?1049l")
        assert (FULL_SCREEN in player.shown, player.popen.wait(PATIENCE)) == (True, 0)
    with OnATerminal("play", "alde", "--data", tmp_path) as player:
        player.sees("Resume it?")
        player.type("\n")
        player.sees("Look at the map first")
    with OnATerminal("play", "alde", "--new", "--plain", "--data", tmp_path) as player:
        player.sees("pts] > ")
        assert FULL_SCREEN not in player.shown
    assert "\x1b" not in run("play", "--new", "--data", tmp_path, input="help\n").stdout


@pytest.mark.long
def test_play_alone_offers_the_lesson_first_and_then_the_game_that_was_left(tmp_path):
    command = ("play", "--plain", "--data", tmp_path)
    with OnATerminal(*command) as player:
        player.sees("q to leave")
        assert b"unfinished" not in player.shown
        player.type("99\n")
        player.sees("The numbers are 1 to")
        player.type("\n")
        player.sees("Try: Brune: march to the Chapel")
        player.type("ready\n")
        player.sees("Lesson 2 of 7")
    with OnATerminal(*command) as player:
        player.sees("q to leave")
        saved = re.search(r"(\d+)  \S*First Command\S*, as Morel, at 07:20", player.shown.decode())
        player.type(f"{saved[1]}\n")
        player.sees("== 07:20")
    with OnATerminal(*command) as player:
        player.type("q\n")
        assert player.popen.wait(PATIENCE) == 0
    with OnATerminal("play", "--json", "--data", tmp_path) as script:
        script.sees('"seat": "duval"')


@pytest.mark.long
def test_host_reads_out_the_codes_and_says_who_has_joined_and_the_clients_open_full_screen(
    tmp_path,
):
    with OnATerminal("host", "alde", "--port", 0, "--data", tmp_path) as host:
        host.sees("Ctrl-C stops")
        table = host.shown.decode()
        address = re.search(r"kriegsspiel join (\S+) CODE", table)[1]
        duval, umpire = (
            re.search(rf"{name} +(\S{{14}}) ", table)[1] for name in (r"Duval\*", "umpire")
        )
        with (
            OnATerminal("join", address, duval) as player,
            OnATerminal("umpire", address, umpire) as him,
        ):
            player.sees("You are Duval")
            him.sees("You are the umpire")
            assert FULL_SCREEN in player.shown
            assert FULL_SCREEN in him.shown
            host.sees("Duval has joined. Here: Duval. Still needed: Hohenberg.")
        host.sees("Duval has gone.")


@contextmanager
def two_machines():
    """Two network namespaces of our own, joined by a cable and to nothing else."""
    if shutil.which("ip") is None:
        pytest.skip("making a network namespace needs the `ip` command of Linux")
    names = [f"ks{uuid.uuid4().hex[:8]}{end}" for end in "ab"]
    steps = [f"netns add {name}" for name in names]
    steps.append(f"-n {names[0]} link add cable type veth peer name cable netns {names[1]}")
    for number, name in enumerate(names, start=1):
        steps += [f"-n {name} addr add 10.77.0.{number}/24 dev cable"]
        steps += [f"-n {name} link set {link} up" for link in ("cable", "lo")]
    try:
        for step in steps:
            made = subprocess.run(["ip", *step.split()], capture_output=True, text=True)
            if made.returncode:
                pytest.skip(f"cannot make a network namespace here: {made.stderr.strip()}")
        yield [("ip", "netns", "exec", name) for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], capture_output=True)


@pytest.mark.long
def test_with_lan_the_invitation_works_from_another_machine(tmp_path):
    with two_machines() as (here, there):
        hosting = ("host", "alde", "--lan", "--computer", "red", "--data", tmp_path)
        with Process(*hosting, within=here) as host:
            invitation = host.next()["seats"]["duval"]
            assert invitation.startswith("http://10.77.0.1:8642/#")
            with OnATerminal("join", invitation, within=there) as player:
                player.sees("Look at the map first")
                player.type("\r")
                player.sees("Enter sends it")
                player.type("\r")
                player.sees("commanded this pulse")
                player.type("\x12")
                player.sees("It is 07:20")
