import re
import secrets
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.options.output_files import FILE, ending
from kriegsspiel_cli.output import json_option, print_answer
from kriegsspiel_server.generator.scenario_files import SMALLEST, DraftOptions, draft
from kriegsspiel_server.scenario.formats.source import read_source, shipped_names
from kriegsspiel_server.scenario.scales.defaults import scale_names
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import listed


def _size(_: object, __: object, typed: str | None) -> tuple[int, int] | None:
    if typed is None:
        return None
    parts = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[x×,*]|by)\s*([0-9]{1,9})\s*", typed, re.I)
    size, most = (int(parts[1]), int(parts[2])) if parts else (0, 0), limits.MAP_HEXES
    if not all(least <= given <= most for least, given in zip(SMALLEST, size, strict=True)):
        raise click.BadParameter(
            f"give columns and rows, from {SMALLEST[0]}x{SMALLEST[1]} to {most}x{most}."
        )
    return size


@click.command("draft")
@click.argument("file", type=FILE, callback=ending(".toml"), default="draft.toml")
@click.option(
    "--scale", type=click.Choice(scale_names(), case_sensitive=False), help="[default: battle]"
)
@click.option("--size", metavar="30x20", callback=_size, help="Columns and rows. [default: 30x20]")
@click.option("--seed", help="The same seed gives the same ground.")
@click.option("--title", help="What it is called.")
@click.option("--csv", "sheets", is_flag=True, help="Put each side's forces in a spreadsheet.")
@click.option(
    "--tiled", is_flag=True, help="Put the map in a Tiled file, with tiles to paint with."
)
@click.option(
    "--from",
    "shipped",
    type=click.Choice(shipped_names(), case_sensitive=False),
    metavar="NAME",
    help="Copy out a shipped scenario instead.",
)
@json_option
def command(file: Path, shipped: str | None, as_json: bool, **choices: Any) -> None:
    """Write a scenario that can be played as it is, with comments on how to change it. FILE is
    draft.toml unless you name another. Nothing is written over."""
    if shipped and any(choices.values()):
        raise click.UsageError("--from copies a scenario as it is, and takes no other choice.")
    if len(choices["title"] or "") > limits.TITLE_CHARACTERS:
        raise click.BadParameter(
            f"it may have {limits.TITLE_CHARACTERS} characters.", param_hint="--title"
        )
    seed = str(secrets.randbelow(100_000)) if choices["seed"] is None else choices["seed"]
    given = {key: value for key, value in choices.items() if value}
    options = evolve(DraftOptions(file.stem, seed=seed), **given)
    text, others = (read_source(shipped), {}) if shipped else draft(options)
    files = {file: text.encode()} | {file.with_name(n): data for n, data in others.items()}
    written = list(map(str, _write(files)))
    name = f'"{file}"' if " " in str(file) else file
    print_answer(
        as_json,
        {"files": written, "seed": None if shipped else seed},
        [f"Wrote {listed(written)}. Change what you like, and then:"],
        [f"    kriegsspiel check {name} --map map.svg", f"    kriegsspiel play {name}"],
    )


def _write(files: dict[Path, bytes]) -> list[Path]:
    """A tile set that an earlier draft left is used as it is."""
    fresh = [path for path in files if not (path.suffix in (".tsx", ".png") and path.exists())]
    if there := [str(path) for path in fresh if path.exists()]:
        raise CommandError(f"There is already {listed(there)}. Give the draft another name.")
    for path in fresh:
        path.write_bytes(files[path])
    return fresh
