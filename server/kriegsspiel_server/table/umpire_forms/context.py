"""What a page has to work with."""

from functools import cached_property

from attrs import frozen

from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.world.units import Unit


@frozen
class PageContext:
    table: Table
    archive: Archive
    holder: str
    address: str

    @cached_property
    def pulse(self) -> Pulse:
        """The truth, to be read and not changed."""
        return new_pulse(self.table.truth, self.table.dice)

    @cached_property
    def leaders(self) -> list[Unit]:
        return [unit for unit in self.pulse.units.values() if unit.leads and not unit.gone]

    def side_name(self, side: str) -> str:
        return self.table.game.setup.theatre.sides[side]

    def hour(self, time: int) -> str:
        return self.table.game.setup.theatre.hour(time)
