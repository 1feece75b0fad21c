"""The pulse of a skirmish: its answer to each hook of `Pulse`."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.state import Looked
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.letters import Instruction, Letter
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.referee.skirmish import activation, observation, upkeep
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.world.game import Courier, Tracking
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex


class SkirmishPulse(Pulse):
    written_reports = False
    staff_work = False

    def sides_act(self, sides: Sequence[SideId], desks: Desks, *, reprice: bool) -> None:
        for side in sides:
            activation.side_acts(Field(self), side, desks)

    def between_pulses(self) -> None:
        upkeep.seconds_pass(self)

    def after_override(self) -> None:
        upkeep.fallen_are_succeeded(field := Field(self))
        field.chronicle.close()

    def party(self, leader: UnitId) -> list[Unit]:
        me = self.figure(leader)
        if self.setup.theatre.shared_sight:
            return [unit for unit in self.on_field(me.side) if unit.man.awake]
        return self.in_earshot(me)

    def in_radius(self, unit: Unit, at: Hex | None = None) -> bool:
        return unit.leads or any(each.id == unit.id for each in self.party(self.leader_of(unit).id))

    def witnesses(self, unit: Unit, known: UnitId | None) -> list[UnitId | None]:
        return [each for each in self.knowledge if any(u.id == unit.id for u in self.party(each))]

    def look(self, owner: UnitId, eyesight: Eyesight) -> tuple[Looked, Tracking]:
        return observation.look(self, owner)

    def send(self, letter: Letter, copies: int = 1) -> None:
        """It is repeated in each pulse until it is heard."""
        self.add_couriers(Courier(letter, letter.origin, sending.address_of(self, letter)))

    def impose_order(self, leader: UnitId, instruction: Instruction) -> bool:
        return sending.obey(self, instruction)
