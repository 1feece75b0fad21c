"""A view as one sheet: the map, its key, and the briefing."""

import textwrap
from base64 import b64encode
from collections.abc import Iterator

from kriegsspiel_client.handouts.ground import country, looks_of, rulers
from kriegsspiel_client.handouts.svg import HEXAGON, INK, at, centre, element, extent, text
from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.presentation.kind_signs import UNKNOWN, signs
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.image_formats import picture_type
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View

_PAGE, _MARGIN, _A4_HIGH, _TALLEST_MAP = 1000, 40, 1414, 800
_LINE, _COLUMN_CHARACTERS = 17, 68
_SIGNS = (
    "Higher ground is darker, inside a brown line. A hex in black is worth points. A hollow "
    "counter is yet to come, and ? is an enemy too far off to make out."
)
_Point = tuple[float, float]
_Line = tuple[str, bool]
"""Its words, and whether they are a heading."""


def handout(briefing: Briefing, view: View, picture: bytes | None) -> str:
    """It fits A4 if its words allow, and is otherwise longer."""
    wide, high = extent(briefing.ground)
    scale = min((_PAGE - 2 * _MARGIN) / (wide + 30), _TALLEST_MAP / (high + 25))
    place = f"translate({(_PAGE - (wide - 30) * scale) / 2:.1f} {80 + 25 * scale:.1f})"
    drawn = element(
        "g",
        *_map(briefing, view, picture),
        transform=f"{place} scale({scale:.4f})",
        text_anchor="middle",
    )
    key = list(_key(briefing, top := 105 + (high + 25) * scale))
    top += 30 * (1 + (len(key) - 1) // 7)
    key.append(text(_SIGNS, _MARGIN, top, font_size=12, font_style="italic"))
    top += 30
    columns = list(_briefing(briefing)), list(_forces(briefing, view))
    words = [
        text(line, x, top + _LINE * n, font_size=12.5, font_weight="bold" if bold else "normal")
        for x, column in zip((_MARGIN, _PAGE / 2 + 10), columns, strict=True)
        for n, (line, bold) in enumerate(column)
    ]
    length = max(_A4_HIGH, round(top + _LINE * max(map(len, columns)) + _MARGIN))
    whose = f"For {briefing.name} alone" if briefing.side else "For the umpire alone"
    when = f"{whose}. {game_clock.hour(briefing, view.status.clock)}."
    return '<?xml version="1.0" encoding="utf-8"?>\n' + element(
        "svg",
        element("rect", width=_PAGE, height=length, fill="white"),
        text(shortened(briefing.title, 60), _MARGIN, 48, font_size=27),
        text(f"{when} North is up, and a hex is {briefing.ground.hex_metres:,} m.", _MARGIN, 70),
        drawn,
        *key,
        *words,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_PAGE} {length}",
        width="210mm",
        height=f"{210 * length // _PAGE}mm",
        font_family="Georgia, serif",
        font_size=14,
        fill=INK,
    )


def _map(briefing: Briefing, view: View, picture: bytes | None) -> Iterator[str]:
    ground = briefing.ground
    if picture:
        wide, high = extent(ground)
        data = f"data:{picture_type(picture)};base64,{b64encode(picture).decode()}"
        yield element("image", href=data, width=wide, height=high, preserveAspectRatio="none")
    yield from country(ground, pictured=picture is not None)
    yield from rulers(ground)
    for spot in (*(p.at for p in ground.objectives), *(g.at for g in briefing.goals.values())):
        yield element("path", d=at(spot) + HEXAGON, fill="none", stroke=INK, stroke_width=2.5)
    yield from _counters(briefing, view)
    halo = {"stroke": "white", "stroke_width": 3.5, "paint_order": "stroke", "font_size": 17}
    taken = [centre(each.at) for each in view.picture.units + view.picture.contacts]
    for place in ground.places:
        style = {"font_weight": "bold"} if place.points else {"font_style": "italic"}
        name = place.name + (f" ({place.points})" if place.points else "")
        x, y = _clear_spot(centre(place.at), 4.5 * len(name), extent(ground), taken)
        taken += [(x + east, y) for east in range(-4 * len(name), 4 * len(name), 20)]
        yield text(name, x, y + 5, **halo, **style)


