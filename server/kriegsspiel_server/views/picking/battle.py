"""What a pick writes in a battle or a campaign. Other scales override some of these hooks."""

import re

from kriegsspiel_server.views.picking.pick import MapPick
from kriegsspiel_shared.view import UnitView

_PROSE = re.compile(r"\s*(write|parley|ask|umpire|hand\W?over|refer)\b", re.I)
_ADDRESS = r"\A[^:]+:"
_MOVING = r"march|advance|move|go|ride|withdraw|retreat|retire|fall back|run|crawl|walk|dive|jump"
_BEFORE_A_FRIEND = (
    r"aid(\s+to)?|carry|follow|join|support|with|attend|leave|about|send|write(\s+to)?"
    r"|behind|relieve|abreast\s+of|attach\s+to"
    r"|if|when|until|unless|\A|\A[^:]*\band"
)
_LINE_BEGUN = {"from": "", "line|front": "from ", "the": "line from "}
"""What may be typed already of 'the line from', and the rest of it."""


class BattlePicking:
    opening = "{}: "
    before_an_enemy = r"attack|charge|pin|bombard|pursue|engage|fire\s+(at|on)|if|when|until|unless"

    def picked(self, pick: MapPick) -> MapPick:
        """Nothing that is typed is lost, but a bare addressee gives way to another. To pick the
        same hex again goes on to the next unit in it."""
        chosen, typed = self._unit_opening(pick, pick.line), pick.line.strip()
        if (chosen or not typed) and (units := self.addressees(pick, chosen)):
            following = units.index(chosen) + 1 if chosen in units else 0
            return pick.begun(self.opening.format(units[following % len(units)].address))
        if chosen or re.fullmatch(_ADDRESS, typed):
            pick = pick.begun(pick.line)
        return self.continued(pick) if typed else self.from_nothing(pick)

    def drawn(self, pick: MapPick) -> MapPick:
        """A front has been drawn. Nothing that is typed is lost."""
        if not pick.line.strip():
            return pick
        if re.fullmatch(_ADDRESS, pick.line.strip()):
            pick = pick.begun(pick.line)
        if _PROSE.match(pick.line) or not pick.follows(f"then|{_ADDRESS}"):
            return pick.with_words(self._front_name(pick))
        unit = self.ordered(pick)
        verb = _attack_by(pick, unit) if self.has_enemies(pick, unit) else "defend"
        return pick.with_words(f"{verb} the line from {pick.ends}")

    def _front_name(self, pick: MapPick) -> str:
        for begun, rest in _LINE_BEGUN.items():
            if pick.follows(begun):
                return rest + pick.ends
        return f"{'to ' if pick.follows(_MOVING) else ''}the line from {pick.ends}"

    def has_enemies(self, pick: MapPick, unit: UnitView | None) -> bool:
        """Whether enemy troops are known to be on the front that is drawn."""
        kinds = pick.theatre.rules.kinds
        foes = (foe for each in pick.along for foe in each.foes)
        return any(foe.kind not in kinds or kinds[foe.kind].troops for foe in foes)

    def ordered(self, pick: MapPick) -> UnitView | None:
        """None if the line's address is not just one unit's."""
        address, colon, _ = pick.line.partition(":")
        return self._unit_opening(pick, address + colon if colon else "me:")

    def _unit_opening(self, pick: MapPick, line: str) -> UnitView | None:
        """The unit that a line is addressed to, if it has nothing more."""
        typed, opening = line.strip().lower(), self.opening.strip()
        units = (unit for unit in pick.picture.units if unit.address)
        return next((u for u in units if opening.format(u.address).lower() == typed), None)

    def addressees(self, pick: MapPick, chosen: UnitView | None) -> list[UnitView]:
        """Those in the hex whom the pick may choose. With none, it goes on with the line."""
        here = [unit for unit in pick.friends if unit.address]
        is_goal = chosen and chosen not in here and pick.spot in pick.theatre.ground.named
        return [] if is_goal and all(unit.id != pick.named for unit in here) else here

    def from_nothing(self, pick: MapPick) -> MapPick:
        return pick

    def continued(self, pick: MapPick) -> MapPick:
        if _PROSE.match(pick.line) or not pick.follows(f"then|{_ADDRESS}"):
            return pick.with_words(self.name(pick))
        task = self.task(pick, self.ordered(pick))
        return pick.with_words(task) if task else pick

    def name(self, pick: MapPick) -> str:
        """Of what is in the hex, as the words before the cursor suggest."""
        if pick.follows(_BEFORE_A_FRIEND) and pick.friends:
            friend = max(pick.friends, key=lambda unit: unit.wants_aid)
            name = friend.address or friend.name
            return f"to {name}" if pick.follows("aid") else name
        if pick.follows(self.before_an_enemy):
            return self.enemy(pick) or pick.place
        wants_to = pick.follows(rf"{_MOVING}|carry\s+\S+") and not re.match(r"\s*to\b", pick.after)
        return f"to {pick.place}" if wants_to else pick.place

    def enemy(self, pick: MapPick) -> str | None:
        """A place that has points is a better target than whoever is in it."""
        if all(each.at != pick.spot for each in pick.picture.objectives):
            for foe in pick.foes:
                kind = pick.theatre.rules.kinds.get(foe.kind or "")
                if not kind or kind.troops:
                    return f"the {kind.noun if kind else 'enemy'} at {pick.spot}"
        return None

    def task(self, pick: MapPick, unit: UnitView | None) -> str | None:
        """The likeliest order. `unit` is None if the line's address is not just one unit's."""
        picture, me = pick.picture, next(u for u in pick.picture.units if u.id == pick.seat)
        if unit == me and not any(u.leader == me.id and u.strength for u in picture.units):
            return f"move to {pick.place}"
        verb = _attack_by(pick, unit)
        for objective in picture.objectives:
            if objective.at == pick.spot:
                ours = objective.holder in pick.theatre.camps[me.side]
                return f"{'defend' if ours else verb} {pick.place}"
        return f"{verb} {enemy}" if (enemy := self.enemy(pick)) else f"march to {pick.place}"

    def hint(self, pick: MapPick, new: MapPick) -> str:
        """What to do next, with a line that is not yet a whole order."""
        if not new.line.strip():
            return "To write an order by pointing, first pick one of your units."
        if new.line != pick.line and not self._unit_opening(new, new.line):
            return "Type the rest, or pick again."
        if pick.friends or pick.theatre.ground.at(pick.spot).passable:
            return "Now pick a place or an enemy on the map, or type the rest."
        return "Nobody can go there. Pick another place, or type the rest."


def _attack_by(pick: MapPick, unit: UnitView | None) -> str:
    return "bombard" if unit and pick.theatre.rules.kinds[unit.kind].serves_guns else "attack"
