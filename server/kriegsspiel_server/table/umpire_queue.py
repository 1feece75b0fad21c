"""The umpire's queue: what comes into it, and what lapses."""

from collections.abc import Collection

from attrs import evolve

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.records import Archive, Referred, Settled, Settlement
from kriegsspiel_server.table.state import QueueItem, Table
from kriegsspiel_server.table.timing import notices
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import shortened

_WAITED_FOR = ("order", "deed")


def add(change: Change, item: QueueItem) -> None:
    """It is given the next number."""
    item = evolve(item, number=change.session.matters + 1)
    change.set_session(queue=(*change.session.queue, item), matters=item.number)


def refer(change: Change, item: QueueItem) -> None:
    """Adds a player's item. He is never told its number, which would reveal other players'."""
    if len(waiting(change.table, item.seat)) >= limits.REFERRED:
        text = f"You have {limits.REFERRED} matters before the umpire, which is the most."
        raise RefusalError(Code.QUEUE_FULL, text)
    add(change, item)
    when = change.window, change.table.game.world.clock
    change.record(Referred(change.session.matters, item.seat, *when, item.kind, item.text))
    name = change.table.game.world.units[item.seat].name
    notices.umpire_is_needed(change, f"Something from {name} waits in your queue.")


def drop(change: Change, items: Collection[QueueItem], settlement: Settlement) -> None:
    for item in items:
        change.record(Settled(item.number, change.window, settlement))
    change.set_session(queue=tuple(each for each in change.session.queue if each not in items))


def unread(table: Table, seat: UnitId | None = None) -> list[QueueItem]:
    return [m for m in table.session.queue if m.kind in _WAITED_FOR and seat in (None, m.seat)]


def waiting(table: Table, seat: UnitId) -> list[QueueItem]:
    """All that a player has before the umpire. He knows nothing of a captured letter's item."""
    return [each for each in table.session.queue if each.seat == seat and each.kind != "captured"]


def set_aside(change: Change, item: QueueItem) -> None:
    """Its writer must know that an order has not gone, or that no answer will come."""
    drop(change, [item], Settlement.SET_ASIDE)
    if item.kind in _WAITED_FOR:
        text = f"The umpire has not ruled on '{shortened(item.text, 80)}', and it does not go."
        change.log(item.seat, text)
    elif item.kind == "question":
        change.log(item.seat, f"The umpire will not answer '{shortened(item.text, 80)}'.")


def turn_back(change: Change, archive: Archive, undone: Collection[int]) -> None:
    """A rewind has undone these windows. Each writer is told how his matters in them now stand."""
    queued = {each.number for each in change.session.queue}
    for each in archive.referred():
        what = f"'{shortened(each.text, 80)}'"
        if each.number in queued:
            if each.window in undone:
                change.log(each.seat, f"Your question {what} is still with the umpire.")
        elif each.settled in undone and each.settlement is not Settlement.CANCELLED:
            text = f"What the umpire made of {what} is undone. Write it again if it still holds."
            change.log(each.seat, text)


def heard_from(table: Table) -> set[UnitId]:
    """The seats that have written anything in this window."""
    return {*table.session.ready, *table.desks, *(each.seat for each in unread(table))}


def window_closes(change: Change) -> None:
    missed, spoke = change.session.missed, heard_from(change.table)
    silent = (seat for seat in change.table.played() if seat not in spoke)
    change.set_session(missed={seat: missed.get(seat, 0) + 1 for seat in silent})
    lapse(change)


def lapse(change: Change) -> None:
    """Only questions outlast their window."""
    for item in change.session.queue:
        if item.kind != "question":
            set_aside(change, item)
