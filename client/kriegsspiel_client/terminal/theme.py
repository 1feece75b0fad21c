"""Colours and glyphs. Nothing is told by colour alone: each has a shape or a word beside it."""

import os
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from textual.color import Color
from textual.content import Content
from textual.theme import BUILTIN_THEMES, Theme

from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.text import harmless

Colour = str
"""As #rrggbb."""
INK, BLACK, WHITE, LABEL = "#181410", "#000000", "#ffffff", "#faf6e8"


class Paint(NamedTuple):
    """How one sort of ground is drawn."""

    glyph: str
    ink: Colour
    paper: Colour
    others: str = ""
    """The signs of further terrain that is like it."""
    mono: str | None = None
    """Its glyph with no colour, where colour alone would have told it."""
    solid: bool = False
    """In a skirmish: its glyph runs right across the hex."""
    upright: bool = False
    """And fills it."""
    rough: bool = False
    """In a skirmish: its glyph is strewn over a large hex."""


class Look(StrEnum):
    DARK = "dark"
    LIGHT = "light"
    MONO = "mono"

    @classmethod
    def of_terminal(cls) -> "Look":
        if os.environ.get("NO_COLOR"):
            return cls.MONO
        # Some terminals say what their background is: 7 and 15 are the whites.
        light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        return cls.LIGHT if light else cls.DARK


_ANSI = BUILTIN_THEMES["ansi-dark"]
THEMES = {
    Look.DARK: Theme(
        "staff-dark",
        primary="#8a7340",
        secondary="#6f8fc0",
        accent="#e8c15a",
        warning="#f0a848",
        error="#ff8a70",
        success="#8fd0b8",
        foreground="#e6dfcc",
        background="#1b1d22",
        surface="#23262d",
        panel="#30343d",
        variables={"quiet": "#a09d92"},
    ),
    Look.LIGHT: Theme(
        "staff-light",
        primary="#8a6d2f",
        secondary="#2a569e",
        accent="#8a5a00",
        warning="#9a5400",
        error="#b22d18",
        success="#14664c",
        foreground="#26221a",
        background="#f6f1e2",
        surface="#ede6d1",
        panel="#ddd3b6",
        dark=False,
        variables={"quiet": "#666050"},
    ),
    Look.MONO: replace(
        _ANSI, name="staff-mono", variables=_ANSI.variables | {"quiet": "ansi_default"}
    ),
}

ARROWS = {
    "east": "→",
    "south-east": "↘",
    "south-west": "↙",
    "west": "←",
    "north-west": "↖",
    "north-east": "↗",
}
STATE_MARKS = {"shaken": "!", "broken": "‼"}
STANCES = {"standing": "▮", "crouching": "▪", "prone": "▁"}
ALOFT = {"standing": "▲", "crouching": "▴", "prone": "▔"}
"""The stances of one who is up on a roof."""
PLIGHTS = {"dead": "†", "down": "✕", "pinned": "!", "wounded": "✚", "reloading": "↻"}
"""What may be amiss with a person. Of several, a counter shows the first."""
GOAL = "⚑"


def stance_glyph(stance: str | None, terrain: Terrain) -> str:
    return (ALOFT if terrain.levels else STANCES).get(stance or "", "^" if terrain.levels else " ")


def mix(base: Colour, other: Colour, percent: int) -> Colour:
    return Color.parse(base).blend(Color.parse(other), percent / 100).hex


def words(*parts: str | tuple[str, str]) -> Content:
    """The one way in which text reaches a widget: never read as markup, and with no control
    codes. A part is some text, or some text and its style."""
    return Content.assemble(
        *(harmless(p) if isinstance(p, str) else (harmless(p[0]), p[1]) for p in parts)
    )


def flowed(parts: Iterable[Content], gap: str, width: int) -> list[Content]:
    """In lines, with no part split between two."""
    lines: list[Content] = []
    for part in parts:
        if lines and lines[-1].cell_length + len(gap) + part.cell_length <= width:
            lines[-1] += Content(gap) + part
        else:
            lines.append(part)
    return lines
