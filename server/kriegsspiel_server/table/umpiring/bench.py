"""What an umpire's line has to work with."""

from collections.abc import Callable

from attrs import evolve, frozen

from kriegsspiel_server.table import holders
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.records import Archive, Overruled, Overruling, Reversal
from kriegsspiel_server.table.state import Table
from kriegsspiel_shared.view import UMPIRE


@frozen
class Bench:
    change: Change
    archive: Archive
    holder: str
    line: str
    spare_code: str
    spare_secret: str
    fault_in_address: Callable[[str], str | None]

    @property
    def table(self) -> Table:
        return self.change.table

    def minute(self, result: str, reversal: Reversal | None = None) -> str:
        """Put the line on the list of overrides, and let the other umpires read of it."""
        change, sitting, game = self.change, self.table.sitting, self.table.truth
        change.sit(evolve(sitting, overrides=sitting.overrides + 1))
        overruling = Overruling(
            sitting.overrides + 1,
            sitting.window,
            self.holder,
            change.now,
            game.setup.theatre.iso(game.world.clock),
            self.line.strip(),
            result,
        )
        change.record(Overruled(overruling, reversal))
        by = f" by {holders.name_of(self.holder)}" * (self.holder != UMPIRE)
        change.log(UMPIRE, game.world.clock, f"Overruled{by}: {result}")
        return result
