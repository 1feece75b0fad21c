"""A person's counter: who he is, how he stands, which way he faces, and what is amiss."""

from attrs import evolve
from rich.cells import cell_len

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.presentation.colours import Colour
from kriegsspiel_client.terminal.map.counters import ALARM, FADED, GHOST, INK, Counter, block
from kriegsspiel_client.terminal.map.ground_painter import Cell
from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_client.terminal.theme import ARROWS, PLIGHTS, STANCES, Look, stance_glyph
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.text import harmless
from kriegsspiel_shared.view import Briefing, ContactView, View

MORE = "&"
_CHIP: Colour = (250, 246, 232)

Cells = dict[tuple[int, int], Cell]


def as_person(briefing: Briefing, view: View, counter: Counter) -> Counter:
    """Its glyph becomes his stance, and its state one of the PLIGHTS or 'moved on'."""
    man, up, terrain = (
        counter.source,
        counter.state != UnitState.DOWN,
        briefing.ground.at(counter.at),
    )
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
        rank=(-counter.seconds, up, man is wording.me(view)),
    )


def _ranked(stack: list[Counter]) -> list[Counter]:
    return sorted(stack, key=lambda counter: counter.rank, reverse=True)


def _sign(text: str, paper: Colour | None, look: Look, style: str = "bold") -> Cell:
    return Cell(text, style=style) if look is Look.MONO else Cell(text, INK, paper, style)


def _plight(man: Counter, look: Look) -> Cell | None:
    if man.ghost:
        return _sign(GHOST, _CHIP, look)
    mark = PLIGHTS.get(man.state or "")
    return _sign(mark, FADED if man.state == "dead" else ALARM, look) if mark else None


def _arrow(man: Counter, look: Look) -> Cell | None:
    arrow = ARROWS.get(man.facing or "")
    return _sign(arrow, _CHIP, look) if arrow and man.state != UnitState.MOVED_ON else None


def _text(text: str, man: Counter, look: Look) -> list[Cell]:
    return [block(man, look)._replace(text=character) for character in text]


def _name(man: Counter, room: int) -> str:
    name = harmless(man.name).replace("\n", " ").removeprefix("the ")
    fits = room > 3 and all(cell_len(character) == 1 for character in name)
    return (name if fits else man.tag).ljust(room)[:room]


def _westward(man: Counter) -> bool:
    return "west" in (man.facing or "")


def draw_figures(stack: list[Counter], zoom: Zoom, look: Look) -> Cells:
    """The cells of one tile that its counters cover."""
    top, *others = _ranked(stack)
    plight, arrow = _plight(top, look), _arrow(top, look)
    stance, more = _text(top.glyph, top, look), _text(MORE, top, look)
    if zoom.height == 1:
        row = _text(top.tag.ljust(2), top, look)
        row += [plight] if plight else more if others else stance
        if zoom.width > 3 and arrow:
            row = [arrow, *row] if _westward(top) else [*row, arrow]
        return {(x, 0): cell for x, cell in enumerate(row[: zoom.width])}
    room, y = zoom.width - 1, zoom.middle_row
    left = int(_westward(top))
    side = 0 if left else room
    if plight and others:
        stance, plight = [plight], None  # Above him, it would seem to be another man's.
    cells = {
        (x, y): cell for x, cell in enumerate(_text(_name(top, room - 1), top, look) + stance, left)
    }
    cells |= {(side, y): arrow} if arrow else {}
    cells |= {(side, y - 1): plight} if plight else {}
    spare = [*range(y - 1, -1, -1), *range(y + 1, zoom.height)]
    for other, line in zip(others, spare, strict=False):
        row = _text(_name(other, room - 1), other, look)
        row += [_plight(other, look) or _text(other.glyph, other, look)[0]]
        cells |= {(x, line): cell for x, cell in enumerate(row, left)}
    if len(others) > len(spare):
        cells[side, y - 1] = more[0]
    elif top.seconds and len(others) < len(spare):
        age = enumerate(game_clock.short_age(top.seconds, room), left)
        cells |= {(x, spare[len(others)]): _sign(c, FADED, look, "italic") for x, c in age}
    return cells


def overflow(stack: list[Counter], zoom: Zoom, look: Look) -> Cells:
    """What a small tile has no room for goes beside it, wherever nobody stands. The arrow lies
    in the hex that he faces."""
    top, *others = _ranked(stack)
    cells: Cells = {}
    if zoom.width == 2:
        telling = top.glyph not in (STANCES["standing"], " ")
        text = MORE if others else top.glyph if telling else ""
        if sign := _plight(top, look) or next(iter(_text(text, top, look)), None):
            cells[-1 if top.facing == "east" else 2, 0] = sign
    if zoom.width < 4 and (arrow := _arrow(top, look)):
        y = {"south": 1, "north": -1}.get((top.facing or "").partition("-")[0], 0)
        inset = abs(y)
        cells[inset - 1 if _westward(top) else zoom.width - inset, y] = arrow
    return cells
