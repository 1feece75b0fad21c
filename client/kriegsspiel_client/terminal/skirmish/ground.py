"""How a skirmish draws walls, doors and floors, and how it shows lamps and darkness."""

from enum import Enum, auto

from attrs import frozen

from kriegsspiel_client.terminal.theme import Colour, Paint, mix
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.lines_of_fire import lit
from kriegsspiel_shared.ground import Ground, Terrain

_NIGHT = "#161e42"
_GLOW = "#ffd66e"


MATERIALS = {
    "wall": Paint(" ", "#3c2822", "#543830", mono="▒", solid=True, upright=True),
    "window": Paint("═", "#183454", "#96cce8", solid=True),
    "shut door": Paint("╬", "#3c2008", "#cc8434", solid=True, upright=True),
    "open door": Paint("/", "#6e3808", "#f0c480"),
    "low wall": Paint("▄", "#70645a", "#ded6ac", solid=True),
    "floor": Paint(" ", "#966e54", "#e8c0a0", mono=":"),
    "grass": Paint('"', "#5c7c30", "#b8c878", rough=True),
    "paving": Paint(" ", "#787268", "#c0bab0", "≡", mono="-"),
    "roof": Paint("∧", "#e2b096", "#965442", solid=True, upright=True),
    "ladder": Paint("╫", "#3c2008", "#e8c86e"),
    "lamp": Paint("☼", "#783c00", "#ffe278"),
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
