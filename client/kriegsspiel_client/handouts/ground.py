"""The ground, hex by hex, so that a scenario's maker sees just what the referee does."""

from collections.abc import Iterator

from kriegsspiel_client.handouts.svg import HEXAGON, at, centre, element, text
from kriegsspiel_shared.geometry.hexes import Hex, neighbours
from kriegsspiel_shared.ground import Ground, Terrain

_OPEN = "#fbf6e6"
_TREES = "m-9 4l4-9l4 9zm9 5l4-9l4 9zm1-11l4-9l4 9z"
_TUFTS = "m-11 4h9m-4.5 0v-5m6 9h9m-4.5 0v-5m-4-8h9m-4.5 0v-5"
_HOUSES = "m-12-10h8v6h-8zm14-2h7v7h-7zm-11 17h6v7h-6zm12 0h9v5h-9z"
_STONES = "m-11 5l4-6l4 6m3 4l4-6l4 6m-8-13l4-6l4 6"


def looks_of(terrain: Terrain) -> tuple[str, str]:
    """A colour, and a sign that tells it apart in black and white."""
    choices = (
        (terrain.hazard == "fire", "#f2b070", "m-8 8l3-13l4 6l3-12l6 19z"),
        (terrain.crossing or "bridge" in terrain.name, "#a9cbd6", "m-12-8h24m-24 16h24"),
        (not terrain.passable and terrain.obstacle, "#7d7064", ""),
        (not terrain.passable or terrain.hazard, "#a9cbd6", "m-10 0q5-5 10 0t10 0"),
        (terrain.aperture, "#b9c4c4", "m-10-3h20v6h-20z"),
        (terrain.swings_to, "#d2a468", "m-5-9h10v18h-10z" if terrain.obstacle else "m-6 9l12-18"),
        (terrain.ladder, _OPEN, "m-4-10v20m8-20v20m-8-15h8m-8 5h8m-8 5h8"),
        (terrain.levels, "#c99874", "m-10 5l10-10l10 10"),
        (terrain.roofed, "#e8d6b0", ""),
        (terrain.shelter, "#ddd2b8", "m-16-2h32v4h-32z"),
        (terrain.light_metres, "#fbeea0", "m-7 0h14m-7-7v14m-5-12l10 10m0-10l-10 10"),
        (terrain.stronghold and terrain.cover > 2, "#d9b894", "m-10-10h20v20h-20zm5 5h10v10h-10z"),
        (terrain.stronghold, "#ecd2b0", _HOUSES),
        (terrain.conceals and terrain.obstacle, "#bfcf98", _TREES),
        (terrain.conceals, "#e2e4a8", "m-8 7v-9m5 11v-12m6 10v-9m5 8v-7"),
        (terrain.cover, "#e0d2b0", _STONES),
        (terrain.difficult, "#d2e2d0", _TUFTS),
    )
    colour, sign = next((looks for holds, *looks in choices if holds), (_OPEN, ""))
    return terrain.colour or colour, sign


def country(ground: Ground, *, pictured: bool) -> Iterator[str]:
    """Over a picture, it is faint."""
    starts: dict[str, list[str]] = {}
    for spot in ground.spots():
        starts.setdefault(ground.symbol(spot), []).append(at(spot))
    for symbol, places in starts.items():
        colour, sign = looks_of(ground.legend[symbol])
        hexes = "".join(start + HEXAGON for start in places)
        solid = 0.25 if pictured else 1
        yield element("path", d=hexes, fill=colour, fill_opacity=solid, stroke="#cbbf9f")
        if sign:
            signs = "".join(start + sign for start in places)
            yield element("path", d=signs, fill="none", stroke="#5c5038")
    yield from _heights(ground)
    links = "".join(_road_links(ground))
    for colour, width in (("#6b4f2a", 5), ("#ecd9a4", 3)):
        yield element("path", d=links, stroke=colour, stroke_width=width, stroke_linecap="round")


def _heights(ground: Ground) -> Iterator[str]:
    """A wash for each level, and a contour wherever the ground steps down."""
    corners = ((20, -11.5), (20, 11.5), (0, 23.1), (-20, 11.5), (-20, -11.5), (0, -23.1))
    washes: dict[int, list[str]] = {}
    steps = []
    for spot in (spot for spot in ground.spots() if ground.level(spot)):
        washes.setdefault(ground.level(spot), []).append(at(spot) + HEXAGON)
        for side, other in enumerate(neighbours(spot)):
            if other in ground and ground.level(other) < ground.level(spot):
                (x, y), (u, v) = corners[side], corners[(side + 1) % 6]
                steps.append(f"{at(spot)}m{x} {y}l{u - x} {v - y:.1f}")
    for level, hexes in washes.items():
        yield element("path", d="".join(hexes), fill="#8a5c20", fill_opacity=round(0.08 * level, 2))
    yield element("path", d="".join(steps), stroke="#9a6a30", stroke_width=1.8)


def _road_links(ground: Ground) -> Iterator[str]:
    for spot in (spot for spot in ground.spots() if ground.at(spot).road):
        for other in (spot, *neighbours(spot)[:3]):
            if other in ground and ground.at(other).road:
                yield "{}L{:g} {:g}".format(at(spot), *centre(other))


def rulers(ground: Ground) -> Iterator[str]:
    """Along the edges, and in every fifth hex."""
    for col in range(1, ground.columns + 1):
        yield text(str(col), centre(Hex(col, 1))[0], -7, font_size=15)
    for row in range(1, ground.rows + 1):
        yield text(str(row), -15, centre(Hex(1, row))[1] + 5, font_size=15)
    for spot in (spot for spot in ground.spots() if not spot.col % 5 and not spot.row % 5):
        yield text(str(spot), centre(spot)[0], centre(spot)[1] - 11, font_size=9, fill="#7a6c50")
