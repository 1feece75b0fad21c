"""Units and contacts as the blocks that stand on the map."""

from attrs import evolve, frozen
from rich.cells import cell_len

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.presentation.colours import UNKNOWN_SIDE, Colour, side_colours
from kriegsspiel_client.presentation.kind_signs import STAFF, UNKNOWN, signs
from kriegsspiel_client.terminal.map.ground_painter import Cell
from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_client.terminal.theme import ARROWS, STATE_MARKS, Look, mix
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.states import UnitNote, UnitState
from kriegsspiel_shared.text import harmless
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View

_WHITE: Colour = (255, 255, 255)
_PALE: Colour = (246, 242, 230)
FADED: Colour = (200, 197, 190)
INK: Colour = (24, 20, 16)
ALARM: Colour = (255, 214, 64)
IN_ACTION = "✸"
COURIER, GHOST = "✉", "~"
_GHOSTLY: Colour = (226, 196, 255)
_UNDER_ALL = -(10**9)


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


def counters(briefing: Briefing, view: View, side: str | None) -> list[Counter]:
    """`side` is whose units are drawn as one's own."""
    kinds, colours = briefing.rulebook.kinds, side_colours(briefing)
    tags, glyphs = wording.tags(view.picture.units), signs(briefing.rulebook)

    def counter(each: UnitView | ContactView) -> Counter:
        seconds = game_clock.seconds_old(briefing, view, each.as_of)
        return Counter(
            each.at,
            colours.get(each.side or "", UNKNOWN_SIDE),
            enemy=isinstance(each, ContactView) or each.side not in briefing.camp(side),
            glyph="□" if each.formation == "square" else glyphs.get(each.kind or "", UNKNOWN),
            facing=each.facing,
            state=each.state,
            seconds=seconds,
            old=seconds >= briefing.display.old_news_seconds,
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
        return evolve(
            plain,
            tag=contact.id[-2:],
            name=f"{contact.id} {kind.noun if kind else 'troops'}",
            size=f"~{_size(contact.strength)}" if contact.strength else "",
            seen=contact.in_sight,
            rank=(
                -plain.seconds,
                kind is None or kind.fills_hex,
                False,
                bool(kind and kind.troops),
            ),
        )

    found = [
        own(unit)
        for unit in view.picture.units
        if unit.state not in (UnitState.GONE, UnitState.EXPECTED)
    ]
    held = {each.at for each in found}
    contacts = (
        c for c in view.picture.contacts if c.state != UnitState.MOVED_ON or c.at not in held
    )
    return [*found, *map(enemy, contacts)]


def couriers(briefing: Briefing, view: View) -> list[Counter]:
    colours = side_colours(briefing)
    return [
        Counter(
            at=courier.at,
            colour=colours[courier.side],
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
        return Cell("", _WHITE, counter.colour, style)
    if old:
        return Cell("", mix(counter.colour, INK, 35), FADED, style.replace("bold", "italic"))
    return Cell("", counter.colour, _PALE, style)


def draw_stack(stack: list[Counter], zoom: Zoom, look: Look) -> dict[tuple[int, int], Cell]:
    """The cells of one tile that its counters cover."""
    top, *others = sorted(stack, key=lambda counter: counter.rank, reverse=True)
    cells: dict[tuple[int, int], Cell] = {}
    mono = look is Look.MONO
    bold = Cell("", None if mono else INK, None, "bold")

    def put(x: int, y: int, text: str, like: Cell) -> None:
        for offset, character in enumerate(text[: zoom.width - x]):
            cells[x + offset, y] = like._replace(text=character)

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
    left = int(arrow in ("←", "↖", "↙"))
    lines = [_line(top, room)] if zoom.height == 2 else [_named(top, room), _sized(top, room)]
    for number, line in enumerate(lines):
        put(left, row - len(lines) + 1 + number, line, block(top, look))
    put(0 if left else room, row, arrow, bold)
    spare = [*range(row + 1, zoom.height), *range(row - len(lines), -1, -1)]
    note = game_clock.short_age(top.seconds, room) if top.seconds else ""
    if note and (len(spare) > 1 or not others):
        put(left, spare.pop(), note, bold._replace(paper=None if mono else FADED, style="italic"))
    for other, y in zip(others, spare, strict=False):
        put(left, y, _line(other, room), block(other, look))
        if other.ghost:
            put(0 if left else room, y, GHOST, bold)
    if mark:
        alarm = Cell("", style="bold") if mono else Cell("", INK, ALARM, "bold")
        put(0 if left else room, row - 1, mark, alarm)
    elif len(others) > len(spare):
        put(0 if left else room, row - 1, "+", bold)
    return cells


def _line(counter: Counter, room: int) -> str:
    name = counter.tag if room < 5 else _named(counter, room - 1)
    return (counter.glyph + name).ljust(room)[:room]


def _named(counter: Counter, room: int) -> str:
    name = harmless(counter.name).replace("\n", " ")
    narrow = all(cell_len(character) == 1 for character in name)
    return (name if narrow else counter.tag).ljust(room)[:room]


def _sized(counter: Counter, room: int) -> str:
    return counter.glyph + counter.size[-(room - 1) :].rjust(room - 1)
