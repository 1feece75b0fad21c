"""Reading a player's line: by the grammar if it is exact, and otherwise into proposals."""

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.advice import refusal_of
from kriegsspiel_server.language.feats import HEROIC_HINT, sounds_heroic
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.parser import is_free_text, parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.language.proposer.proposals import Proposer, nearest_condition
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.player_lines import Give, Line, RefusalError, Several
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol.answer_codes import Code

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
        raise refusal if reading.trees else proposer.refusal or refusal_of(reading) from None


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
