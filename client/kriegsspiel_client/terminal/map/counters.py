"""Units and contacts as the blocks that stand on the map."""

from attrs import evolve, frozen
from rich.cells import cell_len

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.presentation.kind_signs import STAFF, UNKNOWN, signs
from kriegsspiel_client.terminal.map.ground_painter import Cell
from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_client.terminal.theme import (
    ARROWS,
    INK,
    STATE_MARKS,
    WHITE,
    Colour,
    Look,
    mix,
)
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.states import UnitNote, UnitState
from kriegsspiel_shared.text import harmless
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View

_PALE = "#f6f2e6"
FADED = "#c8c5be"
ALARM = "#ffd640"
IN_ACTION = "✸"
COURIER, GHOST = "✉", "~"
_GHOSTLY = "#e2c4ff"
_UNDER_ALL = -(10**9)

Cells = dict[tuple[int, int], Cell]
"""By column and line, from the corner of a tile."""


@frozen
class Counter:
    at: Hex
    colour: Colour
    enemy: bool
    glyph: str = ""
    tag: str = ""
    name: str = ""
    size: str = ""
    facing: str | None = None
    state: str | None = None
    seen: bool = True
    """Seen at this moment, and not merely reported or remembered."""
    seconds: int = 0
    """The age of the news."""
    rank: tuple[int, ...] = ()
    """Of several in one hex, the highest is on top."""
    in_action: bool = False
    ghost: bool = False
    """It is what a leader believes, laid over the truth."""
    old: bool = False
    source: UnitView | ContactView | None = None

    def label(self, room: int) -> str:
        """Its name in so many cells, or its tag if the name has wide characters."""
        name = harmless(self.name).replace("\n", " ")
        narrow = all(cell_len(character) == 1 for character in name)
        return (name if narrow else self.tag).ljust(room)[:room]


def counters(briefing: Briefing, view: View, side: str | None) -> list[Counter]:
    """`side` is whose units are drawn as one's own."""
    kinds = briefing.rulebook.kinds
    tags, glyphs = wording.tags(view.picture.units), signs(briefing.rulebook)

    def counter(each: UnitView | ContactView) -> Counter:
        return Counter(
            each.at,
            briefing.colour_of(each.side),
            enemy=isinstance(each, ContactView) or each.side not in briefing.camp(side),
            glyph="□" if each.formation == "square" else glyphs.get(each.kind or "", UNKNOWN),
            facing=each.facing,
            state=each.state,
            seconds=game_clock.seconds_old(briefing, view, each.as_of),
            old=game_clock.is_old(briefing, view, each.as_of),
            source=each,
        )

    def own(unit: UnitView) -> Counter:
        plain, kind = counter(unit), kinds[unit.kind]
        return evolve(
            plain,
            tag=tags[unit.id],
            name=unit.name,
            size=_size(unit.guns or unit.strength),
            facing=unit.facing if kind.troops else None,
            seen=plain.seconds == 0,
            rank=(-plain.seconds, kind.fills_hex, unit.id == view.seat, kind.troops),
            in_action=UnitNote.IN_ACTION in unit.note_codes and unit.reported == unit.as_of,
        )

    def enemy(contact: ContactView) -> Counter:
        plain, kind = counter(contact), kinds.get(contact.kind or "")
        fills_hex, troops = (kind.fills_hex, kind.troops) if kind else (True, False)
        return evolve(
            plain,
            tag=contact.id[-2:],
            name=f"{contact.id} {kind.noun if kind else 'troops'}",
            size=f"~{_size(contact.strength)}" if contact.strength else "",
            seen=contact.in_sight,
            rank=(-plain.seconds, fills_hex, False, troops),
        )

    found = [own(unit) for unit in view.picture.units if unit.is_on_the_map]
    held, contacts = {each.at for each in found}, view.picture.contacts
    return found + [enemy(c) for c in contacts if c.state != UnitState.MOVED_ON or c.at not in held]


def couriers(briefing: Briefing, view: View) -> list[Counter]:
    return [
        Counter(
            at=courier.at,
            colour=briefing.colour_of(courier.side),
            enemy=False,
            glyph=COURIER,
            tag=courier.id[0] + courier.id[-1],
            name=courier.id,
            size=courier.id.rpartition("/")[2],
            rank=(_UNDER_ALL, 1),
        )
        for courier in (view.console.couriers if view.console else ())
    ]