def _clear_spot(at: _Point, half: float, sheet: _Point, taken: list[_Point]) -> _Point:
    """For a name that is twice `half` wide: beside its place, where it covers least."""
    near = [(x, y) for x, y in taken if abs(x - at[0]) < 2 * half + 50 and abs(y - at[1]) < 90]
    ways = ((0, 30), (0, -30), (half + 22, 0), (-half - 22, 0), (0, 52), (0, -52))
    spots = [
        (max(half, min(at[0] + east, sheet[0] - half)), max(8, min(at[1] + south, sheet[1])))
        for east, south in ways
    ]
    return min(
        spots, key=lambda s: sum(abs(x - s[0]) < half + 18 and abs(y - s[1]) < 17 for x, y in near)
    )


def _counters(briefing: Briefing, view: View) -> Iterator[str]:
    """One that has yet to arrive is hollow."""
    tags, sign = wording.tags(view.picture.units), signs(briefing.rulebook)
    stacks: dict[Hex, list[UnitView | ContactView]] = {}
    for piece in view.picture.units + view.picture.contacts:
        stacks.setdefault(piece.at, []).append(piece)
    for spot, stack in stacks.items():
        for n, piece in enumerate(stack):
            tag = tags[piece.id] if isinstance(piece, UnitView) else ""
            face = sign.get(piece.kind or "", UNKNOWN) + tag
            colour, hollow = briefing.colour_of(piece.side), piece.state == UnitState.EXPECTED
            x, y = centre(spot)
            y += (n - (len(stack) - 1) / 2) * min(18, 54 / len(stack))
            paper, ink = ("white", colour) if hollow else (colour, "white")
            yield element(
                "rect", x=x - 18, y=round(y - 9, 1), width=36, height=18, fill=paper, stroke=ink
            )
            yield text(face, x, y + 5, fill=ink, font_family="sans-serif", font_weight="bold")


def _key(briefing: Briefing, top: float) -> Iterator[str]:
    for n, terrain in enumerate(briefing.ground.used.values()):
        colour, sign = looks_of(terrain)
        sign = sign or "m-16-2h32m-32 4h32" if terrain.road else ""
        yield element(
            "g",
            element("path", d=f"M0 0{HEXAGON}", fill=colour, stroke="#cbbf9f"),
            element("path", d=f"M0 0{sign}", fill="none", stroke="#5c5038"),
            text(shortened(terrain.name, 16), 28, 7, font_size=21),
            transform=f"translate({_MARGIN + 12 + n % 7 * 132} {top + n // 7 * 30:.0f}) scale(.55)",
        )


def _wrapped(words: str, indent: int = 0) -> Iterator[_Line]:
    """With spaces that SVG does not drop."""
    first, rest = "\u2003" * indent, "\u2003" * (indent + 2 if indent else 0)
    lines = textwrap.wrap(words, _COLUMN_CHARACTERS - 2 * indent)
    return ((f"{rest if n else first}{line}", False) for n, line in enumerate(lines))


def _briefing(briefing: Briefing) -> Iterator[_Line]:
    parts = (
        ("The situation", briefing.situation),
        (briefing.display.phrases.you_are, briefing.orders),
        ("Victory", briefing.victory),
    )
    for heading, words in (part for part in parts if part[1]):
        yield heading, True
        for paragraph in wording.paragraphs(words):
            yield from (*_wrapped(paragraph), ("", False))


def _forces(briefing: Briefing, view: View) -> Iterator[_Line]:
    tags, sign = wording.tags(view.picture.units), signs(briefing.rulebook)
    for depth, unit in wording.chain_of_command(view):
        if depth == 0:
            yield briefing.sides[unit.side], True
        facts = [unit.name, unit.commands, wording.strength(briefing, unit), f"at {unit.at}"]
        line = ", ".join(filter(None, [*facts, *unit.notes]))
        yield from _wrapped(f"{sign[unit.kind]}{tags[unit.id]} {line}", depth)
