"""How a line could go on: by the grammar, with the names that its writer knows."""

import re
from collections.abc import Callable, Iterable

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.help import help_pages
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.parser import could_follow
from kriegsspiel_server.language.phrasing import target_text
from kriegsspiel_server.language.vocabulary import FORMATIONS, PHRASES, STANCES, VERBS
from kriegsspiel_server.language.words import words_of
from kriegsspiel_server.model.conditions import Omen
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Foe
from kriegsspiel_shared import limits

Completion = tuple[int, tuple[str, ...]]
"""Where in the line each option starts, and the options."""

_MOST = 40
_LONGEST_NAME_WORDS = 5
_COMMANDS = ("READY", "ATTEND", "LEAVE", "BID", "FIRST", "LAST", "CANCEL", "UNREADY", "WAIT")
_LATER = (
    "THEN",
    "_AVOID",
    "_FACE",
    "IF",
    "_DETACH",
    "_ASK",
    "_VIA",
    "_UNTIL",
    "COMPLY",
    "REPORTS_ON",
    "REPORTS_OFF",
    "ALL",
    "CONFIRM",
    "STAND_DOWN",
    "CONCEDE",
)
_WHOLE_LINES = frozenset(
    {
        "READY",
        "FIRST",
        "LAST",
        "UNREADY",
        "ALL",
        "CONFIRM",
        "STAND_DOWN",
        "COMPLY",
        "REPORTS_ON",
        "REPORTS_OFF",
    }
)


def complete(outlook: Outlook, line: str) -> Completion:
    return best_completion(line, lambda beginning: _options(outlook, beginning))


def best_completion(line: str, options_after: Callable[[str], Iterable[str]]) -> Completion:
    """A name may be several words long, so try each of the last few as where it begins."""
    if len(line) > limits.ORDER_CHARACTERS:
        return len(line), ()
    starts = [word.start() for word in re.finditer(r"[^\s:,]+", line)][-_LONGEST_NAME_WORDS:]
    if not line or line[-1] in " :":
        starts.append(len(line))
    for start in starts:
        typed = _folded(line[start:]) + " " * (start < len(line) and line.endswith(" "))
        if line[start:].rstrip().endswith(":") or (start < len(line) and not typed.strip()):
            continue
        offered = {option: f" {_folded(option)}" for option in options_after(line[:start])}
        found = [option for option, folded in offered.items() if folded.startswith(f" {typed}")]
        found += [option for option, folded in offered.items() if f" {typed}" in folded]
        if set(found) == {line[start:]}:
            return len(line), ()
        if found:
            gap = " " * line[:start].endswith(":")
            return start, tuple(gap + option for option in dict.fromkeys(found))[:_MOST]
    return len(line), ()


def _folded(text: str) -> str:
    return " ".join(word.plain for word in words_of(text))


def _options(outlook: Outlook, beginning: str) -> list[str]:
    names, me = names_in(outlook), outlook.me
    friends = [each for each in outlook.friends.values() if each.presence is not Presence.GONE]
    under = sorted((f for f in friends if outlook.is_under(f, me.id)), key=lambda f: not f.leads)
    match _folded(beginning):
        case "write" | "write to":
            return [f"{names.address(f)}: " for f in friends if f.leads and f.id != me.id]
        case "help":
            return list(help_pages(outlook))
        case "attend" | "leave":
            return [names.address(each) for each in under if each.leads]
        case _:
            accepted = could_follow(outlook, beginning)
    if not beginning.strip():
        titles = [f"{each.commands}: " for each in under if each.commands]
        addressees = [f"{names.address(each)}: " for each in (*under, me)]
        return [
            *addressees,
            *_phrases(accepted),
            "write ",
            "parley: ",
            "hand over: ",
            "help ",
            *titles,
        ]
    if {"CONTACT", "PLACE"} <= accepted:
        accepted = {"CONTACT", "PLACE"}
    found = _phrases(accepted), _names(outlook, accepted, friends)
    # Where a verb wants its object, that comes before what might follow the verb alone.
    object_first = "PLACE" in accepted and "_AND" not in accepted and "_TO" not in accepted
    return [*found[object_first], *found[not object_first]]


def _phrases(accepted: set[str]) -> list[str]:
    if "_COLON" in accepted:
        return []
    return (
        [
            "march to " if t == "_MARCH" else PHRASES[t][0] + " " * (t not in _WHOLE_LINES)
            for t in ((*_LATER, *VERBS) if "THEN" in accepted else (*VERBS, *_COMMANDS, *_LATER))
            if t in accepted
        ]
        + ["to "] * ("_TO" in accepted)
        + [each[0] for each in STANCES.values() if {"STANCE", "THEN"} <= accepted]
    )


def _names(outlook: Outlook, accepted: set[str], friends: list[Friend]) -> list[str]:
    options: list[str] = []
    if "OMEN" in accepted:
        options += [*map(str, Omen), "losses exceed 30%"]
    if "UNIT" in accepted and "PLACE" not in accepted and "_COLON" not in accepted:
        options += [names_in(outlook).address(each) for each in friends if each.leads]
    if "FORMATION" in accepted:
        options += [phrases[0] for phrases in FORMATIONS.values()]
    if "PLACE" in accepted and "_AND" not in accepted:
        options += [p.name for p in sorted(outlook.ground.places, key=lambda p: -p.points)]
        if "UNIT" in accepted:
            options += [each.name for each in friends if each.leads and each.id != outlook.me.id]
    if "CONTACT" in accepted:
        foes = [Foe(contact.at, contact.looks.kind) for contact in outlook.enemies]
        options += [target_text(outlook.rules, foe) for foe in (*foes, Foe())]
    return options
