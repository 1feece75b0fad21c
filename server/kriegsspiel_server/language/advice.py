"""Saying where a line leaves the grammar, when there is nothing to propose for it."""

from contextlib import suppress
from difflib import get_close_matches

from kriegsspiel_server.language.feats import HEROIC_HINT, sounds_heroic
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.words import PAUSES
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened

_WANTED = {
    "action": "what he is to do",
    "condition": "a condition, such as 'you hear guns'",
    "place": "a place",
    "way": "a place",
    "UNIT": "a name",
    "formation": "column, line, square or skirmish order",
    "bearing": "a point of the compass",
    "whole": "a number",
    "time": "a time",
}
_ENDS_A_NAME = (*PAUSES, ":", "and", "then", "via", "until", "at", "if", "by")


def refusal_of(reading: Reading) -> RefusalError:
    """It suggests only a name or a word that would make the line exact."""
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
