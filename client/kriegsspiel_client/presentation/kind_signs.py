"""Signs that tell one kind of unit from another, whatever kinds a game has."""

import string
import unicodedata
from collections import Counter

from kriegsspiel_shared.rulebook.battle import Formation, Kind
from kriegsspiel_shared.rulebook.rulebook import Rulebook

STAFF, WAGONS, UNKNOWN = "⚑", "¤", "?"
_LETTERS = string.ascii_lowercase


def letters(rules: Rulebook) -> dict[str, str]:
    """A small letter for each: its initial if that is free, or else another of its noun's."""
    nouns = {
        name: [c for c in unicodedata.normalize("NFKD", kind.noun).lower() if c in _LETTERS]
        for name, kind in sorted(rules.kinds.items(), key=lambda each: not each[1].troops)
    }
    found: dict[str, str] = {}
    for name, noun in nouns.items():
        if noun and noun[0] not in found.values():
            found[name] = noun[0]
    for name, noun in nouns.items():
        free = (letter for letter in (*noun, *_LETTERS) if letter not in found.values())
        found.setdefault(name, next(free, "*"))
    return found


def _arm(kind: Kind) -> str:
    """The staff's own signs: crossed belts for foot, one belt for horse, a ball for guns."""
    if kind.load:
        return WAGONS
    return STAFF if not kind.troops else "•" if kind.serves_guns else "/" if kind.mounted else "×"


def signs(rules: Rulebook) -> dict[str, str]:
    """Each has the sign of its arm, unless other troops are of that arm. Then it has a capital."""
    arms, letter = Counter(map(_arm, rules.kinds.values())), letters(rules)
    return {
        name: letter[name].upper() if kind.troops and arms[_arm(kind)] > 1 else _arm(kind)
        for name, kind in rules.kinds.items()
    }


def are_lettered(rules: Rulebook) -> bool:
    return any(sign.isalpha() for sign in signs(rules).values())


def can_form_square(rules: Rulebook) -> bool:
    return any(Formation.SQUARE in kind.paces for kind in rules.kinds.values())