def ghosts(believed: list[Counter], truth: View) -> list[Counter]:
    """A leader's contacts, and those of his own units that are not where he thinks."""
    right = {(unit.name, unit.at) for unit in truth.picture.units if unit.state != UnitState.GONE}
    wrong = (each for each in believed if (each.name, each.at) not in right)
    return [
        evolve(c, ghost=True, facing=None, seconds=0, old=False, rank=(_UNDER_ALL, 0, *c.rank))
        for c in wrong
    ]


def _size(number: int) -> str:
    if number < 1000:
        return str(number or "")
    return f"{round(number / 1000, 1 if number < 9950 else None):g}k"


def block(counter: Counter, look: Look) -> Cell:
    """Solid when it is seen, hollow when it is reported, faded when that was long ago. The
    enemy is underlined, for those who cannot tell him by his colour."""
    style = "bold" + (" underline" if counter.enemy else "")
    old = counter.old or counter.state == UnitState.MOVED_ON
    if look is Look.MONO:
        known = "reverse" if counter.seen else "dim italic" if old else "italic"
        return Cell("", style=f"{style} {'italic' if counter.ghost else known}")
    if counter.ghost:
        return Cell("", counter.colour, _GHOSTLY, f"{style} italic")
    if counter.seen:
        return Cell("", WHITE, counter.colour, style)
    if old:
        return Cell("", mix(counter.colour, INK, 35), FADED, style.replace("bold", "italic"))
    return Cell("", counter.colour, _PALE, style)


def draw_stack(stack: list[Counter], zoom: Zoom, look: Look) -> Cells:
    """The cells of one tile that its counters cover. The first is on top."""
    top, *others = stack
    cells: Cells = {}
    bold = Cell("", INK, None, "bold")

    def put(x: int, y: int, text: str, like: Cell) -> None:
        for column, cell in enumerate(like.spelling(text[: zoom.width - x]), x):
            cells[column, y] = cell

    mark = STATE_MARKS.get(top.state or "", IN_ACTION if top.in_action else "")
    arrow = GHOST if top.ghost else ARROWS.get(top.facing or "", "")
    if zoom.height == 1:
        text = top.glyph + (mark or arrow or " ")
        if top.ghost:
            text = top.glyph + GHOST
        elif top.glyph == (UNKNOWN if top.enemy else STAFF):
            text = top.tag if not top.tag.isdigit() else "??"
        put(0, 0, text, block(top, look))
        return cells
    room, row = zoom.width - 1, zoom.middle_row
    # The arrow stands outside the block, on the side that it faces.
    left, side = (1, 0) if arrow in ("←", "↖", "↙") else (0, room)
    lines = [_line(top, room)] if zoom.height == 2 else [top.label(room), _sized(top, room)]
    for number, line in enumerate(lines):
        put(left, row - len(lines) + 1 + number, line, block(top, look))
    put(side, row, arrow, bold)
    under, aged = _spare_rows(stack, zoom)
    if aged is not None:
        put(left, aged, game_clock.short_age(top.seconds, room), Cell("", INK, FADED, "italic"))
    for y, other in under.items():
        put(left, y, _line(other, room), block(other, look))
        if other.ghost:
            put(side, y, GHOST, bold)
    if mark:
        put(side, row - 1, mark, Cell("", INK, ALARM, "bold"))
    elif len(others) > len(under):
        put(side, row - 1, "+", bold)
    return cells


def drawn_rows(stack: list[Counter], zoom: Zoom) -> dict[int, Counter]:
    """The line of its tile that each counter has, but for the one on top."""
    return _spare_rows(stack, zoom)[0]


def _spare_rows(stack: list[Counter], zoom: Zoom) -> tuple[dict[int, Counter], int | None]:
    """The lines for the counters under the first, and the line for its age."""
    (top, *others), row = stack, zoom.middle_row
    above = row - (1 if zoom.height <= 2 else 2)
    spare = [*range(row + 1, zoom.height), *range(above, -1, -1)]
    aged = spare.pop() if top.seconds and len(spare) > (1 if others else 0) else None
    return dict(zip(spare, others, strict=False)), aged


def _line(counter: Counter, room: int) -> str:
    name = counter.tag if room < 5 else counter.label(room - 1)
    return (counter.glyph + name).ljust(room)[:room]


def _sized(counter: Counter, room: int) -> str:
    return counter.glyph + counter.size[-(room - 1) :].rjust(room - 1)
