"""Proposed readings, as lines of plain text."""

from collections.abc import Callable

from kriegsspiel_client.presentation.choices import left_out
from kriegsspiel_shared.proposals import Proposal

Wrap = Callable[[str, str, str], list[str]]
"""Takes a text, its first line's indent and that of the rest."""


def unread(proposal: Proposal) -> str:
    return "".join(text for text, _ in left_out(proposal))


def numbered(number: int, proposal: Proposal, wrap: Wrap) -> list[str]:
    text = "\n".join([*proposal.lines, unread(proposal)])
    return wrap(text.rstrip(), f"  {number}. ", "     ")
