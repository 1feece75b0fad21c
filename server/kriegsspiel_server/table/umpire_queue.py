"""The umpire's queue: what comes into it, and what lapses."""

from collections.abc import Collection

from attrs import evolve

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table.change import Change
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
    his = [each for each in change.session.queue if each.seat == item.seat]
    if sum(each.kind != "captured" for each in his) >= limits.REFERRED:
        text = f"You have {limits.REFERRED} matters before the umpire, which is the most."
        raise RefusalError(Code.QUEUE_FULL, text)
    add(change, item)
    name = change.table.game.world.units[item.seat].name
    notices.umpire_is_needed(change, f"Something from {name} waits in your queue.")


def drop(change: Change, items: Collection[QueueItem]) -> None:
    change.set_session(queue=tuple(each for each in change.session.queue if each not in items))


def unread(table: Table, seat: UnitId | None = None) -> list[QueueItem]:
    return [m for m in table.session.queue if m.kind in _WAITED_FOR and seat in (None, m.seat)]


def set_aside(change: Change, item: QueueItem) -> None:
    """The writer of an unread order must know that it has not gone."""
    drop(change, [item])
    if item.kind in _WAITED_FOR:
        text = f"The umpire has not ruled on '{shortened(item.text, 80)}', and it does not go."
        change.log(item.seat, text)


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
