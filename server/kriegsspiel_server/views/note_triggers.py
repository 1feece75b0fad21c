"""When a scenario's note is due. Only what its reader has written and knows is used."""

from collections.abc import Collection, Iterator, Sequence

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.conditions import is_met
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Letter, Report
from kriegsspiel_server.model.news import Departed
from kriegsspiel_server.model.notes import Cue, StaffNote
from kriegsspiel_server.model.orders import SET_UP, Duty
from kriegsspiel_server.model.player_lines import Attend, Bid, Entry, Give


def cues_in(
    outlook: Outlook, desk: Sequence[Entry], paid_for: Sequence[UnitId], post: Sequence[Letter]
) -> Iterator[tuple[Cue, UnitId]]:
    """Those of one pulse, each with the leader whom it concerns."""
    me = outlook.me.id
    for entry in desk:
        match entry.note:
            case Give(order):
                leader = outlook.paid_for(outlook.friends[order.to]).id
                yield Cue.ORDER, leader
                if leader != me and entry.price is None:
                    yield Cue.COURIER, leader
            case Attend(leader):
                yield Cue.ATTEND, leader
            case Bid(points) if points:
                yield Cue.POINTS, me
            case _:
                pass
    yield from ((Cue.POINTS, leader) for leader in paid_for)
    for letter in post:
        if isinstance(letter.body, Report):
            if letter.written < outlook.clock:
                yield Cue.STALE_REPORT, letter.sender
            if any(isinstance(each, Departed) for each in letter.body.incidents):
                yield Cue.DISOBEDIENCE, letter.sender


def is_due(outlook: Outlook, note: StaffNote, earlier: Collection[str]) -> bool:
    """`earlier` is the notes that he had read before this pulse."""
    known = outlook.knowledge
    if any(each in known.notes for each in (note.advice.id, *note.unless)):
        return False
    if outlook.clock < note.at or (note.until is not None and outlook.clock > note.until):
        return False
    if note.after and not any(each in earlier for each in note.after):
        return False
    if note.on and not any(cue is note.on and note.about in (None, who) for cue, who in known.cues):
        return False
    me = outlook.me
    duty = me.duty or Duty((), SET_UP, me.at)
    return note.when is None or is_met(Board(outlook), note.when, me, duty)
