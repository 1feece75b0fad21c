"""A player's line that goes to the umpire, who says what order it comes to."""

import re

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.parser import too_long
from kriegsspiel_server.language.reader import preview as preview_order
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table import umpire_queue, windows
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.desks import Reply
from kriegsspiel_server.table.state import QueueItem, Table
from kriegsspiel_server.table.umpire_commands import catalogue
from kriegsspiel_server.umpire.dictation import Dictation
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code

_REFER = re.compile(r"\s*refer\s*:(.*)", re.I | re.DOTALL)
_UNREAD = (Code.NOT_UNDERSTOOD, Code.INCOMPLETE, Code.NO_ADDRESSEE)
_HOW = "write 'refer:' and then your line"


def passed_on(table: Table, line: str) -> str | None:
    """What follows `refer:`, if the line begins so. Raises RefusalError."""
    if not (found := _REFER.fullmatch(line)):
        return None
    if not table.session.rulings:
        raise RefusalError(Code.CANNOT, "The umpire is not ruling on orders. Reword it yourself.")
    if not (text := found[1].strip()):
        raise RefusalError(Code.EMPTY, f"To pass an order to the umpire, {_HOW}.")
    if len(text) > limits.ORDER_CHARACTERS:
        raise too_long("An order", limits.ORDER_CHARACTERS, text)
    return text


def refer(change: Change, outlook: Outlook, text: str, opening: str = "It goes") -> Reply:
    loose = Dictation(outlook).propose(text)
    windows.take_seat(change, outlook.me.id)
    item = QueueItem(0, "order", outlook.me.id, text, loose.proposals if loose else ())
    umpire_queue.refer(change, item)
    said = f"{opening} to the umpire, who will say what it comes to. 'cancel all' takes it back."
    return Reply(said, code=Code.REFERRED)


def refer_unread(change: Change, outlook: Outlook, line: str, refusal: RefusalError) -> Reply:
    """A line that has no reading goes by itself. Any other is still refused."""
    if refusal.proposals:
        text = f"{refusal.text} To pass it to the umpire instead, {_HOW}."
        raise RefusalError(refusal.code, text, refusal.proposals)
    if refusal.code not in _UNREAD or catalogue.knows(line):
        raise refusal
    return refer(change, outlook, line, "Your staff cannot read that, so it goes")


def preview(table: Table, outlook: Outlook, line: str) -> tuple[Code, str, tuple[Proposal, ...]]:
    """Of any line of a player's."""
    try:
        return (Code.ACCEPTED, "", ()) if passed_on(table, line) else preview_order(outlook, line)
    except RefusalError as refusal:
        return refusal.code, refusal.text, ()
