"""The pulse of a battle: its answer to each hook of `Pulse`."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.state import Looked
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.letters import Instruction, Letter
from kriegsspiel_server.referee.battle import activation, commands, fatigue_and_resupply, onlookers
from kriegsspiel_server.referee.battle.movement import MarchLimits
from kriegsspiel_server.referee.battle.observation import look
from kriegsspiel_server.referee.casualties import succession
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.perception.observation import everyone_listens
from kriegsspiel_server.referee.post import couriers, reports
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.world.game import Tracking
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, distance


class BattlePulse(Pulse):
    def sides_act(self, sides: Sequence[SideId], desks: Desks, *, reprice: bool) -> None:
        for side in sides:
            limits = self.march_limits()
            activation.side_acts(self, side, desks, limits, first=side == sides[0], reprice=reprice)

    def march_limits(self) -> MarchLimits:
        return MarchLimits()

    def after_fighting(self) -> None:
        succession.generals_run_their_risks(self)
        onlookers.losses_are_counted(self)
        fatigue_and_resupply.troops_tire_and_rest(self)

    def between_pulses(self) -> None:
        couriers.couriers_ride(self)

    def leaders_take_stock(self) -> None:
        everyone_listens(self)
        commands.orders_are_reviewed(self)

    def leaders_report(self) -> None:
        reports.reports_are_written(self)

    def sides_share_sight(self) -> None:
        reports.sides_share_what_they_see(self)

    def party(self, leader: UnitId) -> list[Unit]:
        return [self.units[leader], *filter(self.in_radius, self.units_of(leader))]

    def in_radius(self, unit: Unit, at: Hex | None = None) -> bool:
        leader = self.leader_of(unit)
        near = leader.present and distance(at or unit.at, leader.at) <= self.radius(leader)
        return near or unit.leads

    def look(self, owner: UnitId, eyesight: Eyesight) -> tuple[Looked, Tracking]:
        return look(self, eyesight, owner)

    def send(self, letter: Letter, copies: int = 1) -> None:
        couriers.set_out(self, letter, copies)

    def impose_order(self, leader: UnitId, instruction: Instruction) -> bool:
        return commands.put_into_effect(self, leader, instruction, at_any_distance=True)
