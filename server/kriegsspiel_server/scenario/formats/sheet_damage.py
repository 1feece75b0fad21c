"""What a spreadsheet does to a cell that it takes for a number, a date or a formula."""

import re
from collections.abc import Collection

from kriegsspiel_server.scenario.map_table import PlaceFinder
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_shared.geometry.hexes import Hex, disc
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.text import shortened

_ERROR = re.compile(r"#(?:N/[AVD]|[¡¿]?[^\W\d]{2,12}(?:/0)?[!?])|Err:\d{3}")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"{_MONTH}-\d\d|\d\d?-{_MONTH}|\d\d?([./])\d\d?\1\d{{4}}", re.I)
_DECIMAL = re.compile(r"([0-9]{1,3}),([0-9]{1,3})")
_NEAR = 3
"""In hexes."""


def is_error(cell: str) -> bool:
    return _ERROR.fullmatch(cell) is not None


def check_cells(row: Fields, cells: dict[str, str]) -> None:
    for key, cell in cells.items():
        if is_error(cell):
            row.fault(key, f"'{key}' is {cell}, a spreadsheet's error. Type the cell again.")
        elif key in ("name", "commands") and _DATE.fullmatch(cell):
            how = "Format the column as text, and type it again."
            row.fault(key, f"a spreadsheet has made the date {cell} of its '{key}'. {how}")


def check_hexes(units: list[Fields], finder: PlaceFinder, *, decimal_comma: bool) -> None:
    """Where the comma is the decimal sign, a spreadsheet saves the hex 9,10 as 9,1.

    Either may have been meant, so we see which is near the side's other units. If only 9,10 is,
    that is a fault. If both or neither are, it is a fault only with `decimal_comma`.
    """
    cells = [str(each.raw("at")) for each in units]
    if any(_DECIMAL.fullmatch(cell) and cell.endswith("0") for cell in cells):
        return  # One hex has kept its zero, so none has lost one.
    longer = [_with_zeros(cell, finder.ground) for cell in cells]
    certain = {finder.find(cell) for cell, more in zip(cells, longer, strict=True) if not more}
    friends, warned = {spot for spot in certain if spot}, False
    for unit, cell, others in zip(units, cells, longer, strict=True):
        if not others or not (written := finder.find(cell)):
            continue
        for_written = _any_near([written], friends)
        for_other = _any_near(others, friends)
        text = (
            f"a spreadsheet may have made {shortened(cell)} of {others[0]}, taking it for a number."
            f" Write [{written}] or [{others[0]}], or head two columns 'column' and 'row'."
        )
        if decimal_comma if for_written == for_other else for_other:
            unit.fault("at", text)
        elif not warned:
            unit.warn("at", text, serious=True)
            warned = True


def _with_zeros(cell: str, ground: Ground) -> list[Hex]:
    """The other hexes that would be saved so, and in which a unit could stand."""
    if not (figures := _DECIMAL.fullmatch(cell)) or figures[2].startswith("0"):
        return []
    spots = (Hex(int(figures[1]), int(figures[2] + zeros)) for zeros in ("0", "00"))
    return [spot for spot in spots if spot in ground and ground.at(spot).passable]


def _any_near(spots: Collection[Hex], friends: Collection[Hex]) -> bool:
    return any(near in friends for spot in spots for near in disc(spot, _NEAR))
