"""Reading the parts of a sentence: lists, numbers and places."""

import re
from functools import lru_cache

from kriegsspiel_shared.geometry.hexes import bearing, distance

_POINT = r"(?:(?:north|south)(?:-east|-west)?|east|west)"
_PLACE_NAME = r"(?:\d+,\d+|[^,;:()]+?)"
PARTS = {
    "names": r"[^:;]+?",
    "place": rf"(?:in|on|at|about|(?:just|[\d.]+ k?m) {_POINT} of) {_PLACE_NAME}",
    "number": r"\d+(?:,\d{3})*",
    "hour": r"\d\d:\d\d(?::\d\d)?(?: on the \d+\w\w)?",
    "point": _POINT,
    "noun": r"[a-z][a-z -]*?",
    "text": r".+?",
}
_OFFSET = re.compile(rf"(?:just|([\d.]+) (k?m)) ({_POINT}) of (.+)")
_OTHERS = re.compile(r"(\d+) others")


def sentences(text, names=()):
    """A full stop in a name, or within quotation marks, ends nothing."""
    for name in (each for each in names if ". " in each):
        text = text.replace(name, name.replace(" ", "\0"))
    text = re.sub(r'"[^"]*"', lambda quote: quote[0].replace(" ", "\0"), text)
    return [each.replace("\0", " ") for each in re.split(r"(?<=[.?!]) ", text)]


def items(words):
    """'a, b and c'."""
    first, joint, last = words.rpartition(" and ")
    return [*first.split(", "), last] if joint else [words]


def some_of(words):
    """'a, b and 3 others' gives the names, and how many there are in all."""
    *names, last = items(words)
    if others := _OTHERS.fullmatch(last):
        return names, len(names) + int(others[1])
    return [*names, last], len(names) + 1


def number(words):
    return int(words.replace(",", ""))


@lru_cache(maxsize=1 << 16)
def fits(ground, phrase, spot):
    """Whether a phrase such as '1 km north of Westheim' is true of a hex."""
    if offset := _OFFSET.fullmatch(phrase):
        length, unit, point, name = offset.groups()
        return any(
            place.name == name
            and bearing(place.at, spot) == point
            and _is_so_far(ground, length, unit, distance(place.at, spot))
            for place in ground.places
        )
    preposition, _, name = phrase.partition(" ")
    if preposition == "about":
        return any(each.name == name and distance(each.at, spot) <= 2 for each in ground.places)
    return name == str(spot) or (spot in ground.named and ground.named[spot].name == name)


@lru_cache(maxsize=1 << 10)
def spots_at(ground, phrase):
    return {spot for spot in ground.spots() if fits(ground, phrase, spot)}


def _is_so_far(ground, length, unit, hexes):
    if length is None:
        return hexes == 1
    metres = hexes * ground.hex_metres
    return metres == int(length) if unit == "m" else abs(metres - 1000 * float(length)) <= 250


def sums(choices):
    """Every total that can be made by taking one number from each set."""
    totals = {0}
    for each in choices:
        totals = {total + one for total in totals for one in each}
    return totals
