"""What an umpire's line has to work with."""

from collections.abc import Callable

from attrs import frozen

from kriegsspiel_server.table import code_holders, windows
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.records import Archive, Overruled, Overruling, Reversal
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.views.news.teller import Sentence
from kriegsspiel_shared.view import UMPIRE


@frozen
class CommandContext:
    change: Change
    archive: Archive
    holder: str
    line: str
    words: str
    """The covering letter of an order that he forges or rewrites."""
    spare_code: str
    spare_secret: str
    fault_in_address: Callable[[str], str | None]
    run_scheduled: Callable[["CommandContext"], str]
    """Carries out a context's line, if it is one that can be scheduled."""

    @property
    def table(self) -> Table:
        return self.change.table

    def record_override(self, result: str, reversal: Reversal | None = None) -> str:
        """Put the line on the list of overrides, and let the other umpires read of it."""
        change, game, line = self.change, self.table.truth, self.line.strip()
        number, clock = change.session.overrides + 1, game.setup.theatre.iso(game.world.clock)
        change.set_session(overrides=number)
        entry = Overruling(number, change.window, self.holder, change.now, clock, line, result)
        change.record(Overruled(entry, reversal))
        by = "" if self.holder == UMPIRE else f" by {code_holders.name_of(self.holder)}"
        change.tell(UMPIRE, game.world.clock, Sentence(f"Overruled{by}: {result}"))
        return result

    def play_if_all_ready(self, answer: str) -> str:
        """For a line that may have removed the last thing that the window waited for."""
        played = windows.close_if_all_ready(self.change)
        return f"{answer} The pulse has been played." if played else answer
