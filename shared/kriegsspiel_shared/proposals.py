"""A reading of loose English, which counts only if its writer sends it."""

from attrs import frozen


@frozen
class Span:
    """Characters of a typed line, counted in code points from 0. `end` is one past the last."""

    start: int
    end: int
    weighty: bool = False
    """They hold a negation, a name, a number or a time."""


@frozen
class Proposal:
    lines: tuple[str, ...]
    """An exact line for each order."""
    unread: tuple[str, ...]
    """The words that it leaves out."""
    line: str
    """All of `lines` as one, to send or to edit."""
    spans: tuple[Span, ...] = ()
    """Where each of `unread` stands."""
    caution: str = ""
    """Points out any negation, name, number or time that is left out."""
