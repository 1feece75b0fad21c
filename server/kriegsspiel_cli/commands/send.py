import re
import shlex
import uuid
from collections.abc import Sequence

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.output import json_option, print_answer
from kriegsspiel_cli.playing.clients import run_client, split_invitation
from kriegsspiel_client.connection import Connection, ConnectionLostError
from kriegsspiel_client.plain.json_output import answer_object
from kriegsspiel_client.presentation.choices import Choice, choices, verdict
from kriegsspiel_shared.protocol.invitations import Invitation

_PATIENCE_SECONDS = 3


@click.command("send")
@click.argument("arguments", nargs=-1, required=True, metavar="INVITE LINE...")
@click.option("--window", type=click.IntRange(1, 2**31), help="The window that the lines are for.")
@click.option("--id", "batch", help="With the same id, running this again does nothing twice.")
@click.option("--words", default="", help="Your own words, as the first LINE's covering letter.")
@json_option
def command(
    arguments: tuple[str, ...], window: int | None, batch: str | None, words: str, as_json: bool
) -> None:
    """Send each LINE, all for one window, and print each answer. Exits with 1 if any is refused."""
    invitation, lines = split_invitation(arguments)
    if not lines:
        raise click.UsageError("Give at least one LINE after the invitation, in quotes.")
    if not run_client(_send(invitation, lines, window, batch or uuid.uuid4().hex, words, as_json)):
        raise SystemExit(CommandError.exit_code)


async def _send(
    invitation: Invitation,
    lines: Sequence[str],
    window: int | None,
    batch: str,
    words: str,
    as_json: bool,
) -> bool:
    all_taken = True
    async with Connection(invitation, take_seat=False, patience=_PATIENCE_SECONDS) as connection:
        window = window or connection.view.status.window
        for number, line in enumerate(lines, start=1):
            request_id, covering = (batch, words) if number == 1 else (f"{batch}#{number}", "")
            try:
                answer = await connection.send(line, id=request_id, window=window, words=covering)
            except ConnectionLostError as error:
                raise ConnectionLostError(
                    f"{error} Line {number} may or may not have counted. Run this again with "
                    f"--id {batch} --window {window}, and nothing will be done twice."
                ) from None
            all_taken &= answer.ok
            offered = choices(connection.view, answer, line, covering)
            print_answer(as_json, answer_object(answer), [verdict(answer), *_how_to_take(offered)])
    return all_taken


def _how_to_take(offered: Sequence[Choice]) -> list[str]:
    """The invitation is a secret, so it is not printed. No row is folded, so each can be copied."""
    rows = []
    for number, choice in enumerate(offered, start=1):
        words = f" --words {_quoted(choice.words)}" if choice.words else ""
        again = f"--window {choice.window} {_quoted(choice.proposal.line)}{words}"
        rows.append(f"  {number}. " + choice.text.replace("\n", "\n     "))
        rows.append(f"     kriegsspiel send INVITE {again}")
    return rows


def _quoted(text: str) -> str:
    """Double quotes suit Windows too, but only where no shell would expand what is in them."""
    text = " ".join(text.split())
    return shlex.quote(text) if re.search(r'["“”„$`\\!%]', text) else f'"{text}"'
