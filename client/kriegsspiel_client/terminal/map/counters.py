"""Units and contacts as the blocks that stand on the map."""

from attrs import evolve, frozen
from rich.cells import cell_len

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.presentation.colours import UNKNOWN_SIDE, Colour, side_colours
from kriegsspiel_client.presentation.kind_signs import STAFF, UNKNOWN, signs
from kriegsspiel_client.terminal.map.ground import Cell
from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_client.terminal.theme import ARROWS, PLIGHTS, STATE_MARKS, Look, mix, stance_glyph
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.text import harmless
from kriegsspiel_shared.view import Briefing, ContactView, PersonView, UnitView, View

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
    glyph: str
    tag: str
    name: str
    size: str
    facing: str | None
    state: str | None
    seen: bool
    """Seen at this moment, and not merely reported or remembered."""
    seconds: int
    """The age of the news."""
    rank: tuple[int, ...]
    """Of several in one hex, the highest is on top."""
    in_action: bool = False
    ghost: bool = False
    """It is what a leader believes, laid over the truth."""
    old: bool = False
    person: bool = False
    """Then `glyph` is his stance, and `state` is one of the PLIGHTS or 'moved on'."""


def counters(briefing: Briefing, view: View, side: str | None) -> list[Counter]:
    """`side` is whose units are drawn as one's own."""
    kinds, colours = briefing.rulebook.kinds, side_colours(briefing)
    tags, found = wording.tags(view.picture.units), []
    ground, glyphs = briefing.ground, signs(briefing.rulebook)
    for unit in view.picture.units:
        if unit.state not in ("gone", "expected"):
            kind, seconds = kinds[unit.kind], game_clock.seconds_old(briefing, view, unit.as_of)
            found.append(
                Counter(
                    at=unit.at,
                    colour=colours[unit.side],
                    enemy=unit.side not in briefing.camp(side),
                    glyph="□" if unit.formation == "square" else glyphs[unit.kind],
                    tag=tags[unit.id],
                    name=unit.name,
                    size=_size(unit.guns or unit.strength),
                    facing=unit.facing if kind.troops else None,
                    state=unit.state,
                    seen=seconds == 0,
                    seconds=seconds,
                    old=seconds >= game_clock.old_at(briefing),
                    rank=(-seconds, kind.fills_hex, unit.id == view.seat, kind.troops),
                    in_action="in action" in unit.notes and unit.reported == unit.as_of,
                )
            )
            if unit.person:
                is_me = unit is wording.me(view)
                found[-1] = _man(found[-1], ground, unit, unit.person, is_me=is_me)
    held = {counter.at for counter in found}
    for contact in view.picture.contacts:
        if contact.state == "moved on" and contact.at in held:
            continue
        arm, seconds = (
            kinds.get(contact.kind or ""),
            game_clock.seconds_old(briefing, view, contact.as_of),
        )
        glyph = glyphs.get(contact.kind or "", UNKNOWN)
        found.append(
            Counter(
                at=contact.at,
                colour=colours.get(contact.side or "", UNKNOWN_SIDE),
                enemy=True,
                glyph="□" if contact.formation == "square" else glyph,
                tag=contact.id[-2:],
                name=f"{contact.id} {arm.noun if arm else 'troops'}",
                size=f"~{_size(contact.strength)}" if contact.strength else "",
                facing=contact.facing,
                state=contact.state,
                seen=contact.in_sight,
                seconds=seconds,
                old=seconds >= game_clock.old_at(briefing),
                rank=(-seconds, arm is None or arm.fills_hex, False, bool(arm and arm.troops)),
            )
        )
        if briefing.rulebook.skirmish:
            found[-1] = _stranger(found[-1], ground, contact, arm.noun if arm else "")
    return found


def _man(
    counter: Counter, ground: Ground, unit: UnitView, person: PersonView, *, is_me: bool
) -> Counter:
    down = unit.state == "down"
    holds = {
        "dead": person.wound == "dead",
        "down": down,
        "pinned": person.pinned,
        "wounded": person.wound is not None,
        "reloading": person.reloading,
    }
    return evolve(
        counter,
        person=True,
        glyph=stance_glyph(person.stance, ground.at(unit.at)),
        size="",
        facing=None if down else unit.facing,
        state=next((plight for plight in PLIGHTS if holds[plight]), None),
        rank=(-counter.seconds, not down, is_me),
    )


