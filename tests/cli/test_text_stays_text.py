"""What users wrote, in all that the commands print and write."""

import asyncio
import logging

from kriegsspiel_cli.serving.server import run_server
from tests.support.hostile_text import ACTIVE, NASTY, SHOWN, nasty_scenario
from tests.support.processes import run
from tests.support.serving import Server


async def test_in_what_is_printed_and_exported(tmp_path):
    (source := tmp_path / "nasty.toml").write_text(nasty_scenario(), "utf-8")
    data = ("--data", tmp_path)
    async with Server(tmp_path, nasty_scenario()) as server:
        blue, umpire = (server.invitation(seat) for seat in ("blue", "umpire"))
        game, outputs = (
            server.game.name,
            [tmp_path / n for n in ("a.svg", "a.html", "a.csv", "b.csv")],
        )
        for words in (
            ("check", source, "--map", outputs[0]),
            ("send", blue, f"write ney: {NASTY}", "div: march to 12,2", NASTY),
            (
                "send",
                umpire,
                f"tell blue: {NASTY}",
                "set div strength 9",
                "resolve",
                "why",
                "orders",
            ),
            ("view", blue),
            ("view", umpire),
            ("games", *data),
            ("codes", game, *data),
            (
                "review",
                game,
                *data,
                "--out",
                outputs[1],
                "--events",
                outputs[2],
                "--losses",
                outputs[3],
            ),
        ):
            done = await asyncio.to_thread(run, *words)
            assert not ACTIVE.search(printed := done.stdout + done.stderr), words
            assert SHOWN[:9] in printed or words[0] in ("codes", "review"), words
    for path in outputs:
        assert not ACTIVE.search(text := path.read_text("utf-8")), path
        assert "a[/b]" in text or "a[\\/b]" in text, path


def test_in_the_servers_log(capsys, monkeypatch):
    async def fail():
        logging.getLogger("kriegsspiel").error("A fault", exc_info=ValueError(NASTY))

    monkeypatch.setattr(logging.root, "handlers", [])
    run_server(fail())
    assert SHOWN in capsys.readouterr().err
