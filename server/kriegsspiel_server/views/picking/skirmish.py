"""What a pick writes in a skirmish."""

from kriegsspiel_server.views.picking.battle import BattlePicking
from kriegsspiel_server.views.picking.pick import MapPick
from kriegsspiel_shared.view import UnitView


class SkirmishPicking(BattlePicking):
    before_an_enemy = "at|charge|attack|shoot"

    def addressees(self, pick: MapPick, chosen: UnitView | None) -> list[UnitView]:
        if chosen and (pick.foes or _patient(pick, chosen)):
            return []
        return [man for man in pick.friends if man.address and man.is_up]

    def from_nothing(self, pick: MapPick) -> MapPick:
        """The order is for the player's own man."""
        return self.continued(pick.begun("me: "))

    def enemy(self, pick: MapPick) -> str | None:
        return next((foe.id for foe in pick.foes), None)

    def task(self, pick: MapPick, unit: UnitView | None) -> str | None:
        if patient := _patient(pick, unit):
            return f"give first aid to {patient.address or patient.name}"
        if enemy := self.enemy(pick):
            armed = unit is None or (unit.person and unit.person.weapon)
            return f"{'fire at' if armed else 'charge'} {enemy}"
        return f"run to {pick.place}" if pick.theatre.ground.at(pick.spot).passable else None


def _patient(pick: MapPick, helper: UnitView | None) -> UnitView | None:
    wounded = (man for man in pick.friends if man.wants_aid and man != helper)
    return min(wounded, key=lambda man: man.is_up, default=None)
