"""What a pick writes for the umpire, at any scale."""

from kriegsspiel_server.views.picking.battle import BattlePicking
from kriegsspiel_server.views.picking.pick import MapPick
from kriegsspiel_shared.view import UnitView


class UmpirePicking(BattlePicking):
    opening = "move {} to "

    def addressees(self, pick: MapPick, chosen: UnitView | None) -> list[UnitView]:
        here = [unit for unit in pick.friends if unit.address]
        return here if chosen is None or chosen in here else []

    def continued(self, pick: MapPick) -> MapPick:
        """After a colon comes an order or prose, as a player would write it."""
        if ":" in pick.before:
            return pick.with_words(self.name(pick))
        if pick.follows(r"\A\s*(move\b.*\bto|terrain)|at"):
            return pick.with_words(str(pick.spot))
        if pick.follows(r"\A\s*move\s+\S.*"):
            return pick.with_words(f"to {pick.spot}")
        units = [] if pick.follows("blow( up)?|worth") else pick.friends
        return pick.with_words(next((unit.address or unit.id for unit in units), pick.place))
