"""An umpire's line."""

from kriegsspiel_server.table import deadlines, windows
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.desks import Reply
from kriegsspiel_server.umpire.lines import (
    HELP,
    Control,
    Deadline,
    Move,
    Remove,
    Set,
    Tell,
    UmpireLine,
)
from kriegsspiel_server.umpire.overrides import overrule
from kriegsspiel_shared.text import duration
from kriegsspiel_shared.view import UMPIRE


def take_line(change: Change, line: UmpireLine) -> Reply:
    match line:
        case Control.HELP:
            return Reply(HELP)
        case Control.RESOLVE:
            windows.close_window(change)
            windows.close_if_all_ready(change)
            return Reply("The pulse has been played.")
        case Control.PAUSE:
            deadlines.pause(change)
            return Reply("Paused. Players may write, and only 'resolve' plays a pulse.")
        case Control.RESUME:
            deadlines.resume(change)
            played = windows.close_if_all_ready(change)
            return Reply("Resumed." + " Everyone was ready, so the pulse has been played." * played)
        case Deadline(seconds):
            deadlines.allow(change, seconds)
            if seconds is None:
                return Reply("There is no deadline.")
            return Reply(f"This window, from now, and each later one lasts {duration(seconds)}.")
        case Move() | Set() | Remove():
            ruling, text = overrule(change.table.game, line, change.table.dice)
            change.log(UMPIRE, ruling.game.world.clock, f"Overruled: {text}")
            windows.publish(change, ruling)
            return Reply(text)
        case Tell(leader, text):
            change.speak(UMPIRE, leader, text)
            return Reply(f"{change.table.game.world.units[leader].name} has been told.")
