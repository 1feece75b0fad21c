"""A file's bytes as text, however an editor or a spreadsheet saved them."""

import math
import re
import unicodedata

from attrs import frozen

from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_shared.text import shortened

_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "utf_32": "UTF-32",
    "cp1252": "Windows-1252 (Western European)",
    "cp1251": "Windows-1251 (Cyrillic)",
}
"""Not Windows-1250: it is so like Windows-1252 that French names would be read as Czech."""
_HOW_TO_SAVE = "save it as UTF-8 (in a spreadsheet, as CSV UTF-8)"


@frozen
class Decoded:
    text: str
    warnings: tuple[ScenarioFault, ...] = ()
    """One, if the encoding had to be guessed."""


def decode(data: bytes, file: str | None = None) -> Decoded:
    # Imported here, so that a shipped scenario starts without it.
    from charset_normalizer import from_bytes

    # A map drawn in symbols looks like noise to the library. So its threshold is turned off,
    # and UTF-8 is preferred whenever it fits.
    matches = from_bytes(
        data, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda m: m.encoding != "utf_8" or "\0" in str(m)[:2], default=None)
    if match is None:
        fault = ScenarioFault(None, f"It cannot be read as text: {_HOW_TO_SAVE}.", file)
        raise ScenarioError(fault)
    text = _tidy(str(match))
    if match.bom or match.encoding == "utf_8":
        return Decoded(text)
    return Decoded(text, (_guess_warning(text, _ENCODINGS[match.encoding], file),))


def _tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip("\ufeff \n").startswith("```"):
        # Copied from a chat or a web page, with the code fence around it.
        text = re.sub(r"(?m)^\ufeff?```\w*[ \t]*$", "", text)
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").rstrip("\x1a\x00"))


def _guess_warning(text: str, encoding: str, file: str | None) -> ScenarioFault:
    """It quotes the first word that depends on the guess, for the author to judge."""
    line, example = None, ""
    if found := re.search(r"[^\x00-\x7f][^\s,;\"<>]*", text):
        line = text.count("\n", 0, found.start()) + 1
        start = re.split(r"\W", text[max(0, found.start() - 20) : found.start()])[-1]
        example = f", which gives '{shortened(start + found[0])}'"
    said = f"It is not UTF-8, so it was read as {encoding}{example}. To be sure of every name, "
    return ScenarioFault(line, f"{said}{_HOW_TO_SAVE}.", file, serious=True)
