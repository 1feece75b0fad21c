"""One pick, and the rules for it that every scale shares."""

import re
from collections.abc import Callable

from attrs import frozen

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import ContactView, Picture, UnitView

_NO_ORDER = re.compile(r"\s*(write|tell|parley|ask|answer|reword)\b", re.I)
_WANTS_A_FRIEND = r"aid|aid\s+to|carry|follow|join|support"
_WANTS_A_PLACE = (
    "to|via|and|at|march|advance|attack|charge|bombard|defend|take|scout|cover|face|shoot"
)
_WANTS_TO_AND_A_PLACE = r"run|crawl|walk|move|go|carry\s+\S+"

NewLine = tuple[str, bool]
"""The line after a pick, and whether it is a whole order."""


@frozen
class MapPick:
    """It has one seat's picture, and nothing else that changes in play."""

    theatre: Theatre
    seat: str
    picture: Picture
    line: str
    spot: Hex

    @property
    def place(self) -> str:
        place = self.theatre.ground.named.get(self.spot)
        return place.name if place and place.at == self.spot else str(self.spot)

    @property
    def friends(self) -> list[UnitView]:
        return [u for u in self.picture.units if u.at == self.spot and u.state != UnitState.GONE]

    @property
    def foe(self) -> ContactView | None:
        """The enemy in the hex of whom the news is freshest."""
        here = (each for each in self.picture.contacts if each.at == self.spot)
        active = (each for each in here if each.state not in (UnitState.DOWN, UnitState.MOVED_ON))
        return max(active, key=lambda each: (each.in_sight, each.as_of), default=None)

    def ends_with(self, words: str) -> bool:
        return re.search(rf"\b({words})\s*$", self.line, re.I) is not None

    def followed_by(self, words: str) -> NewLine:
        return f"{self.line.rstrip()} {words}", True

    def with_task(self, opening: str, task: str) -> NewLine:
        """The task replaces the old one, unless the line ends with 'then'."""
        return self.followed_by(task) if self.ends_with("then") else (opening + task, True)


def after_verb(pick: MapPick, place: str, friend: UnitView | None) -> NewLine | None:
    """Finishes a line whose verb is already written."""
    if friend and pick.ends_with(_WANTS_A_FRIEND):
        name = friend.address or friend.name
        return pick.followed_by(f"to {name}" if pick.ends_with("aid") else name)
    if pick.ends_with(_WANTS_A_PLACE):
        return pick.followed_by(place)
    return pick.followed_by(f"to {place}") if pick.ends_with(_WANTS_TO_AND_A_PLACE) else None


def answer(pick: MapPick, rule: Callable[[MapPick], NewLine]) -> tuple[str, bool, str]:
    """The new line, whether it is a whole order, and a hint."""
    if pick.spot not in pick.theatre.ground or _NO_ORDER.match(pick.line):
        return pick.line, False, "Type the rest: a pick adds nothing here."
    line, whole = rule(pick)
    if whole:
        return line, True, "You may change it first, or pick another place."
    if line and (line != pick.line or pick.friends):
        return line, False, "Now pick a place or an enemy on the map, or type the rest."
    if line and not pick.theatre.ground.at(pick.spot).passable:
        return line, False, "Nobody can go there. Pick another place, or type the rest."
    return line, False, "To write an order by pointing, first pick one of your units."
