"""Reading one table of a scenario. A bad value is noted as a fault, and reading goes on."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime, time
from difflib import get_close_matches
from typing import Any, Protocol, TypeVar

from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_server.scenario.formats.toml_document import KeyPath
from kriegsspiel_server.scenario.formats.values import (
    AMBIGUOUS_DAY,
    as_flag,
    as_key,
    as_number,
    read_moment,
)
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import listed, shortened

S = TypeVar("S", bound=str)
Keys = Collection[str]
Values = dict[str, Any]
MOST_FAULTS = 100


class SourceFile(Protocol):
    """The TOML file or the spreadsheet that a table came from."""

    file: str | None
    faults: list[ScenarioFault]
    warnings: list[ScenarioFault]

    def line_of(self, path: KeyPath) -> int: ...


def nearest_of(typed: str, known: Iterable[str]) -> str:
    """' Do you mean ...?', or nothing."""
    by_fold = {name.casefold(): name for name in known}
    near = get_close_matches(typed.casefold()[:80], by_fold, 1)
    return f" Do you mean '{by_fold[near[0]]}'?" if near else ""


def quoted(options: Iterable[object], joint: str = "or") -> str:
    return listed([f"'{option}'" for option in options], joint)


def _looks_garbled(name: str) -> bool:
    """Whether an editor replaced some letters with marks, or read UTF-8 as Windows-1252."""
    with suppress(UnicodeError):
        if name.encode("cp1252").decode("utf-8") != name:
            return True
    return re.search(r"\ufffd|\?[\w?]", name) is not None


class Fields:
    def __init__(
        self, document: SourceFile, path: KeyPath, values: Values, what: str, known: Keys | None
    ) -> None:
        self.document, self.faults, self.path, self.what = document, document.faults, path, what
        self._values: Values = {}
        self._spelt: dict[str, str] = {}
        self.misspelt: set[str] = set()
        for spelt, value in values.items():
            key = as_key(spelt)
            if key in self._values:
                self.fault(spelt, f"'{key}' is given twice.")
            self._values[key], self._spelt[key] = value, spelt
            if known is not None and key not in known:
                self.misspelt.update(get_close_matches(key[:80], known, 1))
                hint = nearest_of(key, known) or f" The keys are {listed(list(known))}."
                self.fault(key, f"unknown key '{shortened(spelt)}'.{hint}")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def given(self) -> list[str]:
        return list(self._values)

    def path_of(self, key: str) -> KeyPath:
        return (*self.path, self._spelt.get(key, key))

    def fault(self, key: str, text: str, line: int | None = None) -> None:
        line = line or self.document.line_of(self.path_of(key))
        self.faults.append(ScenarioFault(line, f"{self.what}: {text}", self.document.file))
        if len(self.faults) >= MOST_FAULTS:
            more = ScenarioFault(None, f"Reading stopped after {MOST_FAULTS} faults.")
            raise ScenarioError(*self.faults, more)

    def warn(self, key: str, text: str, *, serious: bool = False) -> None:
        """Warns of something that can be played, but may not be what the author meant."""
        line, file = self.document.line_of(self.path_of(key)), self.document
        if sum(each.serious == serious for each in file.warnings) < MOST_FAULTS:
            file.warnings.append(ScenarioFault(line, f"{self.what}: {text}", file.file, serious))

    def raw(self, key: str, *, required: bool = False) -> Any:
        if required and key not in self._values and key not in self.misspelt:
            self.fault(key, f"'{key}' is missing.")
        return self._values.get(key)

    def wrong(self, key: str, wanted: str) -> None:
        value = self._values[key]
        shown = {dict: "a table", list: "a list", bool: str(value).lower()}.get(type(value))
        self.fault(key, f"'{key}' should be {wanted}, not {shown or repr(shortened(str(value)))}.")

    def text(self, key: str, *, required: bool = False, most: int = 20_000) -> str | None:
        value = self.raw(key, required=required)
        if value is None:
            return None
        if type(value) is int and most <= limits.NAME_CHARACTERS:
            return str(value)
        if not isinstance(value, str) or (required and not value.strip()):
            self.wrong(key, "some text in quotes")
        elif len(value) > most:
            self.fault(key, f"'{key}' may have at most {most:,} characters.")
        else:
            return value.strip() or None
        return None

    def name(self, key: str, *, required: bool = False) -> str | None:
        """A name that players must be able to write in their orders."""
        name = self.text(key, required=required, most=limits.NAME_CHARACTERS)
        if name and (":" in name or not key_of(name) or re.search(r"\d\s*,\s*\d", name)):
            self.fault(key, f"'{name}' could not be written in an order: give '{key}' plain words.")
        elif name and _looks_garbled(name):
            how = "Type it again, and save the file as UTF-8."
            self.warn(key, f"'{name}' seems to have lost letters in saving. {how}", serious=True)
        return " ".join(name.split()) if name else None

    def names(self, key: str, most: int) -> list[str]:
        """A list of names, or one alone."""
        value = self.raw(key)
        names = [] if value is None else [value] if isinstance(value, str) else value
        if not isinstance(names, list) or not all(isinstance(each, str) for each in names):
            self.wrong(key, 'a list of names in quotes, such as ["A", "B"]')
        elif len(names) > most:
            self.fault(key, f"'{key}' may list at most {most}.")
        else:
            each = ({self._spelt[key]: name} for name in names if name.strip())
            read = (Fields(self.document, self.path, v, self.what, None) for v in each)
            return [name for fields in read if (name := fields.name(key))]
        return []

    def number(self, key: str, least: int, most: int, *, required: bool = False) -> int | None:
        value = as_number(self.raw(key, required=required))
        if value is None or (type(value) is int and least <= value <= most):
            return value
        self.wrong(key, f"a whole number from {least:,} to {most:,}")
        return None

    def flag(self, key: str) -> bool:
        value = as_flag(self.raw(key))
        if value is not None and type(value) is not bool:
            in_sheet = "yes or no (a spreadsheet may translate TRUE and FALSE)"
            self.wrong(key, in_sheet if self.document.file else "true or false")
        return value is True

    def choice(self, key: str, options: Iterable[S], *, required: bool = False) -> S | None:
        text = self.text(key, required=required)
        if text is None:
            return None
        by_name = {str(each): each for each in options}
        if found := by_name.get(unicodedata.normalize("NFKC", text).lower()):
            return found
        known, hint = quoted(by_name), nearest_of(text, by_name)
        self.fault(key, f"'{key}' cannot be '{shortened(text)}'. It may be {known}.{hint}")
        return None

    def choices(self, key: str, options: Collection[str]) -> tuple[str, ...]:
        """A list of options, or a single one."""
        given = [name.lower() for name in self.names(key, MOST_FAULTS)]
        for name in (name for name in given if name not in options):
            known = quoted(options)
            self.fault(key, f"'{key}' cannot have '{shortened(name)}'. It may have {known}.")
        return tuple(dict.fromkeys(name for name in given if name in options))

    def moment(self, key: str, day: datetime | None, *, required: bool = False) -> datetime | None:
        """A date and time, or a time on the given day."""
        value = self.raw(key, required=required)
        if value is None:
            return None
        if isinstance(value, str) and (figures := AMBIGUOUS_DAY.match(value.strip())):
            how = "Write it as 1809-05-03 07:00, or 3 May 1809 07:00."
            self.fault(key, f"in {figures[0]} the day or the month might come first. {how}")
            return None
        value = read_moment(" ".join(value.split())) if isinstance(value, str) else value
        if isinstance(value, time) and day:
            value = datetime.combine(day.date(), value)
        if isinstance(value, datetime) and value.year < 9000:
            return value.replace(tzinfo=None, microsecond=0)
        alone = ', or a time such as "09:00"' if day else ""
        self.wrong(key, f"a date and time such as 1809-05-03T07:00:00{alone}")
        return None

    def table(
        self, key: str, what: str, known: Keys | None, *, required: bool = False
    ) -> "Fields | None":
        value = self.raw(key, required=required)
        if isinstance(value, dict):
            return Fields(self.document, self.path_of(key), value, what, known)
        if value is not None:
            self.wrong(key, "a table")
        return None

    def tables(
        self, key: str, noun: str, known: Keys, most: int, *, required: bool = False
    ) -> list["Fields"]:
        values = self.raw(key, required=required)
        if values is None:
            return []
        if not isinstance(values, list) or not all(isinstance(each, dict) for each in values):
            self.wrong(key, "a list of tables")
            return []
        if len(values) > most:
            self.fault(key, f"there may be at most {most:,} {key}, and there are {len(values):,}.")
            raise ScenarioError(*self.faults)
        found = []
        for index, each in enumerate(values):
            label = each.get("id") or each.get("name")
            what = f"{noun} {shortened(label) if isinstance(label, str) else index + 1}"
            path = (*self.path_of(key), index)
            found.append(Fields(self.document, path, each, what, known))
        return found
