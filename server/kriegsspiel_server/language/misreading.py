"""Saying what was not understood, and what would have been."""

from collections.abc import Set
from difflib import get_close_matches

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.reading import END, Point, Reading
from kriegsspiel_server.language.vocabulary import (
    FORMATIONS,
    HOSTILE,
    PHRASES,
    VERBS,
    begins_a_phrase,
    single_words,
)
from kriegsspiel_server.language.words import Word
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened

_WANTED = {
    "PLACE": "a place",
    "HEX": "a hex such as 12,10",
    "CONTACT": "an enemy that you know of",
    "TIME": "a time such as 10:00",
    "NUMBER": "a whole number",
    "FORMATION": listed([*FORMATIONS.values()], "or"),
}
_WORTH_OFFERING = (*VERBS, "THEN", "VIA", "_AT", "_UNTIL", "ALL", "CONFIRM")
_FOR = frozenset({"_FOR", "_BOUND_FOR"})
_ENDS_A_NAME = frozenset({":", "then", "via", "and", "by"})


def misread(outlook: Outlook, reading: Reading) -> RefusalError:
    """The refusal of a line that cannot be read to its end."""
    line, words, point = reading.line, reading.words, reading.furthest
    position, accepted, read = point.position, point.accepts(), point.terminals()
    could_be = {option.terminal for option in reading.options(position)}
    if not words:
        return RefusalError(Code.EMPTY, "There is nothing in that line. Try 'help'.")
    try:
        reading.check_phrases()
    except RefusalError as doubt:
        return doubt
    if position == len(words):
        return RefusalError(
            Code.INCOMPLETE, f"'{shortened(line.strip())}' needs more: {_wanted(accepted)}."
        )
    rest = words[position:]
    if position == 0 and not any(word.plain == ":" for word in rest):
        return _no_command(outlook, line, words, could_be)
    if position == 1 and rest[0].plain in ("to", "towards", "on") and "_COLON" not in accepted:
        return _no_command(outlook, line, words, {"MARCH"})
    began = _condition_began(point)
    if began is not None and "$END" not in accepted and "_REACHING" not in read[-1:]:
        return RefusalError(
            Code.NOT_UNDERSTOOD,
            f"I do not understand the condition '{_name_in(line, words[began:])}'. It may be "
            "a time, 'you hear guns', 'you meet the enemy', 'attacked', 'losses exceed 30%', "
            "'NAME arrives' or 'PLACE is taken'.",
        )
    if position > 1 and words[position - 1].plain == "for" and not _FOR.isdisjoint(read[-1:]):
        unknown = names_in(outlook).unknown(["PLACE", "UNIT"], _name_in(line, rest))
        return unknown if "Do you mean" in unknown.text else _after_for(line[rest[0].start :])
    wanted_names: list[str] = [terminal for terminal in ("PLACE", "UNIT") if terminal in accepted]
    wanted_names += ["CONTACT"] if HOSTILE.intersection(read[-1:]) else []
    if wanted_names and rest[0].plain not in _ENDS_A_NAME and "$END" not in accepted:
        unknown = names_in(outlook).unknown(wanted_names, _name_in(line, rest))
        wants_a_verb = "MARCH" in accepted or "_COLON" in accepted
        if "Do you mean" in unknown.text or not (wants_a_verb or begins_a_phrase((rest[0].plain,))):
            return unknown
    unread = shortened(line[rest[0].start :].strip())
    text = f"I do not understand '{unread}', so none of that line is written."
    near = None if could_be or rest[0].plain.endswith("ing") else _near(rest[0], accepted)
    if near:
        return RefusalError(Code.NOT_UNDERSTOOD, f"{text} Do you mean '{near}'?")
    if "PLACE" in accepted and not could_be and not begins_a_phrase((rest[0].plain,)):
        return names_in(outlook).unknown(wanted_names, _name_in(line, rest))
    leads_to_a_place = position and words[position - 1].plain in ("on", "upon", "into")
    if leads_to_a_place and not could_be and line[rest[0].start].isupper():
        return names_in(outlook).unknown(["PLACE"], _name_in(line, rest))
    before = shortened(line[: rest[0].start].strip(), 60)
    if "$END" in accepted:
        return RefusalError(Code.NOT_UNDERSTOOD, f"{text} It is clear as far as '{before}'.")
    if "_COLON" in accepted:
        return RefusalError(Code.NOT_UNDERSTOOD, f"{text} Begin with a verb, or with 'if'.")
    return RefusalError(
        Code.NOT_UNDERSTOOD, f"{text} After '{before}' may come {_wanted(accepted)}."
    )


def _after_for(unread: str) -> RefusalError:
    return RefusalError(
        Code.NOT_UNDERSTOOD,
        f"I do not understand 'for {shortened(unread.strip())}', so none of that line is written. "
        "'For' may give a span of time, as in 'for 30 minutes'. Leave out any reason.",
    )


def _condition_began(point: Point) -> int | None:
    """Where the condition that is being read began, if one is."""
    for each in reversed(point.trail()):
        if each.accepts() >= {"OMEN"}:
            return each.position
        if END in each.accepts():
            break
    return None


def _no_command(outlook: Outlook, line: str, words: list[Word], could_be: Set[str]) -> RefusalError:
    typed = shortened(line.strip(), 60)
    if could_be & set(VERBS):
        under = outlook.leaders_under(outlook.me) or outlook.units_of(outlook.me) or [outlook.me]
        example = names_in(outlook).address(under[0])
        return RefusalError(Code.NO_ADDRESSEE, f"Say whom the order is for: '{example}: {typed}'.")
    if words[0].plain == "undo":
        return RefusalError(
            Code.NOT_UNDERSTOOD, "To take a line off your desk: 'cancel' and its number."
        )
    if words[0].plain in ("write", "parley"):
        return RefusalError(Code.INCOMPLETE, "A letter needs a colon before its words.")
    near = _near(words[0], {terminal for terminal in PHRASES if not terminal.startswith("_")})
    hint = f"Do you mean '{near}'?" if near else "An order is 'NAME: what to do'. Try 'help'."
    return RefusalError(Code.NOT_UNDERSTOOD, f"I do not understand '{typed}'. {hint}")


def _name_in(line: str, words: list[Word]) -> str:
    """The words that were probably meant as one name."""
    length = next(
        (
            n
            for n, word in enumerate(words)
            if n and (word.plain in _ENDS_A_NAME or word.after_pause)
        ),
        len(words),
    )
    return line[words[0].start : words[length - 1].end]


def _near(word: Word, terminals: Set[str]) -> str | None:
    phrases = {
        word for word, meanings in single_words().items() if not meanings.isdisjoint(terminals)
    }
    return next(
        iter(get_close_matches(word.plain[:40], sorted(phrases - {word.plain}), 1, 0.8)), None
    )


def _wanted(accepted: Set[str]) -> str:
    options = [f"'{PHRASES[t]}'" for t in _WORTH_OFFERING if t in accepted]
    if {"NUMBER", "SPAN"} <= accepted and "MARCH" not in accepted:
        return "a span of time such as '30 minutes'"
    options += [words for terminal, words in _WANTED.items() if terminal in accepted]
    if "UNIT" in accepted and "PLACE" not in accepted:
        options.append("a leader's name")
    if "$END" in accepted:
        options.append("the end of the line")
    return listed(options, "or") or "only what 'help orders' lists"
