"""Fitting text that is aligned with spaces to a width, without spoiling its columns."""

import re
import textwrap

_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_LEAST = 24
"""A last column is not folded narrower than this."""


def folded(text: str, width: int) -> list[str]:
    """A long row goes on under its last column. If that is too far to the right it is left long."""
    return [line for row in text.split("\n") for line in _fold(row.rstrip(), width)]


def _fold(row: str, width: int) -> list[str]:
    if len(row) <= width:
        return [row]
    gaps = [gap.end() for gap in _GAP.finditer(row)]
    start = gaps[-1] if gaps else len(row) - len(row.lstrip())
    hanging = len(row[:start]) + (0 if gaps else 2)
    if width - hanging < _LEAST:
        return [row]
    first, *rest = textwrap.wrap(row[start:], width - hanging, break_on_hyphens=False)
    return [row[:start] + first, *(" " * hanging + line for line in rest)]
