"""The colours of the sides."""

from kriegsspiel_shared.view import Briefing

Colour = tuple[int, int, int]

UNKNOWN_SIDE: Colour = (110, 70, 70)


def side_colours(briefing: Briefing) -> dict[str, Colour]:
    known = {side: from_css(code) for side, code in briefing.display.side_colours.items()}
    return dict.fromkeys(briefing.sides, UNKNOWN_SIDE) | known


def from_css(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
