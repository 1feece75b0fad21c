"""How a skirmish draws walls, doors and floors, and how it shows lamps and darkness."""

from enum import Enum, auto

from attrs import frozen

from kriegsspiel_client.presentation.colours import Colour
from kriegsspiel_client.terminal.theme import Look, mix
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.lines_of_fire import lit
from kriegsspiel_shared.ground import Ground, Terrain

_NIGHT: Colour = (22, 30, 66)
_GLOW: Colour = (255, 214, 110)


@frozen
class Material:
    sign: str
    ink: Colour
    paper: Colour
    mono: str | None = None
    """Its sign with no colour, where colour alone would have told it."""
    solid: bool = False
    """Its sign runs right across the hex."""
    upright: bool = False
    """And fills it."""
    rough: bool = False
    """Its sign is strewn over a large hex."""

    def glyph(self, look: Look, *, seen: bool) -> str:
        if look is not Look.MONO or self.mono is None:
            return self.sign
        return self.mono if seen or self.solid else " "


MATERIALS = {
    "wall": Material(" ", (60, 40, 34), (84, 56, 48), "▒", solid=True, upright=True),
    "window": Material("═", (24, 52, 84), (150, 204, 232), solid=True),
    "shut door": Material("╬", (60, 32, 8), (204, 132, 52), solid=True, upright=True),
    "open door": Material("/", (110, 56, 8), (240, 196, 128)),
    "low wall": Material("▄", (112, 100, 90), (222, 214, 172), solid=True),
    "floor": Material(" ", (150, 110, 84), (232, 192, 160), ":"),
    "grass": Material('"', (92, 124, 48), (184, 200, 120), rough=True),
    "paving": Material(" ", (120, 114, 104), (192, 186, 176), "-"),
    "roof": Material("∧", (226, 176, 150), (150, 84, 66), solid=True, upright=True),
    "ladder": Material("╫", (60, 32, 8), (232, 200, 110)),
    "lamp": Material("☼", (120, 60, 0), (255, 226, 120)),
}


def material_of(terrain: Terrain) -> str | None:
    """By what it does, so that a scenario's own terrain is drawn as what it is like."""
    if terrain.hazard and terrain.passable:
        return None
    holds = {
        "ladder": terrain.ladder,
        "roof": terrain.levels and terrain.passable,
        "shut door": terrain.is_shut,
        "open door": terrain.swings_to,
        "window": terrain.aperture,
        "wall": terrain.obstacle and not terrain.passable,
        "low wall": terrain.shelter,
        "lamp": terrain.light_metres,
        "floor": terrain.stronghold and not terrain.cover,
        "grass": terrain.conceals and terrain.low,
        "paving": terrain.road,
    }
    return next((name for name, so in holds.items() if so), None)


class Light(Enum):
    DAY = auto()
    LAMP = auto()
    DARK = auto()


@frozen
class Lighting:
    ground: Ground
    night: bool

    def light(self, spot: Hex) -> Light:
        if not self.night:
            return Light.DAY
        return Light.LAMP if spot in lit(self.ground) else Light.DARK


def by_night(colour: Colour, light: Light, *, seen: bool) -> Colour:
    if light is Light.LAMP:
        return mix(mix(colour, _GLOW, 35), _NIGHT, 0 if seen else 42)
    return mix(colour, _NIGHT, 30 if seen else 66)
