"""The text of notices, which go out by e-mail or chat. A seat's notices hold only the public
facts, and what is in his own log."""

import re
from collections.abc import Iterable

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.output.results import result
from kriegsspiel_server.table.records import Address, Notified
from kriegsspiel_server.table.timing.timetable import Timetable
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import harmless, shortened
from kriegsspiel_shared.view import UMPIRE

EVERYONE = "all:"
"""The holder for a channel that all can read. No seat can have that id."""
WINDOW, REMINDER = "window", "reminder"
GREETING = "Notices of this game will come here."
NEW_PLAYER = "The deadline has been put back for a new player."
_MOST_CHARACTERS = 1500
_TITLE_CHARACTERS, _NAME_CHARACTERS = 32, 20
"""A text message has 160 in all, and the deadline must fit after the title."""
_LULL_SECONDS = 300
"""A notice of spoken words waits until the talk has stopped for this long."""
_CODE = re.compile(r"\b[0-9a-z]{4}(?:-[0-9a-z]{4}){2}\b", re.I)
_DISARMED = str.maketrans("@<>[]`", "＠‹›()'")
"""Chat services read these as mentions, links and markup."""


def notify(change: Change, holder: str, topic: str, text: str, delay: int = 0) -> None:
    theatre, world = change.table.game.setup.theatre, change.table.game.world
    is_seat = holder in change.table.game.setup.seats
    who = f", for {shortened(world.units[holder].name, _NAME_CHARACTERS)}" if is_seat else ""
    title = f"{shortened(theatre.title, _TITLE_CHARACTERS)}, {theatre.hour(world.clock)}{who}"
    change.record(Notified(holder, topic, disarmed(title), disarmed(text), change.now + delay))


def service_of(url: str) -> str:
    """All of an address that may be shown."""
    return f"{url.partition(':')[0]}://…"


def disarmed(text: str) -> str:
    plain = re.sub(r"\s+", " ", harmless(text)).translate(_DISARMED)
    return shortened(_CODE.sub("(a code)", plain), _MOST_CHARACTERS)


def _deadline(change: Change) -> str:
    """It comes first in a notice, so that no service's limit can cut it off."""
    session = change.session
    if session.closes_ms is None:
        return ""
    return f"Write by {(session.timetable or Timetable()).when(session.closes_ms / 1000)}. "


def window_opens(change: Change, digests: dict[UnitId, str]) -> None:
    if change.table.over:
        return
    opening = f"{_deadline(change)}Window {change.window} is open."
    notify(change, EVERYONE, WINDOW, opening)
    for seat, digest in digests.items():
        notify(change, seat, WINDOW, f"{opening} {digest}")


def game_ends(change: Change) -> None:
    if ended := result(change.table.game):
        for holder in (EVERYONE, UMPIRE, *change.table.game.setup.seats):
            notify(change, holder, WINDOW, f"The game is over. {ended.text}")


def deadline_moves(change: Change, why: str, delay: int = 0) -> None:
    deadline = _deadline(change)
    text = deadline + why if deadline else f"{why} There is no deadline for now."
    for holder in (EVERYONE, *change.table.people()):
        notify(change, holder, REMINDER, text, delay)


def remind(change: Change) -> None:
    table = change.table
    change.set_session(reminds_ms=None)
    for seat in (each for each in table.still_writing() if each not in table.computer):
        written = "What you have written counts" if seat in table.desks else "Your orders stand"
        notify(change, seat, REMINDER, f"{_deadline(change)}You are not ready yet. {written}.")


def word_comes(change: Change, seat: UnitId, speaker: str) -> None:
    notify(change, seat, "word", f"There is word for you from {speaker}.", _LULL_SECONDS)


def umpire_is_needed(change: Change, text: str) -> None:
    notify(change, UMPIRE, "needed", text)


def too_many(addresses: Iterable[Address], holder: str, url: str) -> str | None:
    """Why a holder may not have one more address, if he may not."""
    others = sum(each.holder == holder and each.url != url for each in addresses)
    most = limits.ADDRESSES
    return f"One may have at most {most} addresses." if others >= most else None
