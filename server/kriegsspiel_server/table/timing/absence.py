"""Absent players: relieving one who misses deadlines, and giving him his seat back."""

from attrs import evolve

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.table import umpire_queue
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Absence, Table
from kriegsspiel_server.table.timing import notices
from kriegsspiel_server.views.news.catching_up import catching_up
from kriegsspiel_shared.text import capital, counted, listed
from kriegsspiel_shared.view import UMPIRE


def stand_in(table: Table, seat: UnitId) -> str:
    """Who plays for an absent player. A commander needs the computer, which can plan."""
    return "the referee" if table.game.world.units[seat].leader else "the computer"


def deadline_comes(change: Change) -> None:
    table, session = change.table, change.session
    missing = [seat for seat in table.people() if seat not in umpire_queue.heard_from(table)]
    silent, gone = {}, []
    for seat in (*session.relieved, *missing):
        was = session.silent.get(seat) or Absence(0, session.window, session.letters.get(seat, 0))
        due = session.absent_after is not None and was.windows + 1 >= session.absent_after
        silent[seat] = evolve(was, windows=was.windows + 1, relieved=was.relieved or due)
        if due and not was.relieved:
            gone.append(seat)
    change.set_session(silent=silent)
    for seat in gone:
        _relieve(change, seat, silent[seat].windows)
    if gone:
        names = listed([table.game.world.units[seat].name for seat in gone])
        notices.notify(change, UMPIRE, f"absent {change.window}", f"Absent, and relieved: {names}.")


def _relieve(change: Change, seat: UnitId, windows: int) -> None:
    table, unit = change.table, change.table.game.world.units[seat]
    if unit.leader:
        change.set_taken(seat, False)
    else:
        change.set_session(computer=(*table.computer, seat))
    missed, who = counted(windows, "deadline"), stand_in(table, seat)
    text = f"You have let {missed} go by, so {who} runs your seat. Join again, and it is yours."
    change.log(seat, text)
    notices.notify(change, seat, "absent", text)
    text = f"{unit.name}'s player has let {missed} go by, so {who} runs the seat until he returns."
    change.log(UMPIRE, text)


def player_returns(change: Change, archive: Archive, seat: UnitId) -> str:
    """Gives what he must be told at once, if he had been relieved."""
    table, given_back = change.table, ""
    if (silence := table.session.silent.get(seat)) is None:
        return ""
    forget(change, seat)
    game = table.game
    on_this_line = silence.since in table.session.line_of_play()
    then = archive.state(silence.since).within(game.setup) if on_this_line else game
    post = archive.letters(seat, silence.letters, None)
    text = catching_up(then.outlook(seat), game.outlook(seat), silence.windows, post)
    if silence.relieved:
        change.set_session(computer=tuple(each for each in table.computer if each != seat))
        change.set_taken(seat, True)
        change.set_ready(seat, False)
        clear = ": 'cancel all' clears what it has written" if table.desk(seat).entries else ""
        given_back = f"{capital(stand_in(table, seat))} gives you back your seat{clear}. "
        change.log(UMPIRE, f"{game.world.units[seat].name}'s player is back.")
    change.log(seat, given_back + text, digest=True)
    return given_back


def forget(change: Change, seat: UnitId) -> None:
    change.set_session(silent={s: each for s, each in change.session.silent.items() if s != seat})
