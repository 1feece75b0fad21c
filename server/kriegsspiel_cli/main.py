"""The `kriegsspiel` command. A subcommand's file is imported only when it is run."""

import gc
import io
import os
import re
import sys
from importlib import import_module

import click
import colorama

COLLECTING = 10_000, 2, 150
COMMANDS = {
    "play": "Fight a battle against the computer.",
    "host": "Make a game, serve it, and print the invitations.",
    "serve": "Serve every game in the data folder again.",
    "new": "Add a game to the data folder, and print the invitations.",
    "games": "List the saved games.",
    "codes": "Print a game's invitations again, or replace a lost one.",
    "notify": "Say where a seat's notices go, or list the addresses.",
    "backup": "Copy a game, even while it is being played.",
    "restore": "Bring a game back from a backup or the archive.",
    "repair": "Go on from the last whole state of a damaged game.",
    "archive": "Put a game away, so that it is no longer served.",
    "delete": "Delete a game for good.",
    "join": "Take your seat in a game.",
    "umpire": "Open the umpire's console.",
    "send": "Send lines to a game, and print the answers.",
    "view": "Print what a seat can see now.",
    "review": "Write a game's debrief as a page, check its dice, or export it.",
    "scenarios": "List the shipped scenarios.",
    "draft": "Write a scenario of your own to change.",
    "check": "Report every fault in a scenario.",
    "simulate": "Play the computer against itself.",
    "odds": "Work out a chance, a pool, an exchange or a fall.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"kriegsspiel_cli.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kriegsspiel")
def kriegsspiel() -> None:
    """A wargame of written orders, late news and the fog of war. Start with `kriegsspiel play`."""


def _prepare_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe a legacy code page, which lacks most letters.
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            # A name that the terminal's code page lacks must not end the game.
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="replace")
    colorama.just_fix_windows_console()


def _arguments() -> list[str]:
    """Windows shells leave the ~ of a path to the program. Left to itself, click would also
    expand $, % and * there, even in a quoted letter."""
    if sys.platform == "win32":
        return [
            os.path.expanduser(word) if re.match(r"~($|[/\\])", word) else word  # noqa: PTH111
            for word in sys.argv[1:]
        ]
    return sys.argv[1:]


def main() -> None:
    # Few of our objects form cycles, and collecting at the usual rate takes a tenth of the time.
    gc.set_threshold(*COLLECTING)
    _prepare_output()
    try:
        kriegsspiel(_arguments(), prog_name="kriegsspiel", windows_expand_args=False)
    except OSError as error:
        # What is still buffered could not be written either.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = f" ({error.filename})" if error.filename else ""
        sys.exit(f"Stopped by the system: {error.strerror or error}{place}.")
