"""How a skirmish draws walls, doors and floors, and how it shows lamps and darkness."""

from enum import Enum, auto

from attrs import frozen

from kriegsspiel_client.terminal.theme import Colour, Look, mix
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.lines_of_fire import lit
from kriegsspiel_shared.ground import Ground, Terrain

_NIGHT = "#161e42"
_GLOW = "#ffd66e"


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
    "wall": Material(" ", "#3c2822", "#543830", "▒", solid=True, upright=True),
    "window": Material("═", "#183454", "#96cce8", solid=True),
    "shut door": Material("╬", "#3c2008", "#cc8434", solid=True, upright=True),
    "open door": Material("/", "#6e3808", "#f0c480"),
    "low wall": Material("▄", "#70645a", "#ded6ac", solid=True),
    "floor": Material(" ", "#966e54", "#e8c0a0", ":"),
    "grass": Material('"', "#5c7c30", "#b8c878", rough=True),
    "paving": Material(" ", "#787268", "#c0bab0", "-"),
    "roof": Material("∧", "#e2b096", "#965442", solid=True, upright=True),
    "ladder": Material("╫", "#3c2008", "#e8c86e"),
    "lamp": Material("☼", "#783c00", "#ffe278"),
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