def _stranger(counter: Counter, ground: Ground, contact: ContactView, noun: str) -> Counter:
    down = contact.state == "down"
    return evolve(
        counter,
        person=True,
        glyph=stance_glyph(contact.stance, ground.at(contact.at)),
        name=f"{contact.id} {noun}",
        size="",
        facing=None if down else contact.facing,
        state="reloading" if contact.reloading and not down else contact.state,
        rank=(-counter.seconds, not down, 2),
    )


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
            facing=None,
            state=None,
            seen=True,
            seconds=0,
            rank=(_UNDER_ALL, 1),
        )
        for courier in (view.console.couriers if view.console else ())
    ]


def ghosts(briefing: Briefing, truth: View, beliefs: View) -> list[Counter]:
    """A leader's contacts, and those of his own units that are not where he thinks."""
    right = {(unit.name, unit.at) for unit in truth.picture.units if unit.state != "gone"}
    return [
        evolve(
            each, ghost=True, facing=None, seconds=0, old=False, rank=(_UNDER_ALL, 0, *each.rank)
        )
        for each in counters(briefing, beliefs, wording.own_side(briefing, beliefs))
        if (each.name, each.at) not in right
    ]


def _size(number: int) -> str:
    if number < 1000:
        return str(number or "")
    return f"{round(number / 1000, 1 if number < 9950 else None):g}k"


def block(counter: Counter, look: Look) -> Cell:
    """Solid when it is seen, hollow when it is reported, faded when that was long ago. The
    enemy is underlined, for those who cannot tell him by his colour."""
    style = "bold" + " underline" * counter.enemy
    if counter.ghost:
        style += " italic"
        return (
            Cell("", style=style)
            if look is Look.MONO
            else Cell("", counter.colour, _GHOSTLY, style)
        )
    old = counter.old or counter.state == "moved on"
    if look is Look.MONO:
        return Cell(
            "", style=f"{style} {'reverse' if counter.seen else 'dim italic' if old else 'italic'}"
        )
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

    def put(x: int, y: int, text: str, like: Cell) -> None:
        for offset, character in enumerate(text[: zoom.width - x]):
            cells[x + offset, y] = like._replace(text=character)

    mark = STATE_MARKS.get(top.state or "", IN_ACTION * top.in_action)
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
    put(0 if left else room, row, arrow, Cell("", None if mono else INK, None, "bold"))
    spare = [*range(row + 1, zoom.height), *range(row - len(lines), -1, -1)]
    note = game_clock.short_age(top.seconds, room) if top.seconds else ""
    if note and (len(spare) > 1 or not others):
        put(
            left,
            spare.pop(),
            note,
            Cell("", None if mono else INK, None if mono else FADED, "italic"),
        )
    for other, y in zip(others, spare, strict=False):
        put(left, y, _line(other, room), block(other, look))
        if other.ghost:
            put(0 if left else room, y, GHOST, Cell("", None if mono else INK, None, "bold"))
    if mark:
        alarm = Cell("", style="bold") if mono else Cell("", INK, ALARM, "bold")
        put(0 if left else room, row - 1, mark, alarm)
    elif len(others) > len(spare):
        put(0 if left else room, row - 1, "+", Cell("", None if mono else INK, None, "bold"))
    return cells


def _line(counter: Counter, room: int) -> str:
    return (counter.glyph + (counter.tag if room < 5 else _named(counter, room - 1))).ljust(room)[
        :room
    ]


def _named(counter: Counter, room: int) -> str:
    name = harmless(counter.name).replace("\n", " ")
    narrow = all(cell_len(character) == 1 for character in name)
    return (name if narrow else counter.tag).ljust(room)[:room]


def _sized(counter: Counter, room: int) -> str:
    return counter.glyph + counter.size[-(room - 1) :].rjust(room - 1)
