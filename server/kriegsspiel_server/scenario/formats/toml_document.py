"""A TOML document, its syntax errors, and the line of each value, which tomllib does not give."""

import re
import tomllib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_shared.text import shortened

KeyPath = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'(?:[^']++|'(?!''))*+'{3,5}'''
    r"""|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'|\#[^\n]*+|[\[\]{},=\n]"""
    r"""|\d{4}-\d\d-\d\d[ ]\d\d:[\w:.+-]++|[^\s\[\]{},=\#"']++""",
    re.DOTALL,
)
_STRAY_SPACES = re.compile("[\u00a0\u2007\u202f]")
_MOST_SYNTAX_FAULTS, _SMALL = 20, 200_000
_WHOLE_LINE = re.compile(r"""(?!.*(?:"{3}|'{3}))\s*(?:\{.*\},\s*|[\w-]+\s*=[^\[{]*)""")
_HINTS = (
    (r'=\s*"[^"]*\\[^"]*\.\w{3,4}"', "Write / between folders, not a backslash."),
    ("[\u201c\u201d\u2018\u2019]", "Use straight quotes, not curly ones."),
    (r"=\s*[0-9]{1,3}[, ][0-9]{3}\b", "Write a number without separators, or in quotes."),
    (r"=\s*[0-9]{1,2}:[0-9]{2}(?![0-9:])", "Put the time in quotes."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (r"\{[^}]*$", "A unit or a place in { } must stay on one line, and end with }."),
    (r"=\s*(?!true\b|false\b)[^\W\d]", "Text needs quotes."),
    (r"^\s*\{", "Is a comma missing at the end of the line before?"),
)


class Document:
    def __init__(self, text: str) -> None:
        # Word processors and web pages leave no-break spaces, which TOML refuses.
        self.text = _STRAY_SPACES.sub(" ", text)
        self.file: str | None = None
        self.faults: list[ScenarioFault] = []
        self.warnings: list[ScenarioFault] = []
        try:
            self.values: dict[str, Any] = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            raise ScenarioError(*self._syntax_faults(str(error))) from None
        except (RecursionError, ValueError):
            fault = ScenarioFault(None, "It has a value that is nested too deep or is too long.")
            raise ScenarioError(fault) from None

    def _syntax_faults(self, message: str) -> Iterator[ScenarioFault]:
        """tomllib stops at the first fault. To find the next, a bad line is blanked if it is a
        complete statement."""
        for _ in range(_MOST_SYNTAX_FAULTS if len(self.text) < _SMALL else 1):
            yield (fault := self._syntax_fault(message))
            lines, index = self.text.split("\n"), (fault.line or 1) - 1
            if not _WHOLE_LINE.fullmatch(lines[index][:2000]) or "comma missing" in fault.text:
                return
            self.text = "\n".join([*lines[:index], "", *lines[index + 1 :]])
            try:
                tomllib.loads(self.text)
            except (ValueError, RecursionError) as error:
                message = str(error)
            else:
                return

    def _syntax_fault(self, message: str) -> ScenarioFault:
        lines = self.text.split("\n")
        place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", message)
        number = int(place[1]) if place and place[1] else len(self.text.rstrip().split("\n"))
        column = f", at column {place[2]}" if place and place[2] else ""
        line = lines[number - 1][:2000]
        hint = next((f" {hint}" for pattern, hint in _HINTS if re.search(pattern, line)), "")
        cause = shortened(message[: place.start()] if place else message, 120)
        return ScenarioFault(number, f"This is not TOML{column}: {cause}.{hint}")

    def line_of(self, path: KeyPath) -> int:
        """The line of a value, or of the nearest table that holds it. For a string, `(*path, 0)`
        gives the line on which its text begins."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return _LineFinder(self.text).lines


class _LineFinder:
    """Notes the line of each key, in a document that tomllib has already accepted."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._line = 1
        self._tokens = self._scan(text)
        counts: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for token in self._tokens:
            if token == "[":
                table = self._header(counts)
            elif token != "\n":
                self._pair(table, token)

    def _scan(self, text: str) -> Iterator[str]:
        for match in _TOKEN.finditer(text):
            if not match[0].startswith("#"):
                yield match[0]
                self._line += match[0].count("\n")

    def _key(self, token: str, end: str) -> KeyPath:
        parts: list[str] = []
        while token != end:
            quoted = token[0] in "\"'"
            parts += [token[1:-1]] if quoted else [part for part in token.split(".") if part]
            token = next(self._tokens, end)
        return tuple(parts)

    def _header(self, counts: dict[KeyPath, int]) -> KeyPath:
        token = next(self._tokens)
        repeats = token == "["
        *parents, last = self._key(next(self._tokens) if repeats else token, "]")
        path: KeyPath = ()
        for part in parents:
            path += (part,)
            path += (counts[path],) if path in counts else ()
        path += (last,)
        self._note(path)
        if repeats:
            next(self._tokens)
            counts[path] = counts.get(path, -1) + 1
            path += (counts[path],)
        self.lines[path] = self._line
        return path

    def _pair(self, table: KeyPath, token: str) -> None:
        path = table + self._key(token, "=")
        self._note(path)
        self._value(path, next(self._tokens))

    def _note(self, path: KeyPath) -> None:
        """A dotted key is the first mention of the tables that it goes through."""
        for size in range(1, len(path) + 1):
            self.lines.setdefault(path[:size], self._line)

    def _value(self, path: KeyPath, token: str) -> None:
        self.lines[path] = self._line
        if token == "[":
            index = 0
            while (token := next(self._tokens)) != "]":
                if token == ",":
                    index += 1
                elif token != "\n":
                    self._value((*path, index), token)
        elif token[3:].startswith(("\n", "\r\n")):  # TOML drops this line break.
            self.lines[(*path, 0)] = self._line + 1
        elif token == "{":
            while (token := next(self._tokens)) != "}":
                if token not in (",", "\n"):
                    self._pair(path, token)
