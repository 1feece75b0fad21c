"""What one connection has been sent, and so what is new to it."""

from hashlib import blake2b

from attrs import evolve, frozen

from kriegsspiel_server.table import code_holders
from kriegsspiel_server.table.output import spectators
from kriegsspiel_server.table.output.seat_views import desk_view, picture_for, status
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Desk, Held, SessionState, Table
from kriegsspiel_server.table.umpire_commands.console import console
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.console import Console
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import Update
from kriegsspiel_shared.view import UMPIRE, DeskView, LetterView, Picture, Status


@frozen
class Shown:
    """What one connection has been sent so far."""

    seat: str
    letter: int = 0
    log: int = 0
    most: int | None = limits.RECENT
    status: Status | None = None
    desk: DeskView | None = None
    picture: Picture | None = None
    game: Game | None = None
    on_the_road: frozenset[int] = frozenset()
    """The umpire's letters that had not arrived, and that he is sent again when they do."""
    edition: int = 0
    held: Held | None = None
    console: Console | None = None
    fingerprint: bytes = b""
    """A hash of the picture, kept while the game is unloaded."""
    takes_changes: bool = False
    session: SessionState | None = None
    lines: Desk | None = None

    def unload(self) -> "Shown":
        """A copy that holds nothing which would keep an unloaded game in memory."""
        fingerprint = _fingerprint(self.picture) if self.picture else self.fingerprint
        return evolve(
            self, picture=None, game=None, held=None, console=None, fingerprint=fingerprint
        )

    def has(self, picture: Picture | None) -> bool:
        if self.picture is None and picture and self.fingerprint:
            return _fingerprint(picture) == self.fingerprint
        return picture is self.picture or picture == self.picture


def _fingerprint(picture: Picture) -> bytes:
    return blake2b(pack(picture), digest_size=16).digest()


def news(table: Table, archive: Archive, shown: Shown) -> tuple[Update | None, Shown]:
    """What is new in a seat's view. With nothing new, nothing at all is sent."""
    seat, session = shown.seat, table.session
    as_it_was = table.game is shown.game and session is shown.session
    same_state = shown.status and (shown.status.state == "review") == bool(table.held)
    if as_it_was and same_state and table.desks.get(seat) is shown.lines and seat != UMPIRE:
        return None, shown
    now_status, now_desk = status(table), desk_view(table, seat)
    held = table.held if seat == UMPIRE else None
    moved_on = table.game is not shown.game or held is not shown.held
    now_picture = shown.picture
    if watching := code_holders.watching(table, seat):
        if not moved_on and shown.status and shown.status.state == now_status.state:
            return None, shown
        now_status = evolve(now_status, deadline=None)
        now_picture, now_status = spectators.late_truth(table, archive, watching.lag, now_status)
    elif moved_on:
        now_picture = picture_for(table, seat)
    now_console = console(table, None if moved_on else shown.console) if seat == UMPIRE else None
    edition = session.editions.get(seat, 0)
    if afresh := edition != shown.edition:
        shown = evolve(shown, letter=0, log=0, on_the_road=frozenset())
    letters: tuple[LetterView, ...] = ()
    if session.letters.get(seat, 0) > shown.letter or (moved_on and shown.on_the_road):
        after = min(shown.on_the_road, default=shown.letter + 1) - 1
        letters = tuple(
            letter
            for letter in archive.letters(seat, after, shown.most)
            if letter.id > shown.letter or (letter.id in shown.on_the_road and letter.arrived)
        )
    has_log = session.log.get(seat, 0) > shown.log
    update = Update(
        None if now_status == shown.status else now_status,
        None if now_desk == shown.desk else now_desk,
        None if shown.has(now_picture) else now_picture,
        letters,
        tuple(archive.log(seat, shown.log, shown.most)) if has_log else (),
        console=None if now_console == shown.console else now_console,
        edition=edition if afresh else None,
    )
    if shown.takes_changes and shown.picture and update.picture:
        update = _only_changes(update, shown.picture, update.picture)
    riding = shown.on_the_road ^ {
        x.id for x in letters if not x.arrived or x.id in shown.on_the_road
    }
    shown = evolve(
        shown,
        letter=session.letters.get(seat, 0),
        log=session.log.get(seat, 0),
        most=None,
        status=now_status,
        desk=now_desk,
        picture=now_picture,
        game=table.game,
        on_the_road=riding,
        edition=edition,
        held=held,
        console=now_console,
        session=session,
        lines=table.desks.get(seat),
    )
    return (None if update == Update() else update), shown


def _only_changes(update: Update, old: Picture, new: Picture) -> Update:
    if [unit.id for unit in old.units] != [unit.id for unit in new.units]:
        return update
    pairs = zip(old.units, new.units, strict=True)
    changed = tuple(now for before, now in pairs if now is not before and now != before)
    return evolve(update, picture=evolve(new, units=changed), changes=True)
