"""Applying a scenario's own figures to its scale's rulebook, with types and bounds checked."""

import re
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

import attrs

from kriegsspiel_server.scenario.formats.toml_document import KeyPath
from kriegsspiel_server.scenario.formats.values import as_flag, as_key, as_number
from kriegsspiel_server.scenario.validation.bounds import CLOSED, REMOVABLE, bounds_of
from kriegsspiel_server.scenario.validation.fields import Fields, nearest_of, quoted
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import harmless, listed, shortened

T = TypeVar("T")
_UNUSED = {("rules", "succession", "killed_up_to")}
"""Keys that a released scenario may have, and that never had any effect."""
_MOST = 100
_NAME = re.compile(r"[^\W_][\w' -]{0,39}")


class _RefusedError(Exception):
    """A value was refused. Its fault has been noted, and the old value stays."""


class RuleOverrides:
    def __init__(self, top: Fields, hex_metres: int) -> None:
        self._top, self._hex_metres = top, hex_metres
        self.changes: list[str] = []
        """Each figure of the scale's that is replaced, in words."""
        self._spelt: dict[KeyPath, KeyPath] = {}
        """Each path as the rulebook spells it, and as the scenario does."""

    def fault(self, path: KeyPath, text: str) -> None:
        """`path` is as the rulebook spells it. The line is that of the nearest given key."""
        given = next(
            (path[:n] for n in range(len(path), 0, -1) if path[:n] in self._spelt), path[:1]
        )
        line = self._top.document.line_of(self._spelt.get(given, given))
        self._top.fault("", f"{_dotted(path)}: {text}", line)

    def apply(self, base: T, given: object, kind: Any, key: str) -> T:
        self._spelt[(key,)] = self._top.path_of(key)
        return cast(T, self._part(base, given, kind, (key,)))

    def _enter(self, path: KeyPath, key: str | int, typed: str | int) -> KeyPath:
        self._spelt[(*path, key)] = (*self._spelt[path], typed)
        return (*path, key)

    def _changed(self, path: KeyPath, how: str) -> None:
        self.changes.append(f"{_dotted(path).removeprefix('rules.')} {how}")

    def _refuse(self, path: KeyPath, wanted: str, given: object) -> _RefusedError:
        shown = "a list" if isinstance(given, list) else f"'{shortened(str(given))}'"
        shown = "a table" if isinstance(given, dict) else shown
        self.fault(path, f"it should be {wanted}, not {shown}.")
        return _RefusedError()

    def _part(self, base: Any, given: object, kind: Any, path: KeyPath) -> Any:
        try:
            value = self._read(base, given, kind, path)
        except _RefusedError:
            if base is None:
                raise
            return base
        is_figure = not isinstance(value, dict) and not attrs.has(type(value))
        if is_figure and base is not None and value != base and path[-1] != "colour":
            self._changed(path, f"is {_shown(value)}")
        return value

    def _read(self, base: Any, given: object, kind: Any, path: KeyPath) -> Any:
        if get_origin(kind) is UnionType:
            (kind,) = (each for each in get_args(kind) if each is not NoneType)
            if as_flag(given) is False and not attrs.has(kind):
                return None
        if attrs.has(kind):
            return self._record(base, given, kind, path)
        if get_origin(kind) is dict:
            return self._table(base or {}, given, kind, path)
        if get_origin(kind) is tuple:
            return self._row(given, kind, path)
        return base if type(given) is int and given == base else self._figure(given, kind, path)

    def _figure(self, given: object, kind: Any, path: KeyPath) -> Any:
        if kind is bool:
            if type(flag := as_flag(given)) is not bool:
                raise self._refuse(path, "true or false", given)
            return flag
        if kind is int:
            least, most = bounds_of(path, self._hex_metres)
            if type(number := as_number(given)) is not int or not least <= number <= most:
                what = (
                    "a whole number, in tenths," if "tenths" in _dotted(path) else "a whole number"
                )
                raise self._refuse(path, f"{what} from {least:,} to {most:,}", given)
            return number
        if issubclass(kind, Enum):
            if (found := _member(kind, str(given))) is None:
                raise self._refuse(path, quoted(each.value for each in kind), given)
            return found
        text = " ".join(given.split()) if isinstance(given, str) else ""
        if not 0 < len(text) <= limits.NAME_CHARACTERS or harmless(text) != text:
            raise self._refuse(path, f"text of at most {limits.NAME_CHARACTERS} characters", given)
        return text

    def _row(self, given: object, kind: Any, path: KeyPath) -> tuple[Any, ...]:
        """A list is replaced whole."""
        first, *rest = get_args(kind)
        given = [given] if first is str and isinstance(given, str) else given
        size = None if rest == [Ellipsis] else 1 + len(rest)
        if not isinstance(given, list) or len(given) > _MOST or size not in (None, len(given)):
            raise self._refuse(path, f"a list of {size or f'at most {_MOST}'}", given)
        return tuple(
            self._part(None, each, first, self._enter(path, n, n)) for n, each in enumerate(given)
        )

    def _record(self, base: Any, given: object, kind: Any, path: KeyPath) -> Any:
        if not isinstance(given, dict):
            raise self._refuse(path, "a table", given)
        known = {each.metadata.get("key", each.name): each for each in attrs.fields(kind)}
        values, spoilt = {}, False
        for typed, value in given.items():
            inner = self._enter(path, key := as_key(typed), typed)
            if inner in _UNUSED:
                continue
            if key not in known:
                hint = nearest_of(key, known) or f" The keys are {listed(list(known))}."
                self.fault(inner, f"no such key.{hint}")
                continue
            old = getattr(base, known[key].name, None)
            if base and not old and attrs.has(_inner(known[key].type)):
                self.fault(inner, "this scale has no such rules.")
                continue
            try:
                values[known[key].name] = self._part(old, value, known[key].type, inner)
            except _RefusedError:
                spoilt = True
        if base is not None:
            return attrs.evolve(base, **values)
        needed = [
            n for n, each in known.items() if each.default is attrs.NOTHING and n not in values
        ]
        if needed and not spoilt:
            self.fault(path, f"it needs {quoted(needed, 'and')}.")
        if needed or spoilt:
            raise _RefusedError
        return kind(**values)

    def _table(
        self, base: Mapping[Any, Any], given: object, kind: Any, path: KeyPath
    ) -> dict[Any, Any]:
        """Its entries are changed one by one. A new one may be `like` one that is there."""
        if not isinstance(given, dict) or len(given) > _MOST:
            raise self._refuse(path, f"a table of at most {_MOST}", given)
        (keys, values), table = get_args(kind), dict(base)
        for typed, value in given.items():
            entry = self._enter(path, typed, typed)
            with suppress(_RefusedError):
                key = self._key(typed, keys, base, path)
                if as_flag(value) is False and path[-1] in REMOVABLE:
                    if table.pop(key, None) is not None:
                        self._changed(path, f"lacks {key}")
                    continue
                old, noted = base.get(key), len(self.changes)
                if isinstance(value, dict) and "like" in value and attrs.has(values):
                    like = self._enter(entry, "like", "like")
                    old = self._model(value["like"], {**table, **base}, like)
                    value = {name: each for name, each in value.items() if name != "like"}
                table[key] = self._part(old, value, values, self._enter(path, str(key), typed))
                if key not in base:
                    del self.changes[noted:]
                    self._changed(path, f"gains {getattr(table[key], 'name', key)}")
        return table

    def _key(self, typed: str, kind: Any, base: Mapping[Any, Any], path: KeyPath) -> Any:
        if path == ("terrain",):
            if len(typed) != 1 or not typed.isprintable() or typed.isspace():
                raise self._refuse((*path, typed), "one character, as the map has it", typed)
            return typed
        name = " ".join(typed.split()).lower()
        name = name.replace(" ", "_") if path[-1] == "skills" else name
        key = _member(kind, name) if issubclass(kind, Enum) else name
        closed = path[-1] in CLOSED or path[-2:-1] == ("courses",)
        if key is None or (closed and key not in base):
            raise self._refuse((*path, typed), quoted(base if closed else kind), typed)
        if not _NAME.fullmatch(name):
            raise self._refuse((*path, typed), "a name in plain words", typed)
        return key

    def _model(self, like: object, table: Mapping[Any, Any], path: KeyPath) -> Any:
        name = str(like).strip()
        named = (each for each in table.values() if getattr(each, "name", None) == name.lower())
        if found := table.get(name) or table.get(name.lower()) or next(named, None):
            return found
        raise self._refuse(path, quoted(table), like)


def _inner(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is UnionType else kind


def _member(kind: type[Enum], typed: str) -> Enum | None:
    return next((each for each in kind if each.value.lower() == typed.strip().lower()), None)


def _dotted(path: KeyPath) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{shortened(part)}" for part in path)
    return "".join(parts).removeprefix(".")


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value)) or "none"
    if attrs.has(type(value)):
        return f"({', '.join(f'{key} {each}' for key, each in attrs.asdict(value).items())})"  # type: ignore[arg-type]
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
