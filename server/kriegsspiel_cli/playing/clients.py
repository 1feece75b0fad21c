"""Reading an invitation from the arguments, and opening the plain or full-screen client."""

import asyncio
import os
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import click
from attrs import frozen

from kriegsspiel_cli.errors import CommandError, OutcomeUnknownError, refusing
from kriegsspiel_cli.options.combining import combined
from kriegsspiel_cli.output import json_option
from kriegsspiel_client.connection import Connection, ConnectionLostError, JoinError
from kriegsspiel_client.plain.keyboard import Keyboard
from kriegsspiel_client.plain.session import play_by_lines
from kriegsspiel_shared.protocol.invitations import (
    BadInvitationError,
    Invitation,
    looks_like_code,
    read_invitation,
)
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import UMPIRE

T = TypeVar("T")

invitation_argument = click.argument("invite", nargs=-1, required=True, metavar="INVITE")
client_options = combined(
    click.option("--plain", is_flag=True, help="Read lines and print plain text."),
    json_option,
    click.option(
        "--theme",
        type=click.Choice(["dark", "light", "mono"]),
        help="The full-screen client's colours. [default: by the terminal, and NO_COLOR]",
    ),
)


def on_a_terminal() -> bool:
    return all(each and each.isatty() for each in (sys.stdin, sys.stdout))


def split_invitation(words: Sequence[str]) -> tuple[Invitation, Sequence[str]]:
    """A link is one argument; an address and a code are two, or up to four if the code was typed
    with spaces. Returns the arguments that are left."""
    taken = 1
    if "#" not in words[0] and " " not in words[0].strip():
        taken = next((n for n in (2, 3, 4) if looks_like_code("".join(words[1:n]))), 2)
    with refusing(BadInvitationError):
        return read_invitation(" ".join(words[:taken])), words[taken:]


def whole_invitation(words: Sequence[str]) -> Invitation:
    invitation, rest = split_invitation(words)
    if rest:
        raise click.UsageError(f"Got an extra argument after the invitation: {rest[0]!r}.")
    return invitation


@refusing(JoinError)
def run_client(client: Coroutine[Any, Any, T]) -> T:
    try:
        return asyncio.run(client)
    except ConnectionLostError as error:
        if isinstance(error.__cause__, BrokenPipeError):
            raise error.__cause__ from None
        raise OutcomeUnknownError(str(error)) from None


@frozen
class ClientChoice:
    """Which client to open."""

    plain: bool
    as_json: bool
    theme: str | None

    @property
    def full_screen(self) -> bool:
        capable = on_a_terminal() and os.environ.get("TERM") != "dumb"
        return capable and not (self.plain or self.as_json)

    async def play(self, connection: Connection, keyboard: Keyboard) -> None:
        if not self.full_screen:
            await play_by_lines(connection, keyboard, as_json=self.as_json)
            return
        # A repaint waits for the next frame, which at the default rate is a third of its time.
        os.environ.setdefault("TEXTUAL_FPS", "120")
        # Textual takes longer to import than the other commands take to run.
        from kriegsspiel_client.terminal.app import play_full_screen
        from kriegsspiel_client.terminal.theme import Look

        await play_full_screen(connection, Look(self.theme) if self.theme else None)


def join_game(
    invitation: Invitation,
    client: ClientChoice,
    *,
    umpire: bool,
    on_joining: Callable[[Connection], None] = lambda _: None,
) -> None:
    """With `umpire`, a player's invitation is refused, and his seat is not taken."""
    connection = Connection(invitation, take_seat=not umpire, stays=True)

    async def session() -> None:
        async with connection:
            if umpire and connection.view.seat != UMPIRE:
                raise CommandError("That is a player's invitation. Use it with `kriegsspiel join`.")
            on_joining(connection)
            await client.play(connection, Keyboard())

    with suppress(KeyboardInterrupt):
        run_client(session())
    if connection.unanswered:
        raise OutcomeUnknownError(
            f"{counted(connection.unanswered, 'line')} had no answer, and may not have counted. "
            "Look at your desk when you join again."
        )
