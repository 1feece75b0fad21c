"""How a line could go on: by the grammar, with the names that its writer knows."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.names import contact_id, names_in
from kriegsspiel_server.language.phrasing import target_text
from kriegsspiel_server.language.verbs import FORMATIONS, STANCES
from kriegsspiel_server.language.words import words_of
from kriegsspiel_server.model.conditions import Omen
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.model.orders import Foe
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol import limits

Completion = tuple[int, tuple[str, ...]]
"""Where in the line each option starts, and the options."""

_MOST = 40
_LONGEST_NAME_WORDS = 5
_LONG_LINE = 300
_FIRST = ("to ", "towards ", "will", "then ", "via ", "until ", "avoiding ", "facing ", "confirm")
"""Each is offered if the grammar can take its first word."""
_LAST = {"ends": "from ", "along": "along ", "falling": "falling back to "}
_LAST |= {"line": "the line from "}
"""Each is offered after the names, if the grammar can take that word or symbol."""
_OF_A_FRONT = ("advance along ", "take position on ")
_NAMES_A_UNIT = ("attend", "leave", "detach", "attach", "commit")
_PHRASES = {
    "own": (
        *("ready", "bid ", "first", "last", "cancel ", "unready", "wait", "ask about ", "comply"),
        *("stand down", "concede", "retreat", "write ", "parley: ", "hand over: ", "help "),
    ),
    "condition": (*map(str, Omen), "losses exceed 30%"),
    "formation": tuple(FORMATIONS.values()),
    "deed": ("attack", "charge", "fire", "pursue", "retreat", "cross"),
    "manner": (
        *("do not ", *STANCES.values(), "report", "you may "),
        *("commit ", "refuse the right", "refuse the left", "keep abreast of "),
    ),
    "sentence": ("if ",),
    "adverb": ("by road", "behind the crest", "in two lines", "keeping "),
    "wings": ("the right", "the left"),
    "bearing": ("north", "east", "south", "west"),
}
"""For the symbols of the grammar that have no names in them."""


def complete(
    outlook: Outlook, line: str, topics: Callable[[], Iterable[str]] = tuple
) -> Completion:
    """`topics` gives those of `help`."""
    return best_completion(line, lambda beginning: _options(outlook, beginning, topics))


def following(outlook: Outlook, line: str) -> tuple[str, ...]:
    """What could come after a line whose last word is finished, each with any space it needs."""
    if len(line) > limits.ORDER_CHARACTERS:
        return ()
    gap = " " if line and not line.endswith(" ") else ""
    return tuple(gap + option for option in _options(outlook, line + gap, tuple)[:_MOST])


def best_completion(line: str, options_after: Callable[[str], Iterable[str]]) -> Completion:
    """A name may be several words long, so try each of the last few as where it begins."""
    if len(line) > limits.ORDER_CHARACTERS:
        return len(line), ()
    starts = [word.start() for word in re.finditer(r"[^\s:,]+", line)][-_LONGEST_NAME_WORDS:]
    if not line or line[-1] in " :":
        starts.append(len(line))
    # Each is a parse of the whole line, so a long line has fewer.
    for start in starts[-3:] if len(line) > _LONG_LINE else starts:
        typed = _folded(line[start:]) + (" " if start < len(line) and line.endswith(" ") else "")
        if line[start:].rstrip().endswith(":") or (start < len(line) and not typed.strip()):
            continue
        offered = {option: f" {_folded(option)}" for option in options_after(line[:start])}
        found = [option for option, folded in offered.items() if folded.startswith(f" {typed}")]
        found += [option for option, folded in offered.items() if f" {typed}" in folded]
        if set(found) == {line[start:]}:
            return len(line), ()
        if found:
            gap = " " if line[:start].endswith(":") else ""
            return start, tuple(gap + option for option in dict.fromkeys(found))[:_MOST]
    return len(line), ()


def _folded(text: str) -> str:
    return " ".join(word.plain for word in words_of(text))


def _options(outlook: Outlook, beginning: str, topics: Callable[[], Iterable[str]]) -> list[str]:
    names, typed = names_in(outlook), _folded(beginning)
    if typed in ("write", "write to"):
        leaders = (f for f in outlook.friends.values() if f.leads and f.id != outlook.me.id)
        return [f"{names.address(f)}: " for f in leaders if f.presence is not Presence.GONE]
    if typed == "help":
        return list(topics())
    chart = Reading(outlook, beginning).chart
    if chart.furthest < len(chart.words):
        return []
    return list(dict.fromkeys(_offers(outlook, chart.expected(), typed)))


def _his_units(outlook: Outlook, typed: str) -> Iterator[str]:
    """Those that the line's addressee could keep back or commit."""
    names, head = names_in(outlook), typed.partition(":")[0]
    with suppress(RefusalError):
        units = outlook.units_of(names.friend(head.partition(",")[0]))
        yield from (names.address(each) for each in units if not each.leads)


