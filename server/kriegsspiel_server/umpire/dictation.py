"""Reading the order in an umpire's line, from what the leader who is to give it knows."""

import re
from contextlib import suppress

from attrs import evolve, frozen

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.reader import read
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import Give, RefusalError, Several
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol.answer_codes import Code


@frozen
class Dictation:
    outlook: Outlook
    to: UnitId | None = None
    """The one addressee, if the umpire's line has named him already."""
    by_letter: bool = False
    """Then the text may begin by naming one of his units instead."""

    def gives(self, text: str) -> tuple[Give, ...]:
        """The orders of an exact text. Raises RefusalError."""
        *others, last = self._lines(text)
        for line in others:
            with suppress(RefusalError):
                return self._gives(line)
        return self._gives(last)

    def propose(self, text: str, head: str = "") -> RefusalError | None:
        """The refusal of a loose text that has proposals. Each is a whole line to go in place of
        `head` and `text`, and its spans are counted in those two."""
        for line in reversed(self._lines(text)):
            try:
                read(self.outlook, line)
            except RefusalError as loose:
                shift = len(head) + len(text) - len(line)
                proposals = tuple(
                    _shifted(evolve(each, line=head + exact), shift)
                    for each in loose.proposals
                    if (exact := self._text_for(each))
                )
                if proposals:
                    return RefusalError(loose.code, loose.text, proposals)
        return None

    def _lines(self, text: str) -> list[str]:
        """As a player would have written it."""
        if self.to is None:
            return [text]
        addressed = f"{self.to}: {text}"
        return [addressed, text] if self.by_letter and re.search(r":(?!\d)", text) else [addressed]

    def _gives(self, line: str) -> tuple[Give, ...]:
        outlook, meant = self.outlook, read(self.outlook, line, propose=False)
        if self.to is None and isinstance(meant, Several):
            return meant.gives
        if not isinstance(meant, Give):
            wanted = "one order, to one addressee" if self.to else "an order: 'NAME: what to do'"
            raise RefusalError(Code.CANNOT, f"That must be {wanted}.")
        unit = outlook.friends[meant.order.to]
        if self.by_letter and self.to not in (unit.id, outlook.leader_for(unit).id):
            raise RefusalError(Code.CANNOT, "That order is not for its reader or a unit of his.")
        return (meant,)

    def _text_for(self, proposal: Proposal) -> str | None:
        """What the umpire must write to give the same orders, if he can."""
        bare = [proposal.line.partition(": ")[2]] if self.to else []
        for text in (*bare, proposal.line):
            with suppress(RefusalError):
                meant = [give.order for give in self._gives(proposal.line)]
                if meant == [give.order for give in self.gives(text)]:
                    return text
        return None


def _shifted(proposal: Proposal, by: int) -> Proposal:
    spans = (evolve(s, start=max(0, s.start + by), end=max(0, s.end + by)) for s in proposal.spans)
    return evolve(proposal, spans=tuple(spans))
