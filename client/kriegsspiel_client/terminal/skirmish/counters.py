"""A person's counter: who he is, how he stands, which way he faces, and what is amiss."""

from attrs import evolve

from kriegsspiel_client.presentation import game_clock
from kriegsspiel_client.terminal.map.counters import ALARM, FADED, GHOST, Cells, Counter, block
from kriegsspiel_client.terminal.map.ground_painter import Cell
from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_client.terminal.theme import (
    ARROWS,
    INK,
    LABEL,
    PLIGHTS,
    STANCES,
    Look,
    stance_glyph,
)
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import Briefing, ContactView, View

MORE = "&"


def as_person(briefing: Briefing, view: View, counter: Counter) -> Counter:
    """Its glyph becomes his stance, and its state one of the PLIGHTS or 'moved on'."""
    man, up = counter.source, counter.state != UnitState.DOWN
    terrain = briefing.ground.at(counter.at)
    counter = evolve(counter, size="", facing=man.facing if man and up else None)
    if isinstance(man, ContactView):
        return evolve(
            counter,
            glyph=stance_glyph(man.stance, terrain),
            name=counter.name if man.kind else man.id,
            state="reloading" if man.reloading and up else man.state,
            rank=(-counter.seconds, up, 2),
        )
    if man is None or man.person is None:
        return counter
    holds = {
        "dead": man.person.wound == "dead",
        "down": not up,
        "pinned": man.person.pinned,
        "wounded": man.person.wound is not None,
        "reloading": man.person.reloading,
    }
    return evolve(
        counter,
        glyph=stance_glyph(man.person.stance, terrain),
        state=next((plight for plight in PLIGHTS if holds[plight]), None),
        rank=(-counter.seconds, up, man is view.me),
    )


def _plight(man: Counter) -> Cell | None:
    if man.ghost:
        return Cell(GHOST, INK, LABEL, "bold")
    mark = PLIGHTS.get(man.state or "")
    return Cell(mark, INK, FADED if man.state == "dead" else ALARM, "bold") if mark else None


def _arrow(man: Counter) -> Cell | None:
    arrow = ARROWS.get(man.facing or "")
    return Cell(arrow, INK, LABEL, "bold") if arrow and man.state != UnitState.MOVED_ON else None


def _name(man: Counter, room: int) -> str:
    return evolve(man, name=man.name.removeprefix("the ") if room > 3 else man.tag).label(room)


def _westward(man: Counter) -> bool:
    return "west" in (man.facing or "")


def spare_rows(zoom: Zoom) -> list[int]:
    """The lines of a tile for the men under the first, in the order in which they are filled."""
    return [*range(zoom.middle_row - 1, -1, -1), *range(zoom.middle_row + 1, zoom.height)]


def draw_figures(stack: list[Counter], zoom: Zoom, look: Look) -> Cells:
    """The cells of one tile that its counters cover. The first is on top."""
    top, *others = stack
    plight, arrow, spelling = _plight(top), _arrow(top), block(top, look).spelling
    stance, more = spelling(top.glyph), spelling(MORE)
    if zoom.height == 1:
        row = spelling(top.tag.ljust(2))
        row += [plight] if plight else more if others else stance
        if zoom.width > 3 and arrow:
            row = [arrow, *row] if _westward(top) else [*row, arrow]
        return {(x, 0): cell for x, cell in enumerate(row[: zoom.width])}
    room, y = zoom.width - 1, zoom.middle_row
    left, side = (1, 0) if _westward(top) else (0, room)
    if plight and others:
        stance, plight = [plight], None  # Above him, it would seem to be another man's.
    cells = {(x, y): cell for x, cell in enumerate(spelling(_name(top, room - 1)) + stance, left)}
    cells |= {(side, y): arrow} if arrow else {}
    cells |= {(side, y - 1): plight} if plight else {}
    spare = spare_rows(zoom)
    for other, line in zip(others, spare, strict=False):
        row = block(other, look).spelling(_name(other, room - 1) + other.glyph)
        row[-1] = _plight(other) or row[-1]
        cells |= {(x, line): cell for x, cell in enumerate(row, left)}
    if len(others) > len(spare):
        cells[side, y - 1] = more[0]
    elif top.seconds and len(others) < len(spare):
        age = enumerate(game_clock.short_age(top.seconds, room), left)
        cells |= {(x, spare[len(others)]): Cell(c, INK, FADED, "italic") for x, c in age}
    return cells


def overflow(stack: list[Counter], zoom: Zoom, look: Look) -> Cells:
    """What a small tile has no room for goes beside it, wherever nobody stands. The arrow lies
    in the hex that he faces."""
    top, *others = stack
    cells: Cells = {}
    if zoom.width == 2:
        telling = top.glyph not in (STANCES["standing"], " ")
        text = MORE if others else top.glyph if telling else ""
        if sign := _plight(top) or next(iter(block(top, look).spelling(text)), None):
            cells[-1 if top.facing == "east" else 2, 0] = sign
    if zoom.width < 4 and (arrow := _arrow(top)):
        y = {"south": 1, "north": -1}.get((top.facing or "").partition("-")[0], 0)
        inset = abs(y)
        cells[inset - 1 if _westward(top) else zoom.width - inset, y] = arrow
    return cells
