"""The two characters that stand for a unit on a map. An order may use them too."""

import re
import unicodedata
from collections.abc import Mapping


def tags_of(names: Mapping[str, str]) -> dict[str, str]:
    """For each id: itself if it is short, or else two letters of its name. X is the enemy's."""
    found = {
        unit: unit for unit in names if len(unit) == 2 and unit.isascii() and unit[0] not in "Xx"
    }
    used = set(found.values())
    for unit, name in names.items():
        if unit not in found:
            name = name.removeprefix("the ")
            letters = re.sub(r"[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", name))
            letters = re.sub("^[a-z]+(?=[A-Z])", "", letters).lstrip("Xx") or "U"
            options = (letters[0].upper() + other for other in f"{letters[1:]}123456789")
            found[unit] = next((tag for tag in options if tag not in used), f"{letters[0]}*")
            used.add(found[unit])
    return found