def _offers(outlook: Outlook, expected: set[str], typed: str) -> Iterator[str]:
    names, me, scale = names_in(outlook), outlook.me, dialect(outlook.rules)
    friends = [each for each in outlook.friends.values() if each.presence is not Presence.GONE]
    friends.sort(key=lambda each: not each.leads)
    under = [each for each in friends if outlook.is_under(each, me.id)]
    begins = "addressees" in expected and not typed
    if begins:
        yield from dict.fromkeys(f"{names.address(each)}: " for each in (*under, outlook.figure))
        yield from ("all: ", *scale.commands)
    elif typed in (*_NAMES_A_UNIT, "ask about"):
        yield from map(names.address, friends if typed == "ask about" else under)
    elif "units" in expected:
        yield from _his_units(outlook, typed)
    elif typed.startswith("attach ") and "unit" in expected:
        yield from (names.address(each) for each in friends if each.leads and not each.ally)
    if "action" in expected:
        spoken = [verb for verb in scale.verbs if "will" not in verb.word.split()]
        yield from (verb.phrase + (" " if verb.takes else "") for verb in spoken)
        yield from (verb.word for verb in spoken if verb.alone and verb.joint)
        yield from _OF_A_FRONT if scale.has_described_places else ()
    aims = not expected.isdisjoint(("target", "aim", "heading"))
    goes_on = not aims and "action" not in expected and not begins
    joints = [each for each in _FIRST if goes_on and each.strip() in expected]
    # After a verb that can stand alone, as 'defend' can, he most likely wants a place.
    yield from () if "place_name" in expected and "then" in expected else joints
    if "aim" in expected or "heading" in expected:
        yield from map(contact_id, outlook.threats)
    if "place_name" in expected and "condition" not in expected:
        yield from (place.name for place in sorted(outlook.ground.places, key=lambda p: -p.points))
    yield from joints
    if "target" in expected:
        foes = [Foe(contact.at, contact.looks.kind) for contact in outlook.enemies]
        yield from (target_text(outlook.rules, foe) for foe in (*foes, Foe()))
    for symbol, phrases in _PHRASES.items():
        yield from phrases if symbol in expected and "target" not in expected else ()
    if aims:
        yield from ["will"] if "will" in expected else []
    elif "condition" in expected:
        yield from (f"{names.address(each)} arrives" for each in friends if each.leads)
    elif "friend" in expected:
        ordered = typed.partition(":")[0].strip()
        yield from (each for each in map(names.address, friends) if _folded(each) != ordered)
    if typed.endswith("attack") and {"on", "target"} <= expected:
        yield "on a front from "
    if typed.endswith("position on"):
        leaders = (names.address(each) for each in friends if each.leads and each is not me)
        yield from (f"{name}'s {flank}" for name in leaders for flank in ("right", "left"))
    if " keeping " in f" {typed}".rpartition(";")[2] and {"in", "and"} <= expected:
        yield "in reserve"
    if "action" not in expected and "condition" not in expected and "formation" not in expected:
        yield from (words for first, words in _LAST.items() if first in expected)
    yield from ["by forced marches"] if "adverb" in expected and scale.has_forced_marches else []
    yield from ["all"] if typed == "cancel" else []
    yield from (f"{each.commands}: " for each in under if each.commands and begins)
