"""What the commands that take an invitation share."""

import asyncio
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import click

from kriegsspiel_cli.failure import CommandError, OutcomeUnknownError
from kriegsspiel_client.connection import Connection, ConnectionLostError, JoinError
from kriegsspiel_client.plain.keyboard import Keyboard
from kriegsspiel_client.plain.session import play_by_lines
from kriegsspiel_shared.invitations import (
    BadInvitationError,
    Invitation,
    looks_like_code,
    read_invitation,
)
from kriegsspiel_shared.view import UMPIRE

T = TypeVar("T")

invitation_argument = click.argument("invite", nargs=-1, required=True, metavar="INVITE")
plain_option = click.option("--plain", is_flag=True, help="Read lines and print plain text.")


def split_invitation(words: Sequence[str]) -> tuple[Invitation, Sequence[str]]:
    """A link is one argument; an address and a code are two, or up to four if the code was typed
    with spaces. Returns the arguments that are left."""
    taken = 1
    if "#" not in words[0] and " " not in words[0].strip():
        taken = next((n for n in (2, 3, 4) if looks_like_code("".join(words[1:n]))), 2)
    try:
        return read_invitation(" ".join(words[:taken])), words[taken:]
    except BadInvitationError as error:
        raise CommandError(str(error)) from None


def whole_invitation(words: Sequence[str]) -> Invitation:
    invitation, rest = split_invitation(words)
    if rest:
        raise click.UsageError(f"Got an extra argument after the invitation: {rest[0]!r}.")
    return invitation


def run_client(client: Coroutine[Any, Any, T]) -> T:
    try:
        return asyncio.run(client)
    except JoinError as error:
        raise CommandError(str(error)) from None
    except ConnectionLostError as error:
        if isinstance(error.__cause__, BrokenPipeError):
            raise error.__cause__ from None
        raise OutcomeUnknownError(str(error)) from None


def sit_at(invitation: Invitation, *, umpire: bool, as_json: bool) -> None:
    """`umpire` refuses a player's invitation, and does not take his seat."""

    async def sit() -> None:
        async with Connection(invitation, take_seat=not umpire) as connection:
            if umpire and connection.view.seat != UMPIRE:
                raise CommandError("That is a player's invitation. Use it with `kriegsspiel join`.")
            await play_by_lines(connection, Keyboard(), as_json=as_json)

    with suppress(KeyboardInterrupt):
        run_client(sit())
