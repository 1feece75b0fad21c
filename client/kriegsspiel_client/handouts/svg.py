"""SVG's elements, and where a hex lies on the sheet."""

import math
from xml.sax.saxutils import escape, quoteattr

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.text import harmless

WIDTH = 40
ROW, RADIUS = WIDTH * math.sqrt(3) / 2, WIDTH / math.sqrt(3)
INK = "#2a2218"
HEXAGON = f"m0 {-RADIUS:.1f}l20 11.55v23.1l-20 11.55l-20 -11.55v-23.1z"
_NOT_XML = {0xFFFE: None, 0xFFFF: None}


def element(tag: str, *inside: str, **attributes: object) -> str:
    """What is inside is markup already."""
    listed = "".join(f" {k.replace('_', '-')}={quoteattr(str(v))}" for k, v in attributes.items())
    return f"<{tag}{listed}>{''.join(inside)}</{tag}>\n"


def text(words: str, x: float, y: float, **attributes: object) -> str:
    safe = escape(harmless(words).translate(_NOT_XML))
    return element("text", safe, x=round(x, 1), y=round(y, 1), **attributes)


def centre(spot: Hex) -> tuple[float, float]:
    return (spot.col - spot.row % 2 / 2) * WIDTH, round(RADIUS + (spot.row - 1) * ROW, 1)


def at(spot: Hex) -> str:
    """The start of a path."""
    return "M{:g} {:g}".format(*centre(spot))


def extent(ground: Ground) -> tuple[float, float]:
    return (ground.columns + 0.5) * WIDTH, round(2 * RADIUS + (ground.rows - 1) * ROW)
