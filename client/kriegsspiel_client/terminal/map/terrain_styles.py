"""The colours and signs of each terrain. They go by its properties and never by its symbol,
since a scenario may add symbols or change their meaning."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from kriegsspiel_client.presentation.colours import Colour, from_css
from kriegsspiel_client.terminal.skirmish import ground as skirmish_ground
from kriegsspiel_client.terminal.theme import mix
from kriegsspiel_shared.ground import Ground, Terrain


class Paint(NamedTuple):
    glyph: str
    ink: Colour
    paper: Colour
    others: str = ""
    """The signs of further terrain that is like it."""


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


OPEN = TerrainStyle("open")
_OPEN: Colour = (222, 214, 172)
_WATER: Colour = (122, 170, 204)
PAINTS = {
    "open": Paint(" ", (150, 126, 78), _OPEN, ",'"),
    "road": Paint(" ", (146, 104, 58), _OPEN, "╌"),
    "woods": Paint("♣", (44, 92, 48), (134, 170, 108), "*♠"),
    "town": Paint("⌂", (92, 32, 24), (214, 160, 132), "ΠΩ"),
    "fort": Paint("▣", (40, 36, 36), (170, 158, 150), "▤"),
    "marsh": Paint('"', (44, 104, 112), (172, 200, 172), "„"),
    "rough": Paint("∴", (96, 80, 60), (196, 184, 156), "‡∩"),
    "water": Paint("≈", (214, 234, 246), _WATER, "∽"),
    "bridge": Paint(" ", (70, 50, 34), _WATER, "≡"),
    "ford": Paint("=", (70, 50, 34), (170, 202, 216), "÷"),
    "wall": Paint("▒", (60, 56, 52), (140, 134, 126), "▓░"),
    "fire": Paint("ψ", (255, 236, 130), (226, 110, 30)),
    "depths": Paint("~", (214, 234, 246), (58, 108, 164)),
    "hazard": Paint("¤", (70, 24, 70), (200, 150, 190), "§"),
}
_SPARE = "%$¥£¢¶±¬∞∆√∑øþðµ"
_HAZARDS = {"fire": "fire", "drowning": "depths"}
_BRIGHT = 128_000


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
    taken = {*"^·:-═", *(paint.glyph for paint in PAINTS.values())}
    taken |= {material.sign for material in skirmish_ground.MATERIALS.values()}
    found: dict[str, TerrainStyle] = {}
    drawn: set[tuple[bool, str]] = set()
    for symbol, terrain in sorted(ground.legend.items(), key=lambda each: bool(each[1].colour)):
        like, material = _likeness(terrain), skirmish_ground.material_of(terrain) if close else None
        sign = None
        if (usual := (material is None, material or like)) in drawn:
            others = ("≡" if material == "paving" else "") if material else PAINTS[like].others
            options = (*others, symbol, *_SPARE)
            sign = next((s for s in options if s not in taken and cell_len(s) == 1), "?")
            taken.add(sign)
        drawn.add(usual)
        colour = from_css(terrain.colour) if terrain.colour else None
        paved = terrain.road or terrain.crossing
        found[symbol] = TerrainStyle(like, material, sign, colour, paved)
    return found


def ink_on(paper: Colour) -> Colour:
    red, green, blue = paper
    bright = 299 * red + 587 * green + 114 * blue >= _BRIGHT
    return mix(paper, (0, 0, 0) if bright else (255, 255, 255), 65)
