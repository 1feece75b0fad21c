"""The colours of the sides."""

from kriegsspiel_shared.view import Briefing

Colour = tuple[int, int, int]

UNKNOWN_SIDE: Colour = (110, 70, 70)


def side_colours(briefing: Briefing) -> dict[str, Colour]:
    codes = (briefing.display.side_colours.get(side, css(UNKNOWN_SIDE)) for side in briefing.sides)
    colours = ((int(code[1:3], 16), int(code[3:5], 16), int(code[5:], 16)) for code in codes)
    return dict(zip(briefing.sides, colours, strict=True))


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
