"""Feeds a reader what atheris makes of good input. Anything but a clear refusal is a failure.

python -m benchmarks.fuzzing frames|scenario|csv|tiled|template [SECONDS]

It needs `pip install atheris`. What fails is saved in the present folder.
"""

import json
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

atheris = import_module("atheris")
with atheris.instrument_imports(
    include=["kriegsspiel_server.scenario", "kriegsspiel_shared.protocol.codec", "tomllib"]
):
    from kriegsspiel_server.generator.scenario_files import DraftOptions, draft
    from kriegsspiel_server.host.server import client_frame
    from kriegsspiel_server.scenario.faults import ScenarioError
    from kriegsspiel_server.scenario.formats.attachments import Attachments
    from kriegsspiel_server.scenario.formats.decoding import decode
    from kriegsspiel_server.scenario.formats.source import read_source
    from kriegsspiel_server.scenario.formats.tiled.files import read_tiled
    from kriegsspiel_server.scenario.loading import load
    from kriegsspiel_shared.geometry.hexes import Hex
    from kriegsspiel_shared.protocol import messages
    from kriegsspiel_shared.protocol.codec import DecodeError, pack

_Target = tuple[Callable[[bytes], None], list[bytes]]
"""What to try on each input, and good ones to start from."""
_VALUE = re.compile(rb'"[^"\n]{0,40}"|(?<=[=,:;] )[\w.:-]+|(?<=[,;])[\w ]+')
_ODD = (
    *(b"0", b"-1", b"1.5", b"nan", b"inf", b"true", b"null", b"[]", b"{}", b'""', b"9" * 30),
    *(
        b'"0"',
        b'"-1"',
        b'"1e999"',
        b'"0,0"',
        b'"999,999"',
        b'["a"]',
        b"[1]",
        b"{ a = 1 }",
        b"07:00:00",
    ),
    *(b"0001-01-01T00:00:00", b"8999-12-31", b'"\\u0000"', b'"\\ud800"', '"²"'.encode(), b'"me"'),
)


def _load(source: bytes, files: dict[str, bytes]) -> None:
    """What is accepted must also be fit to store."""
    with suppress(ScenarioError):
        game = load(decode(source).text, Attachments(copies=files.items()), thorough=True).game
        pack(game.setup)
        pack(game.world)


def _draft(scale: str = "battle", **choices: bool) -> tuple[bytes, dict[str, bytes]]:
    source, files = draft(DraftOptions("a", scale, (18, 12), "1", None, **choices))
    return source.encode(), files


def frames() -> _Target:
    def attempt(data: bytes) -> None:
        with suppress(DecodeError):
            pack(client_frame(data), messages.ClientFrame)

    good = (
        *(messages.Hello(1, "K7QM-2XPD-9HTA"), messages.Request("a", 1, "ready")),
        *(messages.Complete("a", "Ney: m"), messages.Look("a", "ney"), messages.Recall()),
        *(messages.Preview("a", "Ney: go on"), messages.Pick("a", "Ney: ", Hex(1, 1), 5)),
        messages.Request("a", 1, "Ney: hold", "Ney, stay put"),
    )
    return attempt, [pack(each, messages.ClientFrame) for each in good]


def scenario() -> _Target:
    shipped = ("first-command", "goblin-ford", "night-patrol")
    good = [_draft()[0], _draft("campaign")[0], *(read_source(name).encode() for name in shipped)]
    return lambda data: _load(data, {}), good


def csv() -> _Target:
    source, files = _draft(sheets=True)
    sheet = files["a-blue.csv"]
    good = [sheet, sheet.replace(b",", b";"), sheet.decode().encode("utf-16")]
    return lambda data: _load(source, files | {"a-blue.csv": data}), good


def tiled() -> _Target:
    source, files = _draft(tiled=True)
    good = [files["a.tmx"], json.dumps(read_tiled(files["a.tmx"].decode())).encode()]
    return lambda data: _load(source, files | {"a.tmx": data}), good


def template() -> _Target:
    source, files = _draft(tiled=True)
    files["a.tmx"] = files["a.tmx"].replace(b'<object id="1"', b'<object id="1" template="a.tx"')
    good = [
        b'<template><tileset firstgid="1" source="kriegsspiel.tsx"/>'
        b'<object gid="4" width="56" height="64" rotation="10" visible="1"/></template>',
        b'{"object": {"rotation": 5, "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 3}]}}',
    ]
    return lambda data: _load(source, files | {"a.tx": data}), good


def _mutate(data: bytes, most: int, seed: int) -> bytes:
    """Changed bytes seldom get past the syntax, so half the time whole values are changed."""
    dice, values = Random(seed), list(_VALUE.finditer(data))
    if not values or dice.random() < 0.5:
        return bytes(atheris.Mutate(data, most))
    old, new = dice.choice(values), dice.choice((dice.choice(values)[0], dice.choice(_ODD)))
    return (data[: old.start()] + new + data[old.end() :])[:most]


def main() -> None:
    name, seconds = (*sys.argv[1:], "600")[:2]
    targets = frames, scenario, csv, tiled, template
    attempt, good = {each.__name__: each for each in targets}[name]()
    with TemporaryDirectory() as corpus:
        for number, data in enumerate(good):
            Path(corpus, str(number)).write_bytes(data)
        bounds = (f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=1024")
        atheris.Setup([name, corpus, *bounds, "-max_len=65536"], attempt, custom_mutator=_mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
