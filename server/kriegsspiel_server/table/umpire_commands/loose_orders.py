"""The orders in an umpire's line, read before it is carried out and while he types it."""

from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands import catalogue
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol.answer_codes import Code


def orders_in(table: Table, line: str) -> str:
    """Empty if it gives none. Raises RefusalError, with proposals if they are loosely worded."""
    dictation, text = catalogue.dictation_in(table, line)
    if dictation is None:
        return ""
    try:
        return ". ".join(canonical(dictation.outlook, give) for give in dictation.gives(text))
    except RefusalError as refusal:
        raise dictation.propose(text, line.removesuffix(text)) or refusal from None


def preview(table: Table, line: str) -> tuple[Code, str, tuple[Proposal, ...]]:
    try:
        return Code.ACCEPTED, orders_in(table, line) if catalogue.dictates(line) else "", ()
    except RefusalError as refusal:
        return refusal.code, "" if refusal.proposals else refusal.text, refusal.proposals


def covering_letter(words: str) -> str:
    """If they are the line that he first typed, its head would give a forgery away."""
    return (words.partition(":")[2] if catalogue.dictates(words) else words).strip()
