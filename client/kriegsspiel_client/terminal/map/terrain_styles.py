"""The colours and signs of each terrain. They go by its properties and never by its symbol,
since a scenario may add symbols or change their meaning."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.color import Color

from kriegsspiel_client.terminal.skirmish import ground as skirmish_ground
from kriegsspiel_client.terminal.theme import BLACK, WHITE, Colour, Paint, mix
from kriegsspiel_shared.ground import Ground, Terrain


class TerrainStyle(NamedTuple):
    like: str
    """One of the PAINTS."""
    material: str | None = None
    """In a skirmish: what it is made of, if that is not drawn as in a battle."""
    sign: str | None = None
    """Its own, if another terrain is like it and has the usual one."""
    colour: Colour | None = None
    paved: bool = False
    """Roads run up to it."""

    @property
    def shape(self) -> str | None:
        """What it is like, if it is drawn just as that is."""
        return None if self.material or self.sign else self.like

    @property
    def paint(self) -> Paint:
        return skirmish_ground.MATERIALS[self.material] if self.material else PAINTS[self.like]


OPEN = TerrainStyle("open")
_OPEN = "#ded6ac"
_WATER = "#7aaacc"
PAINTS = {
    "open": Paint(" ", "#967e4e", _OPEN, ",'"),
    "road": Paint(" ", "#92683a", _OPEN, "╌"),
    "woods": Paint("♣", "#2c5c30", "#86aa6c", "*♠"),
    "town": Paint("⌂", "#5c2018", "#d6a084", "ΠΩ"),
    "fort": Paint("▣", "#282424", "#aa9e96", "▤"),
    "marsh": Paint('"', "#2c6870", "#acc8ac", "„"),
    "rough": Paint("∴", "#60503c", "#c4b89c", "‡∩"),
    "water": Paint("≈", "#d6eaf6", _WATER, "∽"),
    "bridge": Paint(" ", "#463222", _WATER, "≡"),
    "ford": Paint("=", "#463222", "#aacad8", "÷"),
    "wall": Paint("▒", "#3c3834", "#8c867e", "▓░"),
    "fire": Paint("ψ", "#ffec82", "#e26e1e"),
    "depths": Paint("~", "#d6eaf6", "#3a6ca4"),
    "hazard": Paint("¤", "#461846", "#c896be", "§"),
}
_SPARE = "%$¥£¢¶±¬∞∆√∑øþðµ"
_HAZARDS = {"fire": "fire", "drowning": "depths"}


def _likeness(terrain: Terrain) -> str:
    holds = {
        "wall" if terrain.obstacle else "water": not terrain.passable,
        _HAZARDS.get(terrain.hazard or "", "hazard"): terrain.hazard,
        "bridge" if terrain.road else "ford": terrain.crossing,
        "fort" if terrain.cover > 2 else "town": terrain.stronghold,
        "woods": terrain.conceals or terrain.obstacle,
        "rough": terrain.cover or terrain.levels,
        "marsh": terrain.difficult,
        "road": terrain.road,
    }
    return next((name for name, so in holds.items() if so), "open")


@lru_cache(maxsize=16)
def styles_of(ground: Ground, *, close: bool) -> dict[str, TerrainStyle]:
    """By symbol. No two are alike, even with no colour."""
    paints = *PAINTS.values(), *skirmish_ground.MATERIALS.values()
    taken = {*"^·:-═", *(paint.glyph for paint in paints)}
    found: dict[str, TerrainStyle] = {}
    for symbol, terrain in sorted(ground.legend.items(), key=lambda each: bool(each[1].colour)):
        material = skirmish_ground.material_of(terrain) if close else None
        paved = terrain.road or terrain.crossing
        style = TerrainStyle(_likeness(terrain), material, None, terrain.colour, paved)
        if any(other.paint is style.paint for other in found.values()):
            options = (*style.paint.others, symbol, *_SPARE)
            sign = next((s for s in options if s not in taken and cell_len(s) == 1), "?")
            taken.add(sign)
            style = style._replace(sign=sign)
        found[symbol] = style
    return found


def ink_on(paper: Colour) -> Colour:
    return mix(paper, BLACK if Color.parse(paper).brightness > 0.5 else WHITE, 65)
