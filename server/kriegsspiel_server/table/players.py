"""A player's line."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.help import help_text
from kriegsspiel_server.model import lines
from kriegsspiel_server.model.lines import Line, RefusalError
from kriegsspiel_server.referee.resolve import concede
from kriegsspiel_server.table import desks, windows
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.desks import Reply
from kriegsspiel_shared.text import listed


def take_line(change: Change, outlook: Outlook, text: str, line: Line) -> Reply:
    seat = outlook.me.id
    change.set_taken(seat, True)
    match line:
        case lines.Help(topic):
            return Reply(help_text(outlook, topic))
        case lines.Cancel(number):
            return desks.cancel(change, outlook, number)
        case lines.Ready(ready=True):
            return _ready(change, outlook)
        case lines.Ready():
            change.set_ready(seat, False)
            return Reply("You are writing again.")
        case lines.StandDown():
            return _stand_down(change, outlook)
        case lines.Concede(confirmed):
            return _concede(change, outlook, confirmed)
        case _:
            return desks.lay(change, outlook, text, line)


def _ready(change: Change, outlook: Outlook) -> Reply:
    """The answer must not tell whether the enemy is ready, unless the window has closed."""
    change.set_ready(outlook.me.id, True)
    if windows.close_if_all_ready(change):
        return Reply("You are ready, and the pulse has been played.")
    if change.table.sitting.paused:
        return Reply("You are ready. The umpire has paused the game.")
    own = [outlook.friends[seat].name for seat in change.table.still_writing(outlook.muster.side)]
    writing = f" On your side, still writing: {listed(own)}." if own else ""
    return Reply(f"You are ready. The pulse is played when everyone is.{writing}")


def _stand_down(change: Change, outlook: Outlook) -> Reply:
    seat = outlook.me.id
    change.set_taken(seat, False)
    if outlook.me.leader is None:
        return Reply(
            "You have stood down. An army needs its commander, so each window still waits for "
            "whoever takes this seat, or for the umpire."
        )
    change.set_ready(seat, False)
    windows.close_if_all_ready(change)
    return Reply(f"You have stood down, and the referee runs {outlook.me.name} until you return.")


def _concede(change: Change, outlook: Outlook, confirmed: bool) -> Reply:
    if outlook.me.leader is not None:
        raise RefusalError("not-commander", "Only the commander may concede.")
    if not confirmed:
        return Reply("This gives up the battle, and cannot be undone. To do it: 'concede confirm'.")
    windows.publish(change, concede(change.table.game, outlook.muster.side, change.table.dice))
    windows.close_if_all_ready(change)
    return Reply("You have conceded the battle.")
