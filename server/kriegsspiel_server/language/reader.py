"""Reading a player's line: by the grammar if it is exact, and otherwise into proposals."""

from contextlib import suppress
from difflib import get_close_matches

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.feats import HEROIC_HINT, sounds_heroic
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.parser import is_free_text, parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.language.proposer.proposals import Proposer, nearest_condition
from kriegsspiel_server.language.words import PAUSES
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.player_lines import Give, Line, RefusalError, Several
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened

_WANTED = {"action": "what he is to do", "condition": "a condition, such as 'you hear guns'"}
_WANTED |= {"place": "a place", "way": "a place", "UNIT": "a name"}
_WANTED |= {"formation": "column, line, square or skirmish order"}
_WANTED |= {"bearing": "a point of the compass", "whole": "a number", "time": "a time"}
_ENDS_A_NAME = (*PAUSES, ":", "and", "then", "via", "until", "at", "if", "by")
_LOOSE = (Code.NOT_UNDERSTOOD, Code.INCOMPLETE, Code.UNKNOWN_NAME, Code.AMBIGUOUS_NAME)


def read(outlook: Outlook, line: str, *, propose: bool = True) -> Line:
    """Raises RefusalError, which has the code `proposed` if there are proposals."""
    try:
        return parse(outlook, line)
    except RefusalError as refusal:
        if refusal.code not in _LOOSE or is_free_text(line):
            raise
        proposer = Proposer(reading := Reading(outlook, line))
        if propose and (proposals := proposer.proposals()):
            text = f"Nothing is sent yet. If you mean '{proposals[0].line}', send that."
            if sounds_heroic(line):
                text = f"{text} {HEROIC_HINT}"
                proposals = tuple(evolve(each, caution=HEROIC_HINT) for each in proposals)
            raise RefusalError(Code.PROPOSED, text, proposals) from None
        raise refusal if reading.trees else proposer.refusal or _advice(reading) from None


def preview(outlook: Outlook, line: str) -> tuple[Code, str, tuple[Proposal, ...]]:
    try:
        meant = read(outlook, line)
    except RefusalError as refusal:
        return refusal.code, "" if refusal.proposals else refusal.text, refusal.proposals
    gives = meant.gives if isinstance(meant, Several) else (meant,)
    said = (canonical(outlook, give) for give in gives if isinstance(give, Give))
    return Code.ACCEPTED, ". ".join(said), ()


def read_condition(outlook: Outlook, words: str) -> tuple[Condition, bool]:
    """For a scenario: its likeliest meaning, and whether it is exact. Raises RefusalError."""
    try:
        return Reading(outlook, words, "condition", BATTLE).only_meaning(), True
    except RefusalError as refusal:
        if refusal.code not in _LOOSE or not (text := nearest_condition(outlook, words)):
            raise
    return Reading(outlook, text, "condition", BATTLE).meanings(guess=0)[0], False


def _advice(reading: Reading) -> RefusalError:
    """Where the line leaves the grammar. It suggests only what would make the line exact."""
    line, words, at = reading.line, reading.chart.words, reading.chart.furthest
    plain, expected = [word.plain for word in words], reading.chart.expected()
    if not words:
        return RefusalError(Code.EMPTY, "The line is empty. 'help' says what you can write.")
    if plain[0] in ("write", "parley", "refer") and ":" not in plain:
        return RefusalError(Code.INCOMPLETE, "Put a colon before your own words.")
    if all(word in PAUSES for word in plain[at:]):
        wanted = next((text for symbol, text in _WANTED.items() if symbol in expected), "more")
        return RefusalError(Code.INCOMPLETE, f"The line stops short. It needs {wanted}.")
    addresses = ":" in plain[at:] and ":" not in plain[:at]
    if plain[at] in ("on", "upon", "for") and "to" in expected and words[at + 1 :]:
        at, expected = at + 1, {"PLACE"}
    at = 0 if addresses else at
    stops = (":",) if addresses else _ENDS_A_NAME
    ends = (n for n in range(at + 1, len(words)) if plain[n] in stops)
    start, end = words[at].start, words[next(ends, len(words)) - 1].end

    def fits(instead: str, end: int = end) -> bool:
        with suppress(RefusalError):
            return bool(Reading(reading.outlook, line[:start] + instead + line[end:]).meanings())
        return False

    sorts: list[str] = [sort for sort in ("PLACE", "CONTACT", "UNIT") if sort in expected]
    sorts = ["UNIT"] if addresses or (at == 1 and "ADDRESS" in expected) else sorts
    needs_a_name = "action" not in expected and "then" not in expected
    if addresses or (sorts and at and (needs_a_name or words[at].capital)):
        return names_in(reading.outlook).unknown(sorts, line[start:end], fits)
    known = sorted(expected & reading.chart.grammar.vocabulary)
    alike = get_close_matches(plain[at][:30], known, 2, 0.75)
    near = [f"'{word}'" for word in alike if fits(word, words[at].end)]
    advice = f"Do you mean {listed(near, 'or')}?" if near else "See 'help orders'."
    rest, hint = shortened(line[start:].strip(" ,;.")), sounds_heroic(line) and HEROIC_HINT
    return RefusalError(Code.NOT_UNDERSTOOD, f"'{rest}' is not understood. {hint or advice}")
