"""A side's units from a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.formats.attachments import Attachments
from kriegsspiel_server.scenario.formats.sheet_damage import check_cells, check_hexes, is_error
from kriegsspiel_server.scenario.formats.toml_document import KeyPath
from kriegsspiel_server.scenario.formats.values import as_key, as_number
from kriegsspiel_server.scenario.map_table import PlaceFinder
from kriegsspiel_server.scenario.validation.fields import Fields, nearest_of
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import listed, shortened

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_NEEDED = ("id", "name", "kind", "at")
_COMMENT_COLUMNS = ("notes", "note", "remarks", "comment", "comments")
_OWN_COLUMNS = ("column", "row", *_COMMENT_COLUMNS)
_MEANT = {
    **dict.fromkeys(("type", "arm"), "kind"),
    **dict.fromkeys(("col", "x"), "column"),
    **dict.fromkeys(("commander", "superior", "parent", "under"), "leader"),
    **dict.fromkeys(("men", "size", "troops"), "strength"),
    **dict.fromkeys(("hex", "position", "location"), "at"),
    **{"y": "row", "unit": "name"},
}
_LISTS = ("successors", "marks", "armour")
_PROSE = ("briefing", "orders")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SKILL = re.compile(r"(.{1,80}?)[\s:=]+([0-9]{1,3})")
_Row = tuple[int, list[str]]


class _Sheet:
    """What `Fields` needs of a document. A row's path is its line."""

    def __init__(self, file: str, side: Fields) -> None:
        self.file: str | None = file
        self.warnings, self.faults = side.document.warnings, side.faults

    def line_of(self, path: KeyPath) -> int:
        return int(path[0])

    def at(self, line: int, what: str, values: dict[str, Any] | None = None) -> Fields:
        return Fields(self, (line,), values or {}, what, None)


def units_in_sheet(
    side: Fields,
    attachments: Attachments,
    keys: Collection[str],
    kinds: Collection[str],
    finder: PlaceFinder,
) -> list[Fields]:
    """A table for each unit. An unreadable sheet gives a fault, and no tables."""
    if (found := attachments.named_by(side, "units")) is None:
        return []
    sheet, before = _Sheet(found[0], side), len(side.faults)
    if found[1].startswith(_WORKBOOKS):
        side.fault("units", f"'{found[0]}' is a workbook. Save its sheet as CSV, and name that.")
        return []
    try:
        text = attachments.text(found[0])
    except ScenarioError as error:
        side.fault("units", f"'{found[0]}': {error}")
        return []
    if (headed := _header(text)) is None:
        sheet.at(1, "the sheet").fault("", f"no row has the headers {listed(_NEEDED)}.")
        return []
    separator, line, header = headed
    _check_header(sheet.at(line, "the header"), header, (*keys, *_OWN_COLUMNS))
    if len(side.faults) > before:
        return []
    # Sorting a sheet may move units above its header. Any other row up there is a title.
    rows = (
        r for r in _rows(text, separator, sheet) if r[0] > line or _is_unit(r[1], header, kinds)
    )
    units = list(islice(_units(sheet, header, rows, kinds), limits.UNITS + 1))
    if len(units) > limits.UNITS:
        side.fault("units", f"there may be at most {limits.UNITS:,} units.")
        raise ScenarioError(*side.faults)
    if not units and len(side.faults) == before:
        sheet.at(line, "the header").fault("", "there is no unit under it.")
    check_hexes(units, finder, decimal_comma=separator in ";\t")
    return units


