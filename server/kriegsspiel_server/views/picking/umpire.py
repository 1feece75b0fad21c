"""What a pick writes for the umpire, at any scale."""

import re

from kriegsspiel_server.views.picking.battle import BattlePicking
from kriegsspiel_server.views.picking.pick import MapPick
from kriegsspiel_shared.view import UnitView

_IMPOSE = re.compile(r"\s*impose\s+(?:on\s+)?([^:]+?)\s*(:|\Z)", re.I)


class UmpirePicking(BattlePicking):
    opening = "move {} to "

    def addressees(self, pick: MapPick, chosen: UnitView | None) -> list[UnitView]:
        here = [unit for unit in pick.friends if unit.address]
        return here if chosen is None or chosen in here or _is_full(pick, chosen) else []

    def drawn(self, pick: MapPick) -> MapPick:
        """A unit that he has only picked is given an order, since it cannot be moved to a line."""
        if unit := self._unit_opening(pick, pick.line):
            pick = pick.begun(f"impose {unit.address}: ")
        elif ":" not in pick.line and _IMPOSE.match(pick.line):
            pick = pick.begun(f"{pick.line.rstrip()}: ")
        if _IMPOSE.match(pick.line):
            return super().drawn(pick)
        return pick.with_words(self._front_name(pick)) if ":" in pick.before else pick

    def ordered(self, pick: MapPick) -> UnitView | None:
        name = found[1].lower() if (found := _IMPOSE.match(pick.line)) else None
        return next((u for u in pick.picture.units if name in (u.id.lower(), u.name.lower())), None)

    def has_enemies(self, pick: MapPick, unit: UnitView | None) -> bool:
        """His picture has every side's units, and no contacts."""
        if unit is None:
            return False
        there = (other for each in pick.along for other in each.friends)
        camp = pick.theatre.camps[unit.side]
        return any(other.is_up and other.strength and other.side not in camp for other in there)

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


def _is_full(pick: MapPick, mover: UnitView) -> bool:
    """Where it could not be moved, he must mean to point at who is there."""
    kinds, camp = pick.theatre.rules.kinds, pick.theatre.camps[mover.side]
    bodies = kinds[mover.kind].fills_hex
    there = (unit for unit in pick.friends if unit.is_up)
    return any(u.side not in camp or (bodies and kinds[u.kind].fills_hex) for u in there)
