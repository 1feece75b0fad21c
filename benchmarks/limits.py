"""Every stated limit, at it and just over it, in processes whose memory and time are capped.

python -m benchmarks.limits

The caps need a POSIX system.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import msgpack
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.serving import listening
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_client.connection import Connection, JoinError
from kriegsspiel_server.store.data_folder import Listing, create_game, new_terms
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.invitations import Invitation

MOST_MIB, MOST_SECONDS = 500, 60
_CAPPED = (
    sys.executable,
    "-c",
    "import resource; from kriegsspiel_cli.main import main; "
    f"resource.setrlimit(resource.RLIMIT_DATA, ({MOST_MIB << 20},) * 2); "
    f"resource.setrlimit(resource.RLIMIT_CPU, ({MOST_SECONDS},) * 2); main()",
)
_Trial = tuple[str, bool]
"""What was tried, and whether it came out as it should."""


def scenario(side: int = 20, units: int = 2, seats: int = 2, sides: int = 2, size: int = 0) -> str:
    """Each side has a commander. All the other units are the first side's."""
    lines = ["format = 1\ntitle = 'Limits'\nscale = 'battle'\nstart = 1809-05-03T07:00:00"]
    lines += ["[map]\nterrain = '''", *["." * side] * side, "'''"]
    for number in range(sides):
        lines.append(f"[[sides]]\nid = 's{number}'\nunits = [")
        at = f"at = '{side - number},{side}'"
        lines.append(f"{{ id = 'c{number}', name = 'Chief {number}', kind = 'hq', {at} }},")
        for n in range(0 if number else units - sides):
            leads = n < seats - sides
            what = "kind = 'hq', seat = true" if leads else "kind = 'infantry', strength = 500"
            above = "c0" if leads or seats == sides else f"u{n % (seats - sides)}"
            at = f"at = '{n % side + 1},{n // side + 1}', leader = '{above}'"
            lines.append(f"{{ id = 'u{n}', name = 'Unit {n}', {what}, {at} }},")
        lines.append("]")
    text = "\n".join(lines) + "\n"
    return text + "#" * (size - len(text))


def files(folder: Path) -> Iterator[_Trial]:
    """One at the limit must make a game."""
    for over in (0, 1):
        sources = {
            "8 MiB": scenario(size=limits.SCENARIO_BYTES + over),
            "500 x 500": scenario(side=limits.MAP_HEXES + over),
            "5,000 units": scenario(500, limits.UNITS + over, limits.SEATS),
            "200 seats": scenario(30, 300, limits.SEATS + over),
            "8 sides": scenario(20, 9, limits.SIDES + over, limits.SIDES + over),
        }
        for limit, source in sources.items():
            (path := folder / "limit.toml").write_bytes(source.encode())
            words = (*_CAPPED, "new", str(path), "--data", str(folder / "made"))
            done = subprocess.run(words, capture_output=True, text=True)
            named = done.returncode == 1 and limit in done.stderr
            yield f"{('at', 'over')[over]} {limit}", named if over else done.returncode == 0


async def _joined(invitation: Invitation) -> ClientConnection:
    socket = await connect(invitation.socket_url, proxy=None, max_queue=None)
    await socket.send(msgpack.packb({"type": "hello", "protocol": 1, "code": invitation.code}))
    for _ in ("welcome", "update"):
        await socket.recv()
    return socket


def _request(id: int, line: str) -> bytes:
    return msgpack.packb({"type": "request", "id": str(id), "window": 1, "line": line})


async def _frames(invitation: Invitation) -> AsyncIterator[_Trial]:
    room = limits.FRAME_BYTES - len(_request(1, "x" * 1000)) + 1000
    async with await _joined(invitation) as socket:
        await socket.send(_request(1, "x" * room))
        yield "at 64 KiB", b"answer" in await socket.recv(decode=False)
        await socket.send(_request(2, "x" * (room + 1)))
        try:
            yield "over 64 KiB", not await socket.recv()
        except ConnectionClosed as closed:
            yield "over 64 KiB", "65536" in str(closed)
    async with await _joined(invitation) as socket:
        flood = range(4 * limits.REQUEST_BURST)
        for _ in flood:
            await socket.send(_request(1, "help"))
        said = [await socket.recv(decode=False) for _ in flood]
        refused = [b"50 a second" in each for each in said]
        yield "at a burst of 200", not any(refused[: limits.REQUEST_BURST])
        yield "over a burst of 200", any(refused)


async def lines(url: str, game: Listing) -> AsyncIterator[_Trial]:
    invitation = Invitation(url, game.codes["duval"])
    async with Connection(invitation) as duval:
        for over, word in enumerate(("at", "over")):
            for limit, line in (
                ("8,000", "write Marchand: " + "é" * (limits.LETTER_CHARACTERS + over)),
                ("1,000", "Marchand: hold".ljust(limits.ORDER_CHARACTERS + over)),
            ):
                said = await duval.send(line)
                yield f"{word} {limit} characters", limit in said.text if over else said.ok
        while len(duval.view.desk.written) < limits.DESK_LINES - 1:
            await duval.send("me: hold")
        yield "at 200 lines", (await duval.send("me: hold")).ok
        yield "over 200 lines", "at most 200" in (await duval.send("me: hold")).text
    async for trial in _frames(invitation):
        yield trial
    for tries in range(1, limits.WRONG_CODES_A_MINUTE + 2):
        began = time.perf_counter()
        try:
            await Connection(Invitation(url, "AAAA-AAAA-AAAA")).__aenter__()
        except JoinError:
            waited = time.perf_counter() - began > 0.7
            if tries >= limits.WRONG_CODES_A_MINUTE:
                over = tries > limits.WRONG_CODES_A_MINUTE
                yield f"{('at', 'over')[over]} 10 wrong codes", waited == over


async def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    failed, began = False, time.perf_counter()

    def report(what: str, as_it_should: bool) -> None:
        nonlocal failed, began
        seconds, began = time.perf_counter() - began, time.perf_counter()
        print(f"{what:26}{'right' if as_it_should else 'WRONG'} {seconds:6.2f} s", flush=True)
        failed |= not as_it_should

    with TemporaryDirectory() as name:
        for trial in files(Path(name)):
            report(*trial)
        game = create_game(Path(name), read_scenario("alde"), new_terms(None, ()))
        async with listening(*_CAPPED, "serve", "--port", "0", "--data", name, "--json") as server:
            async for trial in lines(server.url, game):
                report(*trial)
    return failed


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