def _rows(text: str, separator: str, sheet: _Sheet | None = None) -> Iterator[_Row]:
    """Each row that is not empty, with the line on which it begins."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(tidy := [cell.strip() for cell in cells]):
                yield line, tidy
            line = reader.line_num + 1
    except csv.Error as error:
        if sheet:
            sheet.at(line, "the row").fault("", f"{error}. Is a closing quote missing?")


def _header(text: str) -> tuple[str, int, list[str]] | None:
    """The separator is whichever makes a row of keys. What is above that row is a title."""
    for separator in _SEPARATORS:
        for line, cells in islice(_rows(text, separator), _HEADER_WITHIN):
            if sum(key in map(as_key, cells) for key in _NEEDED) > 1:
                return separator, line, list(map(as_key, cells))
    return None


def _check_header(row: Fields, header: list[str], known: tuple[str, ...]) -> None:
    before = len(row.faults)
    for place, key in enumerate(header):
        if key and key not in known:
            hint = nearest_of(_MEANT.get(key, key), known) or f" They may be {listed(known)}."
            row.fault("", f"unknown column '{shortened(key)}'.{hint}")
        elif key and key not in _COMMENT_COLUMNS and header.index(key) < place:
            row.fault("", f"'{key}' heads two columns.")
    given = [*header, "at"] if "column" in header and "row" in header else header
    if (missing := [key for key in _NEEDED if key not in given]) and len(row.faults) == before:
        either = " In place of 'at' it may have 'column' and 'row'." if "at" in missing else ""
        row.fault("", f"it needs a column for {listed(missing)}.{either}")


def _units(
    sheet: _Sheet, header: list[str], rows: Iterator[_Row], kinds: Collection[str]
) -> Iterator[Fields]:
    for line, cells in rows:
        given = {key: cell for key, cell in zip(header, cells, strict=False) if key and cell}
        if all(as_key(cell) == key for key, cell in given.items()) and len(given) > 1:
            continue
        given = {key: cell for key, cell in given.items() if key not in _COMMENT_COLUMNS}
        first, row = next(filter(None, (*given.values(), *cells))), sheet.at(line, "the row")
        strays = [c for n, c in enumerate(cells) if c and not "".join(header[n : n + 1])]
        alone = sum(map(bool, cells)) == 1
        is_total = "kind" not in given and any(map(_is_a_total, (first, cells[0])))
        # A # at the start of the row comments it out, unless a unit's own notes begin so.
        is_comment = _is_comment(first) or (
            _is_comment(next(filter(None, cells))) and not _is_unit(cells, header, kinds)
        )
        if any(_holds_unit(each, header, kinds) for c in cells for each in c.split("\n")[1:]):
            row.fault("", "a cell has taken in the rows below it. Is a closing quote missing?")
        elif alone and not is_comment and _holds_unit(first, header, kinds):
            row.fault("", "it is all in one cell. Part its cells as the header's are parted.")
        elif (alone and "\n" not in first) or is_comment or is_total:
            text = f"'{shortened(first)}' is not a unit, and is passed over."
            row.warn("", text, serious=_is_unit(cells, header, kinds))
        elif strays:
            row.fault(
                "",
                f"'{shortened(strays[0])}' is under no header. A cell with a comma in it, such as "
                '"9,10" or "5,200", needs quotes.',
            )
        else:
            unit = sheet.at(line, f"unit {shortened(given.get('id', first))}", _values(given))
            check_cells(unit, given)
            yield unit


def _is_unit(cells: list[str], header: list[str], kinds: Collection[str]) -> bool:
    given = dict(zip(header, cells, strict=False))
    return given.get("kind", "").lower() in kinds and sum(map(bool, cells)) >= len(_NEEDED)


def _holds_unit(text: str, header: list[str], kinds: Collection[str]) -> bool:
    """Whether a line within one cell is really a unit's row. Prose has no cell that is a number."""
    rows = (row for each in _SEPARATORS if each in text for _, row in _rows(text, each))
    return any(_is_unit(row, header, kinds) and any(map(str.isdigit, row)) for row in rows)


def _is_comment(cell: str) -> bool:
    return cell.startswith("#") and not is_error(cell)


def _is_a_total(cell: str) -> bool:
    return re.match(r"(grand |sub-?)?total|sum\b", cell, re.I) is not None


def _values(given: dict[str, str]) -> dict[str, Any]:
    values: dict[str, Any] = {
        key: cell if key in _PROSE else " ".join(cell.split()) for key, cell in given.items()
    }
    if "at" not in given and ("column" in given or "row" in given):
        column, row = (as_number(given.get(key, "?")) for key in ("column", "row"))
        values["at"] = f"[{column},{row}]"
    for key in (key for key in _LISTS if key in given):
        values[key] = re.split("[,;\n]", given[key])
    parts = filter(str.strip, re.split("[,;\n]", given.get("skills", "")))
    if (skills := [_SKILL.fullmatch(part.strip()) for part in parts]) and all(skills):
        values["skills"] = {each[1]: each[2] for each in skills if each}
    return values
