"""Reading a player's line: by the grammar if it is exact, and otherwise into proposals."""

from contextlib import suppress

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model.player_lines import Give, Line, RefusalError, Several
from kriegsspiel_shared.proposals import Proposal, Span
from kriegsspiel_shared.protocol.answer_codes import Code


def read(outlook: Outlook, line: str) -> Line:
    """Raises RefusalError, which has the code `proposed` if there are proposals."""
    try:
        return parse(outlook, line)
    except RefusalError:
        kept, _, rest = line.rpartition(", who ")
        lines: tuple[str, ...] = ()
        with suppress(RefusalError):
            lines = _lines(outlook, parse(outlook, kept))
        if lines:
            span = Span(len(kept) + 2, len(line))
            proposal = Proposal(lines, (f"who {rest}",), ". ".join(lines), (span,))
            text = "Nothing is sent yet. Is this what you mean?"
            raise RefusalError(Code.PROPOSED, text, (proposal,)) from None
        raise


def preview(outlook: Outlook, line: str) -> tuple[Code, str, tuple[Proposal, ...]]:
    try:
        return Code.ACCEPTED, ". ".join(_lines(outlook, read(outlook, line))), ()
    except RefusalError as refusal:
        return refusal.code, "" if refusal.proposals else refusal.text, refusal.proposals


def _lines(outlook: Outlook, meant: Line) -> tuple[str, ...]:
    gives = meant.gives if isinstance(meant, Several) else (meant,)
    return tuple(canonical(outlook, give) for give in gives if isinstance(give, Give))
