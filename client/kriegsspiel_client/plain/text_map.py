"""The map in plain characters: two to a hex, with even rows set one to the right."""

import string
import unicodedata
from functools import lru_cache

from attrs import evolve

from kriegsspiel_client.presentation import kind_signs, wording
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground, Terrain
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import Briefing, ContactView, View

_MARGIN = 4
_HILL = "n"
_FOG = ":"
_COURIER = "@"
_GOAL = "!"
_FLOOR = "_"
_SPARE = "%$&*;<>|" + string.ascii_lowercase


def contact_tag(briefing: Briefing, contact: ContactView) -> str:
    if briefing.rulebook.skirmish:
        return contact.id[-2:] if contact.in_sight else contact.id[-2:].lower()
    arm = kind_signs.letters(briefing.rulebook)[contact.kind] if contact.kind else "?"
    return ("X" if contact.in_sight else "x") + arm


def draw(briefing: Briefing, view: View, width: int) -> list[str]:
    """The whole map if it fits the width, or else the part of it about the seat's troops."""
    ground, picture = briefing.ground, view.picture
    on_map = [unit for unit in picture.units if unit.is_on_the_map]
    named = wording.tags(picture.units)
    couriers = view.console.couriers if view.console else ()
    marks = {courier.at: _COURIER + courier.side[0] for courier in couriers}
    marks |= {goal.at: _GOAL * 2 for goal in briefing.goals.values()}
    contacts = (*picture.contacts[::-1], *(each for each in picture.contacts if each.in_sight))
    marks |= {contact.at: contact_tag(briefing, contact) for contact in contacts}
    # Where several share a hex, the seat's own leader shows, and otherwise the largest.
    me, foes = view.me, {each.at for each in picture.contacts if each.in_sight}
    for unit in sorted(
        on_map, key=lambda unit: (unit is me, unit.state != UnitState.DOWN, unit.strength)
    ):
        if unit.at not in foes:
            marks[unit.at] = named[unit.id]
    seen = {Hex(c, row) for row, first, last in picture.in_sight for c in range(first, last + 1)}
    centre = me.at if me else on_map[0].at if on_map else Hex(1, 1)
    cell = _skirmish_cell if briefing.rulebook.skirmish else _cell
    columns = _span(centre.col, ground.columns, max(10, (width - _MARGIN - 2) // 2))
    rows = _span(centre.row, ground.rows, 60)
    ruler = "".join(f"{col:<10}" if col % 5 == 0 else "" for col in columns)
    lines = [" " * (_MARGIN + 2 * (-columns[0] % 5)) + ruler.rstrip()]
    for row in rows:
        cells = (marks.get(Hex(c, row)) or cell(ground, Hex(c, row), seen) for c in columns)
        line = f"{row:>3} " + (f"{''.join(cells)} " if row % 2 else f" {''.join(cells)}")
        names = [
            f"{p.name} {p.at}" for p in ground.places if p.at.row == row and p.at.col in columns
        ]
        beside = f"{line} {', '.join(names)}"
        lines.append((beside if len(beside) <= width else line).rstrip())
    return lines


def legend(briefing: Briefing) -> str:
    ground, used = briefing.ground, briefing.ground.used
    signs = _signs(ground, close=briefing.rulebook.skirmish is not None)
    terrain = [f"{signs[s]}\u00a0{wording.terrain_name(each)}" for s, each in used.items()]
    terrain += [f"{_HILL}\u00a0hill"] if any(row.strip("0") for row in ground.height) else []
    terrain += [f"{_GOAL * 2}\u00a0goal"] if briefing.goals else []
    if briefing.rulebook.skirmish:
        opened = {each.swings_to for each in used.values() if each.swings_to} - used.keys()
        terrain += [f"{signs[s]}\u00a0{ground.legend[s].name}" for s in sorted(opened)]
        fog = "E1\u00a0enemy in sight, e1\u00a0last seen. Bare ground out of sight is blank"
        return ", ".join(terrain + ([fog] if briefing.side else []))
    if briefing.side is None:
        return ", ".join(terrain + ([] if briefing.spectator else [f"{_COURIER}\u00a0courier"]))
    fog = f"{_FOG}\u00a0out of sight, X\u00a0enemy in sight, x\u00a0enemy reported or last seen"
    if kind_signs.are_lettered(rules := briefing.rulebook):
        letters = kind_signs.letters(rules)
        fog += "".join(f", X{letters[name]}\u00a0{kind.noun}" for name, kind in rules.kinds.items())
    return f"{', '.join(terrain)}, {fog}"


def _span(middle: int, size: int, most: int) -> range:
    first = max(1, min(middle - most // 2, size - most + 1))
    return range(first, min(size, first + most - 1) + 1)


@lru_cache(maxsize=16)
def _signs(ground: Ground, *, close: bool) -> dict[str, str]:
    """Each terrain's own symbol, unless that is too wide or would be read as something else."""
    reserved = {_HILL, _FOG, _COURIER, _FLOOR, "X", "x"}
    spare = (sign for sign in _SPARE if sign not in reserved and sign not in ground.legend)
    floors = [s for s, each in ground.legend.items() if each.stronghold and not each.cover]
    signs = dict.fromkeys(floors[:1] if close else [], _FLOOR)
    for symbol in ground.legend:
        narrow = unicodedata.east_asian_width(symbol) not in ("W", "F")
        fits = narrow and not unicodedata.combining(symbol) and symbol not in reserved
        signs.setdefault(symbol, symbol if fits else next(spare, "?"))
    return signs


@lru_cache(maxsize=256)
def _is_bare(terrain: Terrain) -> bool:
    return evolve(terrain, colour=None, surface="medium") == Terrain(terrain.name)


def _cell(ground: Ground, spot: Hex, seen: set[Hex]) -> str:
    symbol = _signs(ground, close=False)[ground.symbol(spot)]
    bare = symbol == "." and _is_bare(ground.at(spot))
    if bare and ground.level(spot):
        symbol, bare = _HILL, False
    if spot in seen:
        return f"{symbol} "
    return _FOG * 2 if bare else symbol + _FOG


def _skirmish_cell(ground: Ground, spot: Hex, seen: set[Hex]) -> str:
    """In a skirmish most ground is out of sight, and fog drawn over it would hide the houses."""
    terrain, symbol = ground.at(spot), _signs(ground, close=True)[ground.symbol(spot)]
    if not terrain.passable or terrain.shelter or terrain.is_shut or terrain.levels:
        return symbol * 2
    bare = symbol == "." and _is_bare(terrain)
    if bare and ground.level(spot):
        return f"{_HILL} "
    dull = (bare or symbol == _FLOOR or terrain.road) and not terrain.hazard
    return "  " if dull and spot not in seen else f"{symbol} "
