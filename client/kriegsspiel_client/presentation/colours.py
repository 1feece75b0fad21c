"""The colours of the sides."""

from kriegsspiel_shared.view import Briefing

Colour = tuple[int, int, int]

# Blue and vermilion stay apart under every common kind of colour-blindness.
_SIDES: dict[str, Colour] = {
    "blue": (22, 72, 168),
    "red": (204, 56, 24),
    "black": (30, 30, 30),
    "green": (0, 118, 92),
    "purple": (128, 56, 140),
    "brown": (112, 72, 20),
    "pink": (184, 72, 128),
    "grey": (92, 100, 112),
}
UNKNOWN_SIDE: Colour = (110, 70, 70)


def side_colours(briefing: Briefing) -> dict[str, Colour]:
    """A side that is named for a colour has it."""
    spare = iter(colour for name, colour in _SIDES.items() if name not in briefing.sides)
    return {side: _SIDES.get(side) or next(spare, UNKNOWN_SIDE) for side in briefing.sides}


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
