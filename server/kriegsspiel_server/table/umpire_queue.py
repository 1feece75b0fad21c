"""The umpire's queue: what comes into it, and what lapses."""

from collections.abc import Iterable

from attrs import evolve

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.state import QueueItem, Table
from kriegsspiel_server.table.timing import notices
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import shortened

_WAITED_FOR = ("order", "deed")


def add(
    change: Change,
    kind: str,
    seat: UnitId,
    text: str,
    proposals: tuple[Proposal, ...] = (),
    words: str = "",
) -> None:
    session = change.table.session
    item = QueueItem(session.matters + 1, kind, seat, text, proposals, words)
    change.set_session(evolve(session, queue=(*session.queue, item), matters=item.number))


def refer(
    change: Change,
    kind: str,
    seat: UnitId,
    text: str,
    proposals: tuple[Proposal, ...] = (),
    words: str = "",
) -> None:
    """Adds a player's item. He is never told its number, which would reveal other players'."""
    queue = change.table.session.queue
    if sum(each.seat == seat and each.kind != "captured" for each in queue) >= limits.REFERRED:
        text = f"You have {limits.REFERRED} matters before the umpire, which is the most."
        raise RefusalError(Code.QUEUE_FULL, text)
    add(change, kind, seat, text, proposals, words)
    name = change.table.game.world.units[seat].name
    notices.umpire_is_needed(change, f"Something from {name} waits in your queue.")


def drop(change: Change, matters: Iterable[QueueItem]) -> None:
    session, gone = change.table.session, set(matters)
    change.set_session(
        evolve(session, queue=tuple(each for each in session.queue if each not in gone))
    )


def unread(table: Table, seat: UnitId | None = None) -> list[QueueItem]:
    return [m for m in table.session.queue if m.kind in _WAITED_FOR and seat in (None, m.seat)]


def await_a_ruling(table: Table) -> bool:
    return bool(unread(table))


def set_aside(change: Change, item: QueueItem) -> None:
    """The writer of an unread order must know that it has not gone."""
    drop(change, [item])
    if item.kind in _WAITED_FOR:
        text = f"The umpire has not ruled on '{shortened(item.text, 80)}', and it does not go."
        change.log(item.seat, change.table.game.world.clock, text)


def heard_from(table: Table) -> set[UnitId]:
    """The seats that have written anything in this window."""
    return {*table.session.ready, *table.desks, *(each.seat for each in unread(table))}


def window_closes(change: Change) -> None:
    """Only questions outlast their window."""
    table, session = change.table, change.table.session
    spoke = heard_from(table)
    missed = {s: session.missed.get(s, 0) + 1 for s in table.played() if s not in spoke}
    change.set_session(evolve(session, missed=missed))
    for item in session.queue:
        if item.kind != "question":
            set_aside(change, item)
