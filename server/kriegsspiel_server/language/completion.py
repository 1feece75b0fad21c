"""How a line could go on: by the grammar, with the names that its writer knows."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.phrasing import target_text
from kriegsspiel_server.language.reading import END, Point, Reading
from kriegsspiel_server.language.skirmish import completion as skirmish
from kriegsspiel_server.language.vocabulary import FORMATIONS, HOSTILE, PHRASES, STANCES, VERBS
from kriegsspiel_server.language.words import words_of
from kriegsspiel_server.model.conditions import Omen
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Foe, Stance
from kriegsspiel_shared.protocol import limits

Completion = tuple[int, tuple[str, ...]]
"""Where in the line each option starts, and the options."""

_MOST = 40
_MOST_WAYS = 12
_LONGEST_NAME_WORDS = 5
_COMMANDS = (
    *("READY", "ATTEND", "LEAVE", "BID", "FIRST", "LAST", "CANCEL", "UNREADY", "WAIT", "_DETACH"),
    *("_ASK", "COMPLY", "REPORTS_ON", "REPORTS_OFF", "STAND_DOWN", "CONCEDE"),
)
_LATER = ("THEN", "VIA", "_AVOID", "_FACE", "IF", "_UNTIL", "NO_FIGHT", "NOT", "ALL", "CONFIRM")
_FORBIDDEN = ("ATTACK", "CHARGE", "FIRE", "PURSUE", "WITHDRAW", "CROSS")
_WHOLE_LINES = frozenset(
    (
        *("READY", "FIRST", "LAST", "UNREADY", "ALL", "CONFIRM", "STAND_DOWN", "COMPLY"),
        "REPORTS_ON",
        "REPORTS_OFF",
        "NO_FIGHT",
        "FORCED",
    )
)


def complete(
    outlook: Outlook, line: str, topics: Callable[[], Iterable[str]] = tuple
) -> Completion:
    """`topics` gives those of `help`."""
    return best_completion(line, lambda beginning: _options(outlook, beginning, topics))


def best_completion(line: str, options_after: Callable[[str], Iterable[str]]) -> Completion:
    """A name may be several words long, so try each of the last few as where it begins."""
    if len(line) > limits.ORDER_CHARACTERS:
        return len(line), ()
    starts = [word.start() for word in re.finditer(r"[^\s:,]+", line)][-_LONGEST_NAME_WORDS:]
    if not line or line[-1] in " :":
        starts.append(len(line))
    for start in starts:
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
    names, me = names_in(outlook), outlook.me
    friends = [each for each in outlook.friends.values() if each.presence is not Presence.GONE]
    under = sorted((f for f in friends if outlook.is_under(f, me.id)), key=lambda f: not f.leads)
    match _folded(beginning):
        case "write" | "write to":
            return [f"{names.address(f)}: " for f in friends if f.leads and f.id != me.id]
        case "help":
            return list(topics())
        case _ if dialect(outlook.rules).has_short_orders:
            return skirmish.options_after(outlook, beginning)
        case "attend" | "leave":
            return [names.address(each) for each in under if each.leads]
        case _:
            ways = list(islice(Reading(outlook, beginning).ways(), _MOST_WAYS))
    whole = [point for point in ways if END in point.accepts()]
    found = (_after(outlook, point, friends, under) for point in whole[:1] or ways)
    return list(dict.fromkeys(option for options in found for option in options))


def _after(outlook: Outlook, point: Point, friends: list[Friend], under: list[Friend]) -> list[str]:
    names, me = names_in(outlook), outlook.me
    accepted, last = point.accepts(), point.terminals()[-1:]
    if not last:
        titles = [f"{each.commands}: " for each in under if each.commands]
        addressees = [f"{names.address(each)}: " for each in (*under, me)]
        others = ["write ", "parley: ", "hand over: ", "help "]
        return [*addressees, *_phrases(accepted, _COMMANDS), *others, *titles]
    if "_COLON" in accepted:
        return []
    places = [p.name for p in sorted(outlook.ground.places, key=lambda p: -p.points)]
    leaders = [names.address(each) for each in friends if each.leads]
    if "OMEN" in accepted:
        return [*map(str, Omen), "losses exceed 30%", *(f"{name} arrives" for name in leaders)]
    if HOSTILE.intersection(last):
        foes = [Foe(contact.at, contact.looks.kind) for contact in outlook.enemies]
        return [*places, *(target_text(outlook.rules, foe) for foe in (*foes, Foe()))]
    if last in (["SUPPORT"], ["JOIN"], ["AWAIT"], ["_ASK"]):
        return leaders
    if last == ["_FORM"]:
        return list(FORMATIONS.values())
    if last == ["_FACE"]:
        return ["north", "east", "south", "west", *places]
    if last == ["NOT"]:
        return [PHRASES[verb] for verb in _FORBIDDEN]
    if last in (["MARCH"], ["WITHDRAW"]):
        return ["to ", *places]
    if "PLACE" in accepted:
        return [*places, *leaders, *_phrases(accepted, _LATER)]
    if "UNIT" in accepted:
        return [names.address(each) for each in under]
    later = (*_LATER, "FORCED") if dialect(outlook.rules).has_forced_marches else _LATER
    return _phrases(
        accepted,
        (*later, *VERBS) if last[0:1] != ["THEN"] and "THEN" in accepted else (*VERBS, *later),
    )


def _phrases(accepted: set[str], wanted: Iterable[str]) -> list[str]:
    found = {
        t: PHRASES[t] + (" " if t not in _WHOLE_LINES else "") for t in wanted if t in accepted
    }
    found |= {"MARCH": "march to "} if "MARCH" in found else {}
    return [*found.values(), *([STANCES[Stance.ENGAGE]] if "NO_FIGHT" in found else [])]
