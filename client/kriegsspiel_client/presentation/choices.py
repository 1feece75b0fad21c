"""What a writer may send in place of a line that is not exact."""

from attrs import frozen

from kriegsspiel_client.presentation.wording import in_a_line
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.view import View

ASKING = "Nothing is sent yet. Is this what you mean?"
_UNREAD = (
    Code.PROPOSED,
    Code.NOT_UNDERSTOOD,
    Code.INCOMPLETE,
    Code.NO_ADDRESSEE,
    Code.UNKNOWN_NAME,
    Code.AMBIGUOUS_NAME,
)


@frozen
class Choice:
    proposal: Proposal
    window: int
    words: str = ""
    """The covering letter that goes with it."""

    @property
    def text(self) -> str:
        return with_left_out("\n".join(self.proposal.lines), self.proposal)


def choices(view: View, answer: Answer, line: str, words: str = "") -> list[Choice]:
    """After the answer to `line`. `words` went with that line, if it was an edited proposal."""
    covering = "" if view.console else words or line
    found = [Choice(each, answer.window, covering) for each in answer.proposals]
    passed_on = line.lstrip().lower().startswith("refer:")
    if view.status.rulings and answer.code in _UNREAD and not (view.console or passed_on):
        refer = Proposal(("Pass your line to the umpire",), (), f"refer: {line}")
        found.append(Choice(refer, answer.window))
    return found


def left_out(proposal: Proposal) -> list[tuple[str, bool]]:
    """A sentence in parts, each with whether it is weighty. Empty if every word was used."""
    weighty = {number for number, span in enumerate(proposal.spans) if span.weighty}
    parts = []
    for number, text in enumerate(proposal.unread):
        parts += [(", " if number else "Left out: ", False)]
        parts += [(f'"{in_a_line(text)}"', number in weighty)]
    return [*parts, (f". {proposal.caution}".rstrip(), False)] if parts else []


def with_left_out(orders: str, proposal: Proposal) -> str:
    """In plain text, with what it leaves out on a line below."""
    return f"{orders}\n{''.join(text for text, _ in left_out(proposal))}".rstrip()


def verdict(answer: Answer) -> str:
    return ASKING if answer.proposals else answer.text if answer.ok else f"Refused: {answer.text}"
