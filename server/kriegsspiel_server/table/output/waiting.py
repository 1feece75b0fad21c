"""Whom a player who is ready waits for. Of another side he may know only that it is not done."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.table import umpire_queue
from kriegsspiel_server.table.state import Table
from kriegsspiel_shared.text import listed


def untaken(table: Table, outlook: Outlook) -> tuple[UnitId, ...]:
    """The seats of his side that the window waits for, though nobody sits in them."""
    if outlook.me.id not in table.session.ready:
        return ()
    filled = {*table.session.taken, *table.computer}
    return tuple(each for each in table.still_writing(outlook.muster.side) if each not in filled)


def empty_seats(table: Table, outlook: Outlook) -> list[str]:
    names = (outlook.friends[seat].name for seat in untaken(table, outlook))
    return [f"Nobody has taken the seat of {name}, and the game waits for it." for name in names]


def in_words(table: Table, outlook: Outlook) -> str:
    session, seat = table.session, outlook.me.id
    if seat not in session.ready or table.over or table.held:
        return ""
    empty = empty_seats(table, outlook)
    if table.gathering:
        return " ".join((f"The game begins when {table.terms.players} have joined.", *empty))
    if session.paused:
        return " ".join(("The game waits for the umpire, who has paused it.", *empty))
    if session.timetable and session.timetable.speed:
        return "The game waits for the deadline."
    absent = untaken(table, outlook)
    writing = [each for each in table.still_writing(outlook.muster.side) if each not in absent]
    if writing or empty:
        names = listed([outlook.friends[each].name for each in writing])
        return " ".join((*empty, f"The game waits for {names}.") if writing else empty)
    if umpire_queue.unread(table, seat):
        return "The game waits for the umpire to rule on your line."
    umpire = ", or for the umpire" if session.rulings else ""
    first = " You are not told whether its seats are taken." if not table.game.world.pulses else ""
    return f"Your side is ready. The game waits for another side{umpire}.{first}"
