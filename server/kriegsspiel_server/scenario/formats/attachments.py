"""The other files that a scenario names. They must lie in its own folder, or below it."""

import posixpath
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from kriegsspiel_server.scenario.faults import ScenarioFault
from kriegsspiel_server.scenario.formats.decoding import decode
from kriegsspiel_server.scenario.validation.fields import Fields, nearest_of
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import shortened

_OUTSIDE = "it is outside the scenario's folder. Put it in that folder, or below it."


class AttachmentError(Exception):
    pass


class Attachments:
    def __init__(
        self, folder: Path | None = None, copies: Iterable[tuple[str, bytes]] = ()
    ) -> None:
        self._folder = folder and folder.resolve()
        self.copies = dict(copies)
        """All that has been read, by name."""
        self.warnings: list[ScenarioFault] = []
        """One for each file whose encoding was guessed."""

    def named_by(self, fields: Fields, key: str) -> tuple[str, bytes] | None:
        if (name := fields.text(key, required=True, most=500)) is None:
            return None
        try:
            return self.read(name)
        except AttachmentError as error:
            fields.fault(key, str(error))
            return None

    def read(self, typed: str, beside: str = "") -> tuple[str, bytes]:
        """Its path in the scenario's folder, and its bytes. `beside` is the file that names it."""
        name = posixpath.join(posixpath.dirname(beside), typed.replace("\\", "/"))
        name = posixpath.normpath(name)
        try:
            if PureWindowsPath(typed).anchor or name.partition("/")[0] == "..":
                raise AttachmentError(_OUTSIDE)
            if name not in self.copies:
                self.copies[name] = self._from_disk(name)
        except (AttachmentError, OSError, ValueError, RuntimeError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            raise AttachmentError(f"cannot read '{shortened(typed, 80)}': {cause}") from None
        return name, self.copies[name]

    def text(self, name: str) -> str:
        """The text of a file that has been read. Raises ScenarioError."""
        decoded = decode(self.copies[name], name)
        self.warnings += [each for each in decoded.warnings if each not in self.warnings]
        return decoded.text

    def _from_disk(self, name: str) -> bytes:
        if (path := self._folder) is None:
            raise AttachmentError("this scenario has no folder.")
        for part in name.split("/"):
            path = _entry(path, part).resolve()
            if not path.is_relative_to(self._folder or ""):
                raise AttachmentError(_OUTSIDE)
        if not path.is_file():
            raise AttachmentError("it is not a file.")
        if len(self.copies) >= limits.ENCLOSURES:
            raise AttachmentError(f"a scenario may name at most {limits.ENCLOSURES} files.")
        with path.open("rb") as file:
            data = file.read(limits.SCENARIO_BYTES + 1)
        if len(data) > limits.SCENARIO_BYTES:
            raise AttachmentError(f"a file may be at most {limits.SCENARIO_BYTES >> 20} MiB.")
        return data


def _entry(folder: Path, name: str) -> Path:
    """Ignores upper and lower case, since the scenario may have been made on Windows or macOS."""
    if (folder / name).exists():
        return folder / name
    there = {each.name.casefold(): each for each in folder.iterdir()}
    if found := there.get(name.casefold()):
        return found
    hint = nearest_of(name, (each.name for each in there.values()))
    raise AttachmentError(f"there is no such file beside the scenario.{hint}")
