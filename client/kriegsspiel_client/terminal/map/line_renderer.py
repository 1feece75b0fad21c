"""Renders one line of the map: the ground, what is on it, and the cursor."""

from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from kriegsspiel_client.terminal.map.foreground import Foreground
from kriegsspiel_client.terminal.map.ground_painter import Cell, Painter
from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_client.terminal.theme import INK, WHITE, Colour, Look
from kriegsspiel_shared.geometry.hexes import Hex


def compose_line(
    painter: Painter, marks: Foreground, zoom: Zoom, look: Look, cursor: Hex, y: int, columns: range
) -> list[Cell]:
    row, within = y // zoom.height + 1, y % zoom.height
    cells = painter.line(y, columns)
    over, tile = marks.line(y), zoom.tile_of(cursor)
    if tile.row == row and within == zoom.middle_row:
        over |= _cursor(over, zoom.corner(tile)[0], zoom.width, look, cells, columns)
    for x, mark in over.items():
        if x in columns:
            text = mark.text if _is_whole(over, x, columns) else " "
            paper = mark.paper or cells[x - columns.start].paper
            cell = Cell(text, mark.ink, paper, mark.style)
            cells[x - columns.start] = cell.without_colour() if look is Look.MONO else cell
    return cells


def _cursor(
    over: dict[int, Cell], x: int, width: int, look: Look, ground: list[Cell], columns: range
) -> dict[int, Cell]:
    """Brackets about the hex. Where they would hide a neighbour, the hex itself is marked."""
    sides = {x - 1: "[", x + width: "]"}
    marks = {at: text for at, text in sides.items() if at not in over and at in columns}
    drawn = {at: Cell(text, WHITE, INK, "bold") for at, text in marks.items()}
    for at in set(range(x, x + width)).intersection(columns) if marks != sides else ():
        cell = over.get(at) or ground[at - columns.start]
        if look is Look.MONO:
            drawn[at] = cell._replace(style="bold underline" if x in over else "bold reverse")
        else:
            drawn[at] = Cell(cell.text.strip("▀▄") or " ", WHITE, INK, "bold")
    return drawn


def _is_whole(over: dict[int, Cell], x: int, columns: range) -> bool:
    """Half of a wide character that is cut off, or covered, would push the line awry."""
    text = over[x].text
    if not text:
        return x - 1 in columns and x - 1 in over and cell_len(over[x - 1].text) == 2
    if text < "\u1100" or cell_len(text) < 2:
        return True
    return x + 1 in columns and x + 1 in over and not over[x + 1].text


@lru_cache(maxsize=1 << 12)
def _style(base: Style, ink: Colour | None, paper: Colour | None, words: str) -> Style:
    return base + Style(color=ink, bgcolor=paper) + Style.parse(words or "none")


def segments(base: Style, cells: list[Cell]) -> list[Segment]:
    """A blank has no ink, so it joins whichever run it stands in."""
    found = []
    run, inked = "", False
    _, ink, paper, words = cells[0]
    for text, its_ink, its_paper, its_words in cells:
        blank = text == " " and not its_words
        if its_paper != paper or its_words != words or (inked and not blank and its_ink != ink):
            found.append(Segment(run, _style(base, ink, paper, words)))
            run, inked, ink, paper, words = "", False, its_ink, its_paper, its_words
        if not blank:
            ink, inked = its_ink, True
        run += text
    found.append(Segment(run, _style(base, ink, paper, words)))
    return found
